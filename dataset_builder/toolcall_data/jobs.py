"""The multi-step jobs as data. `toolcall_eval.jobs` runs and grades them."""

import json
from importlib.resources import files
from typing import Any

from toolcall_data.yaml_reader import parse_yaml
from toolcall_metrics import DEFAULT_SYSTEM

__all__ = ["JOB_COLUMNS", "job_documents", "job_rows", "job_tools"]

JOB_COLUMNS = (
    "id",
    "system",
    "query",
    "tools",
    "behaviours",
    "state",
    "goal",
    "solution",
    "parts",
    "wrong_tools",
    "prune",
    "tags",
)
"""All are strings, and all after `query` hold JSON."""

_FAMILIES = ("files", "crowded", "web", "numbers", "banking")
_SHOWN_TO_MODELS = ("name", "description", "parameters")


def job_tools() -> dict[str, dict[str, Any]]:
    """The workspace's tools by name, each with its schema and what it `does`."""
    return {tool["name"]: tool for tool in _source("tools")}


def job_documents() -> list[dict[str, Any]]:
    """The jobs as a job file has them, with their tools spelt out."""
    tools = job_tools()
    return [
        job | {"tools": [tools[name] for name in job["tools"]], "tags": [f"family:{family}", *job.get("tags", [])]}
        for family in _FAMILIES
        for job in _source(family)
    ]


def job_rows() -> list[dict[str, str]]:
    """One self-contained row for each job, with the keys `JOB_COLUMNS`."""
    return [_row(job) for job in job_documents()]


def _row(job: dict[str, Any]) -> dict[str, str]:
    nested = {
        "tools": [{key: tool[key] for key in _SHOWN_TO_MODELS} for tool in job["tools"]],
        "behaviours": {
            tool["name"]: {key: value for key, value in tool.items() if key not in _SHOWN_TO_MODELS}
            for tool in job["tools"]
        },
        **{key: job[key] for key in ("state", "goal", "solution")},
        **{key: job.get(key, []) for key in ("parts", "wrong_tools", "prune")},
        "tags": ["config:jobs", *job["tags"]],
    }
    texts = {"id": job["id"], "system": job.get("system", DEFAULT_SYSTEM), "query": job["query"]}
    return texts | {key: json.dumps(value, ensure_ascii=False) for key, value in nested.items()}


def _source(name: str) -> list[dict[str, Any]]:
    text = (files("toolcall_data") / "sources" / "jobs" / f"{name}.yaml").read_text(encoding="utf-8")
    entries: list[dict[str, Any]] = parse_yaml(text, f"sources/jobs/{name}.yaml")
    return entries
