"""A tool's JSON Schema, compiled once: a validator, and a resolved view of each field."""

from __future__ import annotations

import contextlib
import functools
import graphlib
import re
from collections.abc import Iterator
from typing import Any, NoReturn
from urllib.parse import unquote

import jsonschema_rs

from .errors import InputError
from .json_values import as_list, dump_json, json_fault, parse_json
from .normalise import enum_key, read_date
from .plain_schemas import PlainSchema, closed
from .records import FieldKind, Tool

_ISO_CLOCK = re.compile(r"([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?([Zz]|[-+]([01]\d|2[0-3]):[0-5]\d)?", re.ASCII)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d[Tt]", re.ASCII)
_SCHEMA_DEPTH = 128
_MOST_REFERENCES = 10_000
_REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
_IN_PLACE = ("allOf", "anyOf", "oneOf", "then", "else")
_BY_MEMBER = ("dependentSchemas", "dependencies")
_COMPOSING = frozenset(("$ref", *_IN_PLACE, *_BY_MEMBER))
_OLDER_DIALECTS = ("https://json-schema.org/draft/2019-09/schema", "http://json-schema.org/draft-04/schema#")
_DEFERRED = "deferred reference"
_ADDRESS = "urn:toolcall:parameters"

# JSON Schema demands seconds and a time zone. Tools take local ISO 8601 times, and Pydantic writes these formats for
# them, so the strict reading would fail right answers.
_FORMATS = {
    "time": lambda text: bool(_ISO_CLOCK.fullmatch(text)),
    "date-time": lambda text: bool(_ISO_DATE.match(text) and read_date(text[:10]) and _ISO_CLOCK.fullmatch(text[11:])),
}

_Part = dict[str, Any]


class Node:
    """What a schema says about one value, with `$ref`, `allOf`, `anyOf` and `oneOf` resolved.

    Of alternatives it keeps what any of them allows, and requires only what all of them require. Children are
    resolved when they are first asked for, so a recursive schema is finite.
    """

    __slots__ = (
        *("__dict__", "_further", "_items", "_open", "_parts", "_patterns", "_root", "default", "description", "enum"),
        *("format", "has_default", "kind", "maximum", "minimum", "pattern", "positional_items", "required", "types"),
    )

    def __init__(self, schemas: list[Any], root: _Part, *, top: bool = False) -> None:
        self._root = root
        seen: set[int] = set()
        self._parts = [part for schema in schemas for part in _parts(schema, root, seen)]
        self._further: Node | None = None
        self._items: dict[int, Node] = {}
        self.positional_items = max((len(_positional(part)) for part in self._parts), default=0)
        self._patterns = [item for part in self._parts for item in (part.get("patternProperties") or {}).items()]
        self.types = frozenset(name for part in self._parts for name in as_list(part.get("type")))
        self.enum = _enum(self._parts)
        # Of parts that have the same keyword, the first one counts.
        stated = {keyword: value for part in reversed(self._parts) for keyword, value in part.items()}
        self.format: str | None = stated.get("format")
        self.pattern: str | None = stated.get("pattern")
        self.minimum: float | None = stated.get("minimum")
        self.maximum: float | None = stated.get("maximum")
        self.description: str = stated.get("description") or ""
        self.has_default = "default" in stated
        self.default: Any = stated.get("default")
        required = [_required(schema, root) for schema in schemas]
        self.required: frozenset[str] = frozenset.intersection(*required) if required else frozenset()
        # An inner object that declares nothing is a free-form mapping. A tool that declares nothing takes nothing.
        self._open = any(
            part.get(key, False) is not False
            for part in self._parts
            for key in ("additionalProperties", "unevaluatedProperties")
        ) or not (top or any(part.get("properties") or part.get("patternProperties") for part in self._parts))
        constrained = self.enum is not None or self.format or self.pattern
        plain_text = "string" in self.types or not self.types & {"boolean", "integer", "number"}
        self.kind: FieldKind = "free_text" if plain_text and not constrained else "constrained"

    @functools.cached_property
    def properties(self) -> dict[str, Node]:
        declared: dict[str, list[Any]] = {}
        for part in self._parts:
            for key, schema in (part.get("properties") or {}).items():
                declared.setdefault(key, []).append(schema)
        return {key: Node(schemas, self._root) for key, schemas in declared.items()}

    @property
    def examples(self) -> list[Any]:
        """The schema's own sample values, under JSON Schema's keyword or OpenAPI's."""
        listed = [value for part in self._parts if isinstance(part.get("examples"), list) for value in part["examples"]]
        return listed + [part["example"] for part in self._parts if "example" in part]

    @functools.cached_property
    def enum_texts(self) -> frozenset[str]:
        """The members of `enum` that are text."""
        return frozenset(member for member in self.enum or () if isinstance(member, str))

    @functools.cached_property
    def enum_spellings(self) -> dict[str, list[Any]]:
        """The distinct scalar members of `enum`, by their `enum_key`."""
        spellings: dict[str, list[Any]] = {}
        for member in self.enum or ():
            if isinstance(member, (str, int, float)):
                alike = spellings.setdefault(enum_key(str(member)), [])
                alike += [] if member in alike else [member]
        return spellings

    def child(self, key: str) -> Node:
        """The node of an object's member, declared or not."""
        declared = self.properties.get(key)
        if declared is not None:
            return declared
        if self._patterns and (matching := self._matching(key)):
            return Node(matching, self._root)
        if self._further is None:
            self._further = Node([part.get("additionalProperties") for part in self._parts], self._root)
        return self._further

    def item(self, index: int = 0) -> Node:
        """The node of an array's item."""
        index = index and min(index, self.positional_items)
        if index not in self._items:
            schemas = [
                _positional(part)[index] if index < len(_positional(part)) else part.get("items")
                for part in self._parts
            ]
            self._items[index] = Node([schema for schema in schemas if isinstance(schema, dict)], self._root)
        return self._items[index]

    def allows(self, key: str) -> bool:
        """Whether an object may have this member."""
        return (
            self._open or key in self.properties or key in self.required or bool(self._patterns and self._matching(key))
        )

    def _matching(self, key: str) -> list[Any]:
        return [schema for pattern, schema in self._patterns if _matches(pattern, key)]


