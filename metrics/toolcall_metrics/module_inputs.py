"""What users give the `evaluate` modules, to and from the JSON text in which `evaluate` holds it.

Everything is read when it is added, so that a bad row is refused at once, by its place, and spoils nothing.
"""

from __future__ import annotations

import copy
import dataclasses
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

from .confidences import checked_confidence, checked_outcome, plain_numbers
from .errors import InputError, brief, warn
from .json_values import dump_json, parse_json
from .padding import Padding
from .prediction_rows import is_prediction_row, prediction_to_row, read_prediction
from .records import Call, GoldCall, Prediction, Scored, Task, Tool
from .schemas import schema_of
from .scoring import scored
from .task_rows import GOLD_KEYS, CatalogLookup, read_task, task_to_row, tool_to_row
from .tool_formats import read_tools
from .violations import check_task, is_readable

Also = Literal["tool lists", "outcomes"] | None
"""What a module takes as references besides tasks and gold lists."""

_ANY_ARGUMENTS = {"type": "object", "additionalProperties": True}
_SCORED_KEYS = ("id", "calls", "confidence", "error", "malformed", "recovered", "suppressed_calls")


@dataclasses.dataclass(frozen=True, slots=True)
class Batch:
    """All that was added to a module."""

    records: list[Scored]
    """Those whose reference has tools."""
    without_tools: list[Scored]
    """Those that were scored against no schema."""
    confidences: list[float | None]
    """Those given as bare numbers, each with its entry in `correct`."""
    correct: list[bool]

    @property
    def all_records(self) -> list[Scored]:
        return self.records + self.without_tools


def encode(predictions: Any, references: Any, also: Also, catalog: CatalogLookup) -> tuple[list[str], list[str]]:
    """Both columns as JSON text."""
    predictions, references = _rows(predictions, "predictions"), _rows(references, "references")
    if len(predictions) != len(references):
        raise InputError(f"there are {len(predictions)} predictions but {len(references)} references")
    encoder = _Encoder(also, catalog)
    pairs = [encoder.pair(index, *pair) for index, pair in enumerate(zip(predictions, references, strict=True))]
    return [_text(prediction) for prediction, _ in pairs], [_text(reference) for _, reference in pairs]


def decode(predictions: Iterable[str], references: Iterable[str], tools: Sequence[Tool] | None) -> Batch:
    """Scores what `encode` wrote. `tools` serves the references that have none."""
    batch = Batch([], [], [], [])
    pairs = []
    padding = Padding()
    for given, row in zip(map(parse_json, predictions), map(parse_json, references), strict=True):
        if isinstance(row, bool):
            batch.confidences.append(given)
            batch.correct.append(row)
            continue
        task = read_task(row, tools=tools or ())
        prediction = _decoded_prediction(given)
        pairs.append((task, prediction, "tools" in row or tools is not None))
        padding.note(prediction)
        padding.note(_as_answer(task.gold))
    stand_ins: dict[str, Tool] = {}
    for task, prediction, has_tools in pairs:
        if has_tools:
            prediction = padding.removed(read_prediction(prediction, task.tools), task.tools)
            batch.records.append(scored(_unpadded(task, padding), prediction))
        else:
            task.tools = tuple(_permissive_tools(task, prediction, stand_ins))
            batch.without_tools.append(scored(task, prediction))
    if message := padding.warning():
        warn(message[0].upper() + message[1:] + ".")
    _warn_of_impossible_gold(batch.records)
    return batch


def _decoded_prediction(row: dict[str, Any]) -> Prediction:
    prediction = read_prediction(row)
    if "first_reading" in row:
        text, fault = row["first_reading"]
        prediction.first_reading = text, prediction.calls, fault
    return prediction


def _as_answer(gold: Sequence[GoldCall]) -> Prediction:
    return Prediction(calls=tuple(Call(call.name, call.arguments) for call in gold))


def _unpadded(task: Task, padding: Padding) -> Task:
    """The task, whose gold may have gone through the same table as the predictions."""
    if not padding.suspected:
        return task
    # A copy, so that the warning counts predictions alone.
    calls = copy.copy(padding).removed(_as_answer(task.gold), task.tools).calls
    gold = (dataclasses.replace(due, arguments=call.arguments) for due, call in zip(task.gold, calls, strict=True))
    return dataclasses.replace(task, gold=tuple(gold))


def _warn_of_impossible_gold(records: list[Scored]) -> None:
    """A gold answer that breaks its own tools would otherwise look like the model's mistake."""
    for record in records:
        if not record.verdict.right:
            try:
                check_task(record.task)
            except InputError as error:
                which = f"task {brief(record.task.id)}" if record.task.id else "one reference"
                logging.getLogger(__name__).warning("In %s, and perhaps in others, %s.", which, error)
                return


def checked_tools(value: Any) -> tuple[Tool, ...]:
    tools = tuple(read_tools(_plain(_parsed(value))))
    for tool in tools:
        schema_of(tool)
    return tools


