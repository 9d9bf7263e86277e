"""Inspect AI's side of `server_throughput.py`: one request a task, tools not executed, calls compared, log stored."""

import json
import sys
from pathlib import Path
from typing import Any

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import GenerateConfig, get_model
from inspect_ai.scorer import Score, accuracy, scorer
from inspect_ai.solver import generate, use_tools
from inspect_ai.tool import ToolDef, ToolParams


async def never_run(**arguments: Any) -> str:
    raise NotImplementedError


def tool_of(row: dict[str, Any]) -> ToolDef:
    parameters = ToolParams.model_validate(row["parameters"])
    for name, parameter in parameters.properties.items():
        parameter.description = parameter.description or name
    return ToolDef(never_run, name=row["name"], description=row["description"], parameters=parameters)


@scorer(metrics=[accuracy()])
def same_calls() -> Any:
    async def score(state: Any, target: Any) -> Score:
        made = [(call.function, call.arguments) for call in state.output.message.tool_calls or []]
        return Score(value=made == [(call["name"], call["arguments"]) for call in json.loads(target.text)])

    return score


def main(url: str, at_once: str, task_file: str, tool_file: str, out: str) -> None:
    rows = map(json.loads, Path(task_file).read_text().splitlines())
    task = inspect_ai.Task(
        dataset=[Sample(id=row["id"], input=row["query"], target=json.dumps(row["gold"])) for row in rows],
        solver=[use_tools(*map(tool_of, json.loads(Path(tool_file).read_text()))), generate(tool_calls="none")],
        scorer=same_calls(),
    )
    config = GenerateConfig(max_connections=int(at_once))
    model = get_model("openai-api/local/m", base_url=url, api_key="none", config=config)
    (log,) = inspect_ai.eval(task, model=model, log_dir=out, display="none")
    print(inspect_ai.__version__, log.results.completed_samples)


if __name__ == "__main__":
    main(*sys.argv[1:])
