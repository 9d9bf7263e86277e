import pytest

from toolcall_metrics import Call, Tool
from toolcall_metrics.repair import repair

ROOM = {"type": "string", "enum": ["living_room", "hall"]}
CLOCK = {"type": "string", "pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$"}


def repaired(schema, value):
    tool = Tool("t", parameters={"type": "object", "properties": {"x": schema}})
    return repair(Call("t", {"x": value}), tool).arguments["x"]


@pytest.mark.parametrize(
    ("schema", "value", "expected"),
    [
        (ROOM, "Living Room", "living_room"),
        ({"type": "array", "items": ROOM}, ["living-room", "HALL"], ["living_room", "hall"]),
        ({"type": "array", "items": ROOM}, "Hall", ["hall"]),
        ({"type": "array"}, '["a", "b"]', ["a", "b"]),
        ({"type": "object", "properties": {"at": CLOCK}}, {"at": "7:30 pm"}, {"at": "19:30"}),
        (CLOCK, "7:30 in the morning", "07:30"),
        ({"type": "string", "description": "24-hour HH:MM"}, "noon", "12:00"),
        ({"type": "string", "format": "time"}, "6 pm", "18:00:00"),
        ({"type": "string", "format": "date"}, "March 3rd, 2026", "2026-03-03"),
        ({"type": "string", "format": "date-time"}, "2026-03-03 6 pm", "2026-03-03T18:00:00"),
        ({"type": "integer"}, "4", 4),
        ({"type": "number"}, "-1.5", -1.5),
        ({"type": "boolean"}, "False", False),
        ({"type": "string"}, 482, "482"),
        ({"enum": [1, 2]}, "2", 2),
    ],
)
def test_spelling_is_mended(schema, value, expected):
    result = repaired(schema, value)
    assert (result, type(result)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        (ROOM, "attic"),
        ({"enum": ["a_b", "a-b"]}, "a b"),
        (CLOCK, "7:30"),
        (CLOCK, "25:00"),
        ({"type": "string"}, "7:30 pm"),
        ({"type": "string"}, "007"),
        ({"type": "string", "format": "date"}, "01/02/2026"),
        ({"type": "integer"}, "4.5"),
        ({"type": "integer"}, True),
        ({"type": "number"}, "1,500"),
        ({"type": "array"}, "a, b"),
        (ROOM, None),
    ],
)
def test_a_value_that_is_doubtful_or_free_text_is_left_alone(schema, value):
    result = repaired(schema, value)
    assert (result, type(result)) == (value, type(value))


def test_the_given_call_is_not_changed_and_an_unreadable_one_passes_through():
    tool = Tool("t", parameters={"type": "object", "properties": {"x": ROOM}})
    call = Call("t", {"x": "Hall", "extra": "1"})
    assert repair(call, tool).arguments == {"x": "hall", "extra": "1"}
    assert call.arguments["x"] == "Hall"
    assert repair(Call("t", '{"x": '), tool) == Call("t", '{"x": ')