class _Encoder:
    """Remembers each catalog's text, since a batch repeats a few catalogs many times."""

    def __init__(self, also: Also, catalog: CatalogLookup) -> None:
        self.also, self.catalog = also, catalog
        self.texts: dict[int, tuple[object, str]] = {}

    def pair(self, index: int, prediction: Any, reference: Any) -> tuple[Any, Any]:
        try:
            row = self.reference(reference)
        except InputError as error:
            raise InputError(f"references[{index}]: {error}") from None
        try:
            return (_confidence(prediction) if isinstance(row, bool) else _prediction(prediction, row["id"])), row
        except InputError as error:
            raise InputError(f"predictions[{index}]: {error}") from None

    def reference(self, value: Any) -> dict[str, Any] | bool:
        value = _parsed(plain_numbers(value))
        if self.also == "outcomes" and (value is None or isinstance(value, (int, float))):
            return checked_outcome(value)
        row = self.task_row(value)
        task = read_task({key: _plain(item) for key, item in row.items() if key != "tools"}, tools=())
        encoded = task_to_row(task, with_tools=False)
        tools = plain_numbers(row.get("tools"))
        if isinstance(tools, float) or (isinstance(tools, str) and not tools.strip()):
            tools = None
        if tools is None and task.catalog:
            tools = self.catalog(task.catalog)
        if tools is not None:
            encoded["tools"] = self.tools_text(tools)
        return encoded

    def task_row(self, value: Any) -> Mapping[str, Any]:
        if dataclasses.is_dataclass(value):
            value = _fields(value)
        takes_tools = self.also == "tool lists"
        if isinstance(value, Mapping) and not {"gold", "tools", "catalog", "query"}.isdisjoint(value):
            return {**value, "gold": []} if takes_tools and value.get("gold") is None else value
        if takes_tools and not _is_gold(_plain(value)):
            return {"gold": [], "tools": value}
        if not isinstance(value, (Mapping, list, tuple)):
            raise InputError(f"a reference must be a task or a list of gold calls, not {brief(value)}")
        return {"gold": value}

    def tools_text(self, tools: Any) -> str:
        key = hash(tools) if isinstance(tools, str) else id(tools)
        known = self.texts.get(key)
        if known is None or (known[0] is not tools and known[0] != tools):
            known = self.texts[key] = tools, _text([tool_to_row(tool) for tool in checked_tools(tools)])
        return known[1]


def _prediction(value: Any, task_id: str) -> dict[str, Any]:
    value = plain_numbers(value)
    if isinstance(value, (int, float)):
        raise InputError(f"a prediction for a task must be calls or a reply, not {brief(value)}")
    prediction = _read_prediction(value)
    if prediction.id and task_id and prediction.id != task_id:
        raise InputError(
            f"its id is {brief(prediction.id)} but its reference's is {brief(task_id)}; put both lists in one order"
        )
    # Writing JSON would mend some unreadable arguments, as by turning NaN into null.
    calls = tuple(call if is_readable(call) else Call(call.name, "(unreadable)") for call in prediction.calls)
    row = prediction_to_row(dataclasses.replace(prediction, calls=calls))
    kept = {key: row[key] for key in _SCORED_KEYS if key in row}
    if prediction.first_reading:
        # The tools may come only with `compute`.
        kept["first_reading"] = prediction.first_reading[0], prediction.first_reading[2]
    return kept


def _read_prediction(value: Any) -> Prediction:
    if isinstance(value, str) and value.lstrip().startswith("{"):
        try:
            row = parse_json(value)
        except InputError:
            row = None
        # A model may well write {"error": ...} itself. It takes one of our keys to make that a predictions row.
        if is_prediction_row(row) and ("calls" in row or "id" in row or isinstance(row.get("confidence"), float)):
            value = row
    prediction = read_prediction(_plain(value))
    text, calls, fault = getattr(value, "first_reading", None) or ("", None, None)
    if calls is not None and calls is value.calls:
        prediction.first_reading = text, prediction.calls, fault
    return prediction


def _confidence(value: Any) -> float | None:
    value = _parsed(value)
    if isinstance(value, Mapping) and "confidence" in value:
        value = value["confidence"]
    return checked_confidence(getattr(value, "confidence", value))


def _permissive_tools(task: Task, prediction: Prediction, known: dict[str, Tool]) -> Iterator[Tool]:
    """A tool that takes anything for each name in play: with no schema, no name or argument is known to be illegal."""
    names = [call.name for answer in (task.gold, *task.also_right) for call in answer]
    for name in dict.fromkeys(names + [call.name for call in prediction.calls if call.name]):
        if name not in known:
            known[name] = Tool(name, parameters=dict(_ANY_ARGUMENTS))
        yield known[name]


def _rows(values: Any, name: str) -> list[Any]:
    if hasattr(values, "columns") and hasattr(values, "to_dict") and hasattr(values, "iloc"):
        values = values.to_dict("records")
    elif _is_columns(values):
        values = [dict(zip(values, row, strict=True)) for row in zip(*values.values(), strict=True)]
    values = plain_numbers(values)
    if isinstance(values, (str, bytes, Mapping)) or not isinstance(values, Iterable):
        raise InputError(f"`{name}` must be a list with one entry for each task, not {brief(values)}")
    return list(values)


def _is_columns(value: Any) -> bool:
    """Whether this is a dict of columns, as a slice of a dataset is."""
    if not isinstance(value, Mapping) or {"id", "query"}.isdisjoint(value):
        return False
    return all(isinstance(column, list) for column in value.values()) and len(set(map(len, value.values()))) == 1


def _is_gold(value: Any) -> bool:
    calls = value if isinstance(value, (list, tuple)) else [value]
    return all(isinstance(call, Mapping) and "name" in call and GOLD_KEYS.issuperset(call) for call in calls)


def _parsed(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    try:
        return parse_json(value)
    except InputError as error:
        raise InputError(f"it is not valid JSON ({error}): {brief(value)}") from None


def _plain(value: Any, depth: int = 4) -> Any:
    """Our records as rows. A published module has its own copy of their classes, so `isinstance` would miss them."""
    if depth and isinstance(value, (list, tuple)):
        return [_plain(item, depth - 1) for item in value]
    if depth and type(value).__module__.endswith(".records") and dataclasses.is_dataclass(value):
        return {key: _plain(item, depth - 1) for key, item in _fields(value).items()}
    return value


def _fields(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in dataclasses.fields(record) if field.init}


def _text(value: Any) -> str:
    return dump_json(value).decode()
