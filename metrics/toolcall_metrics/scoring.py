"""The one scorer: compares a prediction with its task once, and returns everything that it found."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .arguments import mark_swaps
from .compiled_gold import compare_arguments
from .pairing import best_pairs
from .prediction_rows import read_prediction
from .records import Call, GoldCall, Outcome, Prediction, Scored, Task, Verdict, Violation
from .schemas import UNDECLARED, schema_of
from .task_rows import read_task
from .violations import find_tool, find_violations, is_readable, violations_of


def score(task: Task | Any, prediction: Prediction | Any) -> Verdict:
    """The verdict on a prediction.

    `task` is a Task or a row of a task file or of the dataset. `prediction` is a Prediction, a row of a prediction
    file, a list of calls, or a model's reply as it came.
    """
    if not isinstance(task, Task):
        task = read_task(task)
    if not isinstance(prediction, Prediction) or prediction.first_reading:
        prediction = read_prediction(prediction, task.tools)
    if prediction.error is not None:
        return Verdict(task.id, "error", False, False, False, repeat=prediction.repeat)
    is_single = len(task.gold) == 1 == len(prediction.calls)
    return (is_single and _one_call(task, prediction)) or _any_calls(task, prediction)


def _one_call(task: Task, prediction: Prediction) -> Verdict | None:
    """The verdict in the usual case, which needs no pairing: one call is due, and one whole call of that tool came."""
    if task.also_right or prediction.malformed is not None:
        return None
    (gold,), (call,) = task.gold, prediction.calls
    if call.name != gold.name or (tool := find_tool(task.tools, call.name)) is None:
        return None
    schema = tool.compiled or schema_of(tool)
    violations = violations_of(call, schema, 0)
    if violations and violations[0].kind == "invalid_json":
        return None
    found = compare_arguments(gold, call.arguments, schema.root)
    if found.unequal > 1:
        mark_swaps(found.fields)
    outcome: Outcome = "wrong_arguments" if violations or found.unequal else "correct"
    fields = tuple(found.fields)
    return Verdict(task.id, outcome, True, not found.inexact, not found.unequal, violations, fields, prediction.repeat)


def _any_calls(task: Task, prediction: Prediction) -> Verdict:
    violations = find_violations(prediction.calls, task.tools)
    malformed = prediction.malformed is not None
    if violations:
        for violation in violations:
            malformed = malformed or violation.kind == "invalid_json"
    elif malformed and not prediction.calls:
        violations = (Violation("invalid_json", ""),)

    verdict = _against(task.gold, task, prediction, violations, malformed)
    if task.also_right and not verdict.exact:
        others = [_against(answer, task, prediction, violations, malformed) for answer in task.also_right]
        verdict = max(verdict, *others, key=_merit)
    return verdict


def scored(task: Task | Any, prediction: Prediction | Any) -> Scored:
    """The task, the prediction and their verdict as one record."""
    task = read_task(task)
    prediction = read_prediction(prediction, task.tools)
    return Scored(task, prediction, score(task, prediction))


def _against(
    gold: Sequence[GoldCall], task: Task, prediction: Prediction, violations: tuple[Violation, ...], malformed: bool
) -> Verdict:
    calls = prediction.calls
    outcome: Outcome
    groups = _by_tool(gold, calls) if len(gold) == len(calls) else None
    if not groups:
        if malformed:
            outcome = "malformed"
        elif not calls:
            outcome = "false_abstention" if gold else "correct_abstention"
        else:
            outcome = "wrong_tool" if gold else "false_call"
        right = outcome == "correct_abstention"
        return Verdict(task.id, outcome, right, right, right, violations, (), prediction.repeat)

    fields = []
    inexact = unequal = int(malformed)
    for name, (due, made) in groups.items():
        tool = find_tool(task.tools, name)
        root = UNDECLARED if tool is None else (tool.compiled or schema_of(tool)).root
        if malformed:
            # An unreadable call has none of its fields. Leaving it out would raise the field accuracy.
            made[:] = [arguments if is_readable(Call(name, arguments)) else {} for arguments in made]
        pairs = [compare_arguments(due[0], made[0], root)] if len(due) == 1 else best_pairs(due, made, root)
        for found in pairs:
            fields += found.fields
            if found.inexact:
                inexact += found.inexact
                unequal += found.unequal
                if found.unequal > 1:
                    mark_swaps(found.fields)
    outcome = "malformed" if malformed else "wrong_arguments" if unequal or violations else "correct"
    return Verdict(task.id, outcome, True, not inexact, not unequal, violations, tuple(fields), prediction.repeat)


def _by_tool(gold: Sequence[GoldCall], calls: Sequence[Call]) -> dict[str, tuple[list[GoldCall], list[Any]]] | None:
    """Each tool's gold calls, and the arguments that it was given. None if a tool is called more often than is due."""
    groups: dict[str, tuple[list[GoldCall], list[Any]]] = {}
    for due in gold:
        if due.name in groups:
            groups[due.name][0].append(due)
        else:
            groups[due.name] = [due], []
    for call in calls:
        group = groups.get(call.name)
        if group is None or len(group[1]) == len(group[0]):
            return None
        group[1].append(call.arguments)
    return groups


def _merit(verdict: Verdict) -> tuple[bool, bool, bool, bool, int, int]:
    wrong = sum(field.error is not None for field in verdict.fields)
    return verdict.right, verdict.exact, verdict.equivalent, verdict.tool_correct, len(verdict.fields) - wrong, -wrong
