"""The verdict as a reward for reinforcement learning, in the signature of TRL's trainers."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from .errors import InputError
from .padding import without_nulls
from .records import Scored
from .replies import read_reply
from .scoring import scored
from .task_rows import read_task

_TAG = re.compile(r"<[^<>\s]{1,40}>|\[/?[A-Z_]{2,20}\]")


def tool_call_reward(
    completions: Sequence[Any],
    gold: Sequence[Any] | None = None,
    tools: Sequence[Any] | None = None,
    also_right: Sequence[Any] | None = None,
    **_: Any,
) -> list[float]:
    """A reward from -1 to 1 for each completion, which is text or a list of messages. The rest are dataset columns.

    A right call earns 1, and so does declining in words where no call is due. Silence there earns 0. The right tool
    with wrong arguments earns under 0.5, by its share of right fields. All else costs 1, so that a model which never
    calls loses more where a call is due than it gains where none is.
    """
    if gold is None or tools is None:
        raise InputError("the reward needs the dataset columns `gold` and `tools`, as `toolcall export` writes them")
    columns = gold, tools, [None] * len(completions) if also_right is None else also_right
    if any(len(column) != len(completions) for column in columns):
        raise InputError("`gold`, `tools` and `also_right` must each have one entry for each completion")
    rewards = []
    for completion, due, offered, others in zip(completions, *columns, strict=True):
        # `datasets` pads the objects of a column with each other's keys.
        task = read_task(without_nulls({"gold": due, "tools": offered, "also_right": others}))
        rewards.append(_reward(scored(task, read_reply({"message": _first_answer(completion)}, task.tools))))
    return rewards


def _first_answer(completion: Any) -> Any:
    """The model's first message. Any later ones follow the results of its calls."""
    if isinstance(completion, (list, tuple)):
        completion = completion[0] if completion else ""
    return completion if isinstance(completion, Mapping) else {"content": completion}


def _reward(record: Scored) -> float:
    verdict = record.verdict
    if verdict.outcome == "correct_abstention":
        said = "".join(_TAG.sub("", record.prediction.text or "").split())
        return float(len(set(said)) > 1 and 2 * sum(map(str.isalpha, said)) > len(said))
    if verdict.outcome == "wrong_arguments":
        return sum(field.error is None for field in verdict.fields) / (2 * len(verdict.fields) + 1)
    return 1.0 if verdict.outcome == "correct" else -1.0
