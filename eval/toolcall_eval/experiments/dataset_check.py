"""Is a label wrong? Where independent models give one answer and the gold another, someone should look."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from toolcall_eval.experiments.answer_keys import calls_key
from toolcall_eval.experiments.selection import answered
from toolcall_metrics import Scored
from toolcall_metrics.intervals import Rate, rate


@dataclass(frozen=True, slots=True)
class Suspect:
    record: Scored
    """One of the agreeing answers."""
    models: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class DatasetCheck:
    families: tuple[str, ...]
    suspect_rate: Rate
    """Of the tasks that at least two independent models answered."""
    suspects: tuple[Suspect, ...]
    """Those with most models first. Agreeing on a call is stronger evidence than agreeing on none."""


def dataset_check(answers: Mapping[str, Sequence[Scored]]) -> DatasetCheck | None:
    """Tasks that no model got right and on which two independent ones agree. `answers` is keyed by model name."""
    tasks: dict[Hashable, list[tuple[str, Scored]]] = defaultdict(list)
    families = {model: model_family(model) for model in answers}
    if len(set(families.values())) < 2:
        return None
    for model, records in answers.items():
        for record in answered(records):
            tasks[record.task.id, record.task.query, repr(record.task.gold)].append((model, record))
    shared = [group for group in tasks.values() if len({families[model] for model, _ in group}) > 1]
    if not shared:
        return None
    found = [_suspect(group, families) for group in shared]
    suspects = sorted(filter(None, found), key=lambda one: (-len(one.models), not one.record.prediction.calls))
    return DatasetCheck(
        families=tuple(sorted({families[model] for group in shared for model, _ in group})),
        suspect_rate=rate((one is not None for one in found), (group[0][1].task.cluster for group in shared)),
        suspects=tuple(suspects),
    )


def model_family(model: str) -> str:
    """Models of one family are not independent: `hf:org/SmolLM2-360M` and `openai:smollm2` are both `smollm`."""
    kind, _, name = model.partition(":")
    if kind == "needle":
        return kind
    if kind in ("hf", "openai") and (letters := re.match(r"[a-z]+", re.split(r"[/\\]", name)[-1].lower())):
        return letters.group()
    return model


def _suspect(group: Sequence[tuple[str, Scored]], families: Mapping[str, str]) -> Suspect | None:
    if any(record.verdict.right for _, record in group):
        return None
    agreeing: dict[Hashable, dict[str, Scored]] = defaultdict(dict)
    for model, record in group:
        # An answer that breaks the schema can't be the right label.
        if record.verdict.outcome != "malformed" and not record.verdict.violations:
            agreeing[calls_key(record.prediction)].setdefault(model, record)
    for models in sorted(agreeing.values(), key=len, reverse=True):
        if len({families[model] for model in models}) > 1:
            return Suspect(next(iter(models.values())), tuple(models))
    return None
