import copy
import json
from pathlib import Path
from typing import Annotated, Literal

import pydantic
import pytest

from toolcall_metrics import Call, InputError, Tool
from toolcall_metrics.tool_formats import read_tools
from toolcall_metrics.violations import find_violations

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/tools.jsonl").read_bytes().splitlines()]
SCHEMA = {
    "required": ["zone"],
    "properties": {"zone": {"enum": ["b", "a"], "type": "string", "default": "b"}, "nullable": {"type": "boolean"}},
    "x-note": {"type": "DICT"},
    "type": "object",
}
HEAD = {"name": "water", "description": "Water."}
PLAIN = {**HEAD, "parameters": SCHEMA}


def fits(tool, arguments):
    return not find_violations([Call(tool.name, arguments)], [tool])


def schema_read(parameters):
    return read_tools([{**HEAD, "parameters": parameters}])[0].parameters


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_tool_lists_that_broke_other_tools(case):
    tools = read_tools(case["value"])
    assert [tool.for_model() for tool in tools] == case["expect"]
    assert all(fits(tools[0], arguments) for arguments in case.get("accepts", ()))
    assert not any(fits(tools[0], arguments) for arguments in case.get("rejects", ()))


@pytest.mark.parametrize(
    "value",
    [
        PLAIN,
        [PLAIN],
        json.dumps([PLAIN]),
        [Tool(**PLAIN)],
        [{"type": "function", "function": PLAIN}],
        [{"type": "function", **PLAIN, "strict": False}],
        {"model": "m", "messages": [], "tools": [{"type": "function", "function": PLAIN}]},
        [{**HEAD, "input_schema": SCHEMA}],
        {"tools": [{"functionDeclarations": [{**HEAD, "parametersJsonSchema": SCHEMA}]}]},
        {"jsonrpc": "2.0", "id": 1, "result": {"tools": [{**HEAD, "inputSchema": SCHEMA}]}},
        {"toolConfig": {"tools": [{"toolSpec": {**HEAD, "inputSchema": {"json": SCHEMA}}}]}},
        {"id": "simple_0", "function": [PLAIN]},
        {"water": {"description": "Water.", "parameters": SCHEMA}},
        [{**HEAD, "parameters": json.dumps(SCHEMA)}],
    ],
)
def test_a_plain_schema_comes_through_every_envelope_as_written(value, caplog):
    before = copy.deepcopy(value)
    assert json.dumps([tool.for_model() for tool in read_tools(value)]) == json.dumps([PLAIN])
    assert value == before and not caplog.text


@pytest.mark.parametrize(
    ("written", "standard"),
    [
        ({"type": "tuple", "items": {"type": "float"}}, {"type": "array", "items": {"type": "number"}}),
        ({"type": "any", "description": "d"}, {"description": "d"}),
        ({"type": "dict", "default": {"type": "dict"}}, {"type": "object", "default": {"type": "dict"}}),
        ({"type": "STRING", "enum": ["A"], "nullable": True}, {"type": ["string", "null"], "enum": ["A", None]}),
        ({"type": "ARRAY", "minItems": "1"}, {"type": "array", "minItems": 1}),
    ],
)
def test_dialects_become_json_schema(written, standard):
    assert schema_read({"type": "dict", "properties": {"a": written}}) == {
        "type": "object",
        "properties": {"a": standard},
    }


def test_arguments_listed_without_an_object_around_them():
    assert schema_read({"type": {"type": "str", "required": True}, "litres": "int"}) == {
        "type": "object",
        "properties": {"type": {"type": "string"}, "litres": {"type": "integer"}},
        "required": ["type"],
    }


@pytest.mark.parametrize(
    ("extra", "harm"),
    [
        ({}, None),
        ({"harm": "High"}, "high"),
        ({"annotations": {"destructiveHint": True}}, "high"),
        ({"annotations": {"readOnlyHint": True}}, "low"),
        ({"annotations": {"title": "Water"}}, None),
        ({"annotations": {"destructiveHint": True}, "harm": "low"}, "low"),
    ],
)
def test_harm_is_read_and_hidden_from_models(extra, harm):
    for entry in ({**PLAIN, **extra}, {"type": "function", "function": PLAIN, **extra}):
        (tool,) = read_tools([entry])
        assert (tool.harm, tool.for_model()) == (harm, PLAIN)


class Bed(pydantic.BaseModel):
    """A bed and the beds inside it."""

    title: str
    beds: list["Bed"] = []


def test_a_recursive_model_keeps_its_fields():
    (tool,) = read_tools([Bed])
    assert (tool.name, tool.description) == ("Bed", "A bed and the beds inside it.")
    assert list(tool.parameters["properties"]) == ["title", "beds"]
    assert fits(tool, {"title": "a", "beds": [{"title": "b"}]})
    assert not fits(tool, {"title": "a", "beds": [{"beds": []}]})


def test_a_function_gives_its_signature_and_docstring():
    def water(zone: Literal["a", "b"], litres: Annotated[int, pydantic.Field(ge=1)] = 5, json=None, **rest):
        """Water a zone.

        Args:
            zone: Which one.
        """

    (tool,) = read_tools(water)
    assert (tool.name, tool.description, tool.parameters["required"]) == ("water", "Water a zone.", ["zone"])
    assert tool.parameters["properties"] == {
        "zone": {"enum": ["a", "b"], "type": "string", "description": "Which one."},
        "litres": {"type": "integer", "minimum": 1, "default": 5},
        "json": {"default": None},
    }


def test_a_function_may_give_a_field_as_a_default():
    def water(litres: int = pydantic.Field(description="How much.")): ...

    (tool,) = read_tools([water])
    assert tool.parameters["properties"] == {"litres": {"type": "integer", "description": "How much."}}


def test_an_empty_list_is_allowed():
    assert read_tools([]) == read_tools({"tools": []}) == []


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([PLAIN, PLAIN], "two tools are named 'water'"),
        ([PLAIN, {"description": "x"}], "tool 2 has no `name`"),
        ([{"type": "function"}], "no `name`"),
        ([{"name": " "}], "no `name`"),
        (["water"], "must be an object"),
        (None, "must be an object"),
        ("[{", "not valid JSON"),
        ([lambda: 1], "no name"),
        ([{**HEAD, "paramters": SCHEMA}], "'paramters' but no `parameters`"),
        ([{**HEAD, "parameters": []}], "must be a JSON Schema"),
        ([{**HEAD, "parameters": {"type": "string"}}], "must be of type object"),
        ([{**HEAD, "parameters": {"properties": {"a": {"type": "strng"}}}}], "'a' of water has the type 'strng'"),
        ([{**HEAD, "parameters": {"properties": {"a": {"minimum": "one"}}}}], "not a usable JSON Schema"),
        ([{**HEAD, "parameters": {"properties": {"a": {"$ref": "#/$defs/Gone"}}}}], "not a usable JSON Schema"),
        ([{**HEAD, "parameters": json.loads('{"items":' * 70 + "{}" + "}" * 70)}], "nested more than 64"),
        ([{**PLAIN, "harm": "medium"}], "low or high"),
    ],
)
def test_unusable_tools_are_refused_with_the_cause(value, message):
    with pytest.raises(InputError, match=message):
        read_tools(value)


def test_misspelt_keys_are_reported(caplog):
    read_tools([{"name": "water", "descripton": "x", "parameters": {"properties": {"a": {}}, "requried": ["a"]}}])
    assert "Did you mean `description`?" in caplog.text and "Did you mean `required`?" in caplog.text