class Schema:
    """A tool's parameters, ready to check arguments against."""

    __slots__ = ("__dict__", "_explainers", "_parameters", "closed_validator", "root", "validator")

    def __init__(self, parameters: _Part) -> None:
        parameters, self.validator = _in_its_dialect(parameters)
        self._parameters = parameters
        self._explainers: dict[str, Any] = {}
        self.root = Node([parameters], parameters, top=True)
        shut = closed(parameters)
        self.closed_validator: Any = _validator(shut) if shut else None
        """For a plain schema, a validator that passes only arguments in which nothing at all is wrong. Else None."""

    @functools.cached_property
    def plain(self) -> PlainSchema | None:
        return PlainSchema(self._parameters, _validator) if self.closed_validator else None

    @functools.cached_property
    def is_recursive(self) -> bool:
        """Whether a reference can lead back to itself. One that is not a plain pointer is taken to."""
        root = self._parameters
        leads_to: dict[int, list[int]] = {}
        for part in _objects(root):
            members = [item for held in part.values() for item in as_list(held) if isinstance(item, dict)]
            if any(isinstance(part.get(key), str) for key in _REFERENCES):
                if (target := _target(part, root)) is None:
                    return True
                members.append(target)
            leads_to[id(part)] = [id(member) for member in members]
        try:
            graphlib.TopologicalSorter(leads_to).prepare()
        except graphlib.CycleError:
            return True
        return False

    def explainer(self, reference: str) -> Any:
        """A validator for the errors of the part at `reference`. In a recursive schema it stops at each reference.

        Otherwise the validator would list the errors of every alternative at every level, which is exponential.
        """
        if not self.is_recursive:
            return self.validator
        if reference not in self._explainers:
            address = (reference if not reference.startswith("#") else _ADDRESS + reference).removesuffix("#")
            self._explainers[reference] = _validator({"$ref": address}, registry=self._deferring)
        return self._explainers[reference]

    @functools.cached_property
    def _deferring(self) -> Any:
        root = parse_json(dump_json(self._parameters))
        found = [(part, key) for part in _objects(root) for key in _REFERENCES if isinstance(part.get(key), str)]
        # A reference to another reference is followed as it is, so that a chain costs no depth.
        for part, key in [(part, key) for part, key in found if not _is_reference(_target(part, root))]:
            # Twice negated, a reference passes the same values, but its failure is one error with nothing inside.
            deferred = {"not": {"$comment": _DEFERRED, "not": {"$ref": part.pop(key)}}}
            part["allOf"] = [*as_list(part.get("allOf")), deferred]
        return jsonschema_rs.Registry([(_ADDRESS, root)], retriever=_refuse_retrieval)


def deferred_reference(negated: Any) -> str | None:
    """The reference at which `Schema.explainer` stopped, given the schema of a failed `not`."""
    return negated["not"]["$ref"] if isinstance(negated, dict) and negated.get("$comment") == _DEFERRED else None


def schema_of(tool: Tool) -> Schema:
    """The tool's compiled schema. Raises InputError if it is not a valid JSON Schema or points outside itself."""
    if tool.compiled is None:
        tool.compiled = _compile(tool)
    schema: Schema = tool.compiled
    return schema


