"""The configs that vary a parent from `tasks` and keep its gold: noisy, ai_phrasing and scaling."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from toolcall_data.authored import authored_tasks
from toolcall_data.gold_values import gold_values
from toolcall_data.perturbations import STYLES, llm_style, speech_noise, typos
from toolcall_data.source_files import SOURCES, read_source
from toolcall_data.tool_pools import catalog
from toolcall_metrics import InputError, Task
from toolcall_metrics.violations import check_task


@dataclass(frozen=True)
class Transcript:
    """What a recogniser heard when a voice spoke `query`, the query of the task `id` at that time."""

    id: str
    query: str
    transcript: str
    voice: str
    synthesiser: str
    recogniser: str


def tasks_named(ids: Iterable[str], source: str) -> list[Task]:
    """The rows of `tasks` that the file `source` names."""
    known = {authored.task.id: authored.task for authored in authored_tasks()}
    try:
        return [known[task_id] for task_id in ids]
    except KeyError as error:
        raise InputError(f"sources/{source}: {error} is not the id of a task") from None


def transcripts() -> list[Transcript]:
    """Everything that was transcribed, the transcripts that are left out included."""
    lines = (SOURCES / "speech" / "transcripts.jsonl").read_text(encoding="utf-8").splitlines()
    return [Transcript(**json.loads(line)) for line in lines]


def left_out_transcripts() -> dict[str, str]:
    """For each task whose transcript lost the answer, how it did."""
    return dict(read_source("speech/left_out.yaml"))


def noisy_tasks() -> Iterator[Task]:
    left_out = left_out_transcripts()
    kept = [heard for heard in transcripts() if heard.id not in left_out]
    for parent, heard in zip(tasks_named((heard.id for heard in kept), "speech/transcripts.jsonl"), kept, strict=True):
        fragile = _fragile_values(parent)
        yield _reworded(parent, "typo", typos(parent.query, protect=fragile), "config:noisy", "noise:typo")
        yield _reworded(parent, "speech", speech_noise(parent.query), "config:noisy", "noise:speech")
        yield _reworded(parent, "asr", heard.transcript, "config:noisy", "noise:asr", f"voice:{heard.voice}")


def ai_phrasing_tasks() -> Iterator[Task]:
    for parent in tasks_named(read_source("ai_phrasing.yaml"), "ai_phrasing.yaml"):
        copied = [gold.value for gold in gold_values(parent) if gold.free_text]
        for style in STYLES:
            query = llm_style(parent.query, style, protect=copied)
            yield _reworded(parent, style, query, "config:ai_phrasing", f"style:{style}")


def scaling_tasks() -> Iterator[Task]:
    plan = read_source("scaling.yaml")
    for name in plan["growing"]:
        yield from _arm("fixed", plan["fixed"], name)
    for name, ids in plan["growing"].items():
        yield from _arm("growing", ids, name)
    for present, name in plan["twins"]["catalogs"].items():
        yield from _arm("twins", plan["twins"]["tasks"], name, present)


def _fragile_values(task: Task) -> list[str]:
    """Names and verbatim values, which a reader could not mend after a slip."""
    texts = [gold for gold in gold_values(task) if isinstance(gold.value, str)]
    return [gold.value for gold in texts if gold.verbatim or gold.value != gold.value.lower()]


def _reworded(parent: Task, suffix: str, query: str, *tags: str) -> Task:
    return replace(parent, id=f"{parent.id}.{suffix}", query=query, parent=parent.id, intent=parent.id, tags=tags)


def _arm(arm: str, ids: Iterable[str], catalog_name: str, twins_present: str | None = None) -> Iterator[Task]:
    tools = catalog(catalog_name)
    tags = ["config:scaling", f"arm:{arm}", f"size:{len(tools)}"]
    if twins_present:
        tags.append(f"twins:{twins_present}")
    for parent in tasks_named(ids, "scaling.yaml"):
        moved = replace(parent, tools=tools, catalog=catalog_name)
        task = _reworded(moved, f"{arm}-{twins_present or len(tools)}", parent.query, *tags)
        try:
            check_task(task)
        except InputError as error:
            raise InputError(f"sources/scaling.yaml, {parent.id} with {catalog_name}: {error}") from None
        yield task
