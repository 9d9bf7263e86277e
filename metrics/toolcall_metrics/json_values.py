"""JSON text and values: the one parser, the one writer, and equality as JSON defines it."""

from __future__ import annotations

import json
import math
from collections import Counter
from typing import Any, NoReturn

import msgspec

from .errors import InputError, brief

MAX_DEPTH = 64
"""Levels of nesting in a value. Real arguments have fewer than ten."""
MAX_BITS = 4096
"""Of a whole number. Python refuses to write much longer ones."""

_encode_sorted = msgspec.json.Encoder(order="sorted").encode
_decode = msgspec.json.Decoder().decode
_encode = msgspec.json.Encoder(enc_hook=lambda value: value.tolist() if hasattr(value, "tolist") else str(value)).encode


def parse_json(text: str | bytes, *, unique_keys: bool = False) -> Any:
    """The value of strict JSON text. The error's cause is a `json.JSONDecodeError` where there is a position.

    `unique_keys` refuses an object that has a key twice, since parsers differ on which value counts.
    """
    try:
        if not unique_keys:
            return _decode(text)
    except (ValueError, RecursionError, msgspec.MsgspecError):
        pass
    # The standard parser is slower, but gives line and column, and takes lone surrogates.
    try:
        return (
            _decode_unique(text)
            if unique_keys and isinstance(text, str)
            else json.loads(text, parse_constant=_refuse_constant)
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}" if error.lineno > 1 else f"column {error.colno}"
        raise InputError(f"{error.msg.removesuffix(' at')} at {place}") from error
    except RecursionError:
        raise InputError("it is nested too deeply") from None
    except ValueError as error:
        raise InputError(str(error)) from None


def dump_json(value: Any) -> bytes:
    """One line of UTF-8 JSON. Dataclasses become objects, NaN becomes null, and other unknown objects their text."""
    try:
        return _encode(value)
    except (TypeError, ValueError, OverflowError, RecursionError, msgspec.MsgspecError):
        return json.dumps(_writable(value, 2 * MAX_DEPTH), separators=(",", ":")).encode()


def canonical_json(value: Any) -> bytes:
    """Bytes that are the same for two values that differ only in key order."""
    try:
        return _encode_sorted(value)
    except (TypeError, ValueError, OverflowError):
        return json.dumps(value, sort_keys=True, default=str).encode()


def json_key(value: Any) -> str | None:
    """Text that stands for a value, key order included, or None if the value is not plain JSON."""
    try:
        return json.dumps(value)
    except (TypeError, ValueError, RecursionError):
        return None


def json_fault(value: Any, depth: int = MAX_DEPTH) -> str | None:
    """Why a Python value is not JSON of a sane depth, or None if it is."""
    if isinstance(value, dict):
        for key in value:
            if not isinstance(key, str):
                return f"the key {brief(key)} is not text"
        value = value.values()
    elif not isinstance(value, (list, tuple)):
        if isinstance(value, int):
            return None if value.bit_length() <= MAX_BITS else "a number is too long to store"
        if value is None or isinstance(value, str) or (isinstance(value, float) and math.isfinite(value)):
            return None
        return f"{brief(value)} is not a JSON value"
    if depth == 0:
        return f"it is nested more than {MAX_DEPTH} levels deep"
    for item in value:
        if type(item) is str or (type(item) is int and item.bit_length() <= MAX_BITS):
            continue
        if fault := json_fault(item, depth - 1):
            return fault
    return None


def check_json(value: Any, what: str) -> None:
    if fault := json_fault(value):
        raise InputError(f"{what} can't be used: {fault}")


def same_json(a: Any, b: Any) -> bool:
    """JSON equality: 4 equals 4.0, true is not 1, and key order is free."""
    if isinstance(a, dict):
        return isinstance(b, dict) and a.keys() == b.keys() and all(same_json(a[key], b[key]) for key in a)
    if isinstance(a, (list, tuple)):
        return isinstance(b, (list, tuple)) and len(a) == len(b) and all(map(same_json, a, b))
    return bool(a == b) and isinstance(a, bool) == isinstance(b, bool)


def as_list(value: Any) -> list[Any]:
    """The items of something that may be written as a list, as one item, or not at all."""
    return value if isinstance(value, list) else [] if value is None else [value]


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise ValueError(f"the key {brief(key)} is given twice")
    return members


_decode_unique = json.JSONDecoder(parse_constant=_refuse_constant, object_pairs_hook=_unique).decode


def _writable(value: Any, depth: int) -> Any:
    if depth == 0:
        return "(nested too deeply to store)"
    if hasattr(value, "__dataclass_fields__"):
        value = {name: getattr(value, name) for name in value.__dataclass_fields__}
    if isinstance(value, dict):
        return {str(key): _writable(item, depth - 1) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_writable(item, depth - 1) for item in value]
    if isinstance(value, int) and value.bit_length() > MAX_BITS:
        return "(too long to store)"
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value if value is None or isinstance(value, (str, int, float)) else str(value)