def _compile(tool: Tool) -> Schema:
    parameters = tool.parameters
    fault = json_fault(parameters, _SCHEMA_DEPTH) if isinstance(parameters, dict) else "it is not an object"
    if not fault and dump_json(parameters).count(b'"$ref"') > _MOST_REFERENCES:
        fault = f"it has more than {_MOST_REFERENCES:,} references"
    if not fault:
        try:
            return Schema(parameters)
        except RecursionError:
            fault = "its references are nested too deeply"
        except (ValueError, jsonschema_rs.ReferencingError) as error:
            place = ".".join(map(str, getattr(error, "instance_path", ())))
            fault = str(getattr(error, "message", error)).splitlines()[0][:300] + (f" (at {place})" if place else "")
    raise InputError(f"the parameters of the tool {tool.name!r} are not a usable JSON Schema: {fault}")


def _validator(schema: _Part, **options: Any) -> Any:
    return jsonschema_rs.validator_for(
        schema, formats=_FORMATS, validate_formats=True, retriever=_refuse_retrieval, **options
    )


def _in_its_dialect(schema: _Part) -> tuple[_Part, Any]:
    """The schema and its validator. One that names no dialect may be in an older one, as with a list for `items`."""
    try:
        return schema, _validator(schema)
    except ValueError:
        for dialect in () if "$schema" in schema else _OLDER_DIALECTS:
            with contextlib.suppress(ValueError, jsonschema_rs.ReferencingError):
                return schema | {"$schema": dialect}, _validator(schema | {"$schema": dialect})
        raise


def _objects(schema: _Part) -> Iterator[_Part]:
    waiting: list[Any] = [schema]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            yield value
            waiting += value.values()
        elif isinstance(value, list):
            waiting += value


def _is_reference(schema: Any) -> bool:
    return isinstance(schema, dict) and "$ref" in schema and schema.keys().isdisjoint(("anyOf", "oneOf"))


def _refuse_retrieval(uri: str) -> NoReturn:
    raise ValueError("a $ref may only point inside the tool's own schema")


def _matches(pattern: str, key: str) -> bool:
    try:
        return bool(jsonschema_rs.is_valid({"pattern": pattern}, key))
    except ValueError:
        return False


def _positional(part: _Part) -> list[Any]:
    schemas = part.get("prefixItems", part.get("items"))
    return schemas if isinstance(schemas, list) else []


def _target(schema: _Part, root: _Part) -> Any:
    reference = schema.get("$ref")
    if not isinstance(reference, str) or not (reference == "#" or reference.startswith("#/")):
        return None
    target: Any = root
    for step in unquote(reference).split("/")[1:]:
        if isinstance(target, list) and step.isdigit() and int(step) < len(target):
            target = target[int(step)]
        else:
            target = target.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(target, dict) else None
    return target


def _parts(schema: Any, root: _Part, seen: set[int]) -> Iterator[_Part]:
    """The schema, and every schema that applies to the same value."""
    waiting = [schema]
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict) and id(part) not in seen:
            seen.add(id(part))
            yield part
            if _COMPOSING.isdisjoint(part):
                continue
            inner = [_target(part, root), *(item for key in _IN_PLACE for item in as_list(part.get(key)))]
            for keyword in _BY_MEMBER:
                if isinstance(by_member := part.get(keyword), dict):
                    inner += by_member.values()
            waiting += reversed(inner)


def _enum(parts: list[_Part]) -> list[Any] | None:
    members = [member for part in parts for member in as_list(part.get("enum"))]
    members += [part["const"] for part in parts if "const" in part]
    return members or None


def _required(schema: Any, root: _Part) -> frozenset[str]:
    """The members that a value must have. It keeps its own stack, since a chain of references may be long."""
    if isinstance(schema, dict) and _COMPOSING.isdisjoint(schema):
        return _own_required(schema)
    known: dict[int, frozenset[str]] = {}
    nothing: frozenset[str] = frozenset()
    waiting = [(schema, False)]
    while waiting:
        part, is_ready = waiting.pop()
        if not isinstance(part, dict) or (id(part) in known and not is_ready):
            continue
        # Each group is a list of alternatives.
        groups = [[inner] for inner in (_target(part, root), *as_list(part.get("allOf")))]
        groups += [[one for one in as_list(part.get(key)) if one != {"type": "null"}] for key in ("anyOf", "oneOf")]
        if is_ready:
            shared = ([known.get(id(inner), nothing) for inner in group] for group in groups if group)
            known[id(part)] = _own_required(part).union(*(frozenset.intersection(*each) for each in shared))
        else:
            known[id(part)] = nothing
            waiting += [(part, True), *reversed([(inner, False) for group in groups for inner in group])]
    return known.get(id(schema), nothing)


def _own_required(part: _Part) -> frozenset[str]:
    return frozenset(name for name in as_list(part.get("required")) if isinstance(name, str))


UNDECLARED = Node([], {})
"""Stands for the schema of a tool that is not on offer."""
