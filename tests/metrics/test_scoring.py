import json
from pathlib import Path

import pytest

from toolcall_metrics import InputError, Prediction, score

CASES = Path(__file__).parents[1] / "cases"


def cases(name):
    rows = [json.loads(line) for line in (CASES / name).read_text(encoding="utf-8").splitlines()]
    return pytest.mark.parametrize("case", rows, ids=[row["id"] for row in rows])


def judge(properties, gold, got, required=None, extra=None, **labels):
    parameters = {"type": "object", "properties": properties, "required": list(gold) if required is None else required}
    task = {
        "tools": [{"name": "t", "parameters": parameters | (extra or {})}],
        "gold": [{"name": "t", "arguments": gold, **labels}],
    }
    return score(task, {"calls": [{"name": "t", "arguments": got}]})


def errors(verdict):
    return {field.path: field.error for field in verdict.fields if field.error}


def violations(verdict):
    return {(violation.kind, violation.path) for violation in verdict.violations}


@cases("outcomes.jsonl")
def test_each_scoring_rule_gives_its_outcome(case):
    verdict = score(case["task"], {"calls": case["calls"]})
    found = {
        "outcome": verdict.outcome,
        "exact": verdict.exact,
        "equivalent": verdict.equivalent,
        "violations": [violation.kind for violation in verdict.violations],
        "field_errors": [field.error for field in verdict.fields if field.error],
    }
    assert {key: found[key] for key in case["expect"]} == case["expect"]


@cases("scoring.jsonl")
def test_inputs_that_broke_other_scorers(case):
    verdict = score({"tools": case["tools"], "gold": case["gold"]}, {"calls": case["calls"]})
    kinds = [violation.kind for violation in verdict.violations]
    assert {"tool_correct": verdict.tool_correct, "exact": verdict.exact, "violations": kinds} == case["expect"]


@pytest.mark.parametrize(
    ("gold", "got", "equivalent"),
    [
        ("07:30", "7:30 in the morning", True),
        ("07:30", "07:30:00", True),
        ("19:00", "7 P.M.", True),
        ("00:15", "12:15 am", True),
        ("12:00", "noon", True),
        ("23:00", "11 at night", True),
        ("07:30", "7:30", False),
        ("07:00", "7", False),
        ("12:15", "12:15 am", False),
        ("19:30", "19:30 am", False),
        ("2026-01-16", "Friday, January 16th, 2026", True),
        ("2026-01-16", "16/01/2026", True),
        ("2026-01-16", "Monday 16 January 2026", False),
        ("2026-02-01", "01/02/2026", False),
        ("2026-01-16", "January 16", False),
        ("2026-01-16T09:00:00", "16 Jan 2026 at 9 am", True),
        ("2026-01-16T09:00:00Z", "2026-01-16T10:00+01:00", True),
        ("2026-01-16T09:00:00", "2026-01-16T09:00:00+01:00", False),
        ("the  Blue Room", "blue room!", True),
        ("caf\u00e9", "cafe\u0301", True),
        ("-1.5", "15", False),
        ("1 5", "15", False),
        ("let's eat, Sam", "let's eat Sam", False),
        ("C++", "C", False),
        ("a", "the", False),
        ("?", "!", False),
    ],
)
def test_text_is_equivalent_only_where_it_reads_one_way(gold, got, equivalent):
    verdict = judge({"v": {"type": "string"}}, {"v": gold}, {"v": got})
    assert (verdict.exact, verdict.equivalent) == (False, equivalent)


@pytest.mark.parametrize(
    ("members", "got", "equivalent"),
    [
        (["living_room", "hall"], "Living-Room", True),
        (["zone_1", "zone_2"], "zone 1", True),
        (["1-2", "3"], "12", False),
        (["A-", "B"], "A", False),
        (["mb", "Mb"], "Mb", False),
        (["mb", "Mb"], "MB", False),
    ],
)
def test_enum_spelling_never_reaches_another_member(members, got, equivalent):
    assert judge({"v": {"enum": members}}, {"v": members[0]}, {"v": got}).equivalent is equivalent


@pytest.mark.parametrize(
    ("gold", "got", "equivalent"),
    [(-2.5, "-2.50", True), (1500000, "1,500,000", True), (1500, "1,500", False), (1, True, False), (4, "4 l", False)],
)
def test_numbers_written_as_text(gold, got, equivalent):
    verdict = judge({"v": {"type": "number"}}, {"v": gold}, {"v": got})
    assert (verdict.equivalent, errors(verdict)) == (equivalent, {"v": "wrong_type"})


def test_a_code_with_a_pattern_keeps_its_case():
    assert not judge({"v": {"type": "string", "pattern": "^[A-Za-z]+$"}}, {"v": "Ab"}, {"v": "ab"}).equivalent


LINE = {"type": "object", "properties": {"crop": {"type": "string"}, "packs": {"type": "integer", "default": 1}}}
ORDER = {"lines": {"type": "array", "items": {"$ref": "#/$defs/Line"}}, "gift": {"$ref": "#/$defs/Line"}}
DEFINITIONS = {"$defs": {"Line": LINE}}


def test_fields_are_leaves_with_paths_and_kinds():
    gold = {"lines": [{"crop": "kale", "packs": 2}, {"crop": "leek"}]}
    verdict = judge(ORDER, gold, {"lines": [{"crop": "kale", "packs": 3, "size": 1}]}, extra=DEFINITIONS)
    assert [(field.path, field.kind, field.expected, field.got, field.error) for field in verdict.fields] == [
        ("lines[0].crop", "free_text", "kale", "kale", None),
        ("lines[0].packs", "constrained", 2, 3, "wrong_value"),
        ("lines[0].size", "constrained", None, 1, "invented"),
        ("lines[1].crop", "free_text", "leek", None, "missing"),
    ]
    assert violations(verdict) == {("unknown_argument", "lines[0].size")}


@pytest.mark.parametrize(
    ("got", "accept"),
    [
        ({"lines": [{"crop": "kale", "packs": 1}], "gift": None}, {}),
        ({"lines": [{"crop": "cavolo"}]}, {"lines[0].crop": ["cavolo"]}),
        ({"lines": [{"crop": "kale"}], "gift": {"crop": "dill"}}, {"gift.crop": [None, "dill"]}),
        ({"lines": []}, {"lines": [[]]}),
    ],
)
def test_defaults_and_accepted_values_hold_at_any_depth(got, accept):
    verdict = judge(ORDER, {"lines": [{"crop": "kale"}]}, got, extra=DEFINITIONS, accept=accept)
    assert (verdict.outcome, verdict.exact) == ("correct", True)


def test_a_stated_value_that_is_the_default_may_be_left_out():
    verdict = judge(LINE["properties"], {"crop": "kale", "packs": 1}, {"crop": "kale"}, required=["crop"])
    assert (verdict.outcome, verdict.exact) == ("correct", True)


def test_verbatim_covers_what_is_inside_a_field():
    paths = {"paths": {"type": "array", "items": {"type": "string"}}}
    assert not judge(paths, {"paths": ["A.txt"]}, {"paths": ["a.txt"]}, verbatim=["paths"]).equivalent


def test_every_violation_of_a_call_is_found():
    properties = {
        "n": {"type": "integer", "maximum": 5},
        "mode": {"anyOf": [{"enum": ["a", "b"]}, {"type": "null"}]},
        "day": {"type": "string", "format": "date"},
        "box": {"anyOf": [{"$ref": "#/$defs/Line"}, {"type": "null"}]},
        "name": {"type": "string"},
    }
    got = {"n": 9, "mode": "c", "day": "soon", "box": {"packs": "two"}, "colour": "red"}
    assert violations(judge(properties, {"name": "x"}, got, extra=DEFINITIONS)) == {
        ("out_of_range", "n"),
        ("out_of_enum", "mode"),
        ("bad_format", "day"),
        ("wrong_type", "box.packs"),
        ("missing_required", "name"),
        ("unknown_argument", "colour"),
    }


@pytest.mark.parametrize("extra", [{"additionalProperties": True}, {"patternProperties": {"^x_": {}}}])
def test_a_schema_can_expressly_allow_more_arguments(extra):
    verdict = judge({"a": {"type": "string"}}, {"a": "v"}, {"a": "v", "x_more": 1}, extra=extra)
    assert (violations(verdict), errors(verdict)) == (set(), {"x_more": "invented"})


def test_local_times_fit_the_time_formats():
    properties = {"at": {"type": "string", "format": "time"}, "on": {"type": "string", "format": "date-time"}}
    gold = {"at": "07:30", "on": "2026-01-16T09:00:00"}
    assert judge(properties, gold, gold).outcome == "correct"
    assert len(judge(properties, gold, {"at": "25:00", "on": "2026-02-30T09:00"}).violations) == 2


def test_a_schema_is_never_fetched():
    with pytest.raises(InputError, match="only point inside"):
        judge({"v": {"$ref": "http://127.0.0.1:9/schema.json"}}, {"v": 1}, {"v": 1})


@pytest.mark.parametrize("gold", [[], [{"name": "t", "arguments": {}}]])
def test_a_cut_off_reply_is_never_an_abstention_or_right(gold):
    verdict = score({"tools": [{"name": "t"}], "gold": gold}, Prediction(malformed="cut off"))
    assert (verdict.outcome, verdict.tool_correct, verdict.exact) == ("malformed", False, False)


def test_many_calls_of_one_tool_are_paired_for_the_most_right_fields():
    tool = {"name": "t", "parameters": {"type": "object", "properties": {"a": {}, "b": {}}}}
    gold = [{"name": "t", "arguments": {"a": n, "b": n}} for n in range(7)]
    calls = [{"name": "t", "arguments": {"a": n, "b": -1 if n == 3 else n}} for n in reversed(range(7))]
    verdict = score({"tools": [tool], "gold": gold}, {"calls": calls})
    assert [(field.expected, field.got) for field in verdict.fields if field.error] == [(3, -1)]


TEXT = {"type": "string"}


def pet(kind):
    properties = {"kind": {"const": kind, "default": kind}, "name": TEXT, "age": {"type": "integer"}}
    return {"type": "object", "properties": properties, "required": ["name"]}


@pytest.mark.parametrize(
    ("properties", "extra", "arguments"),
    [
        ({"v": {"oneOf": [pet("cat"), pet("dog")]}}, {}, {"v": {"kind": "cat", "name": "Tom"}}),
        ({"v": {"oneOf": [pet("cat"), pet("dog")]}}, {}, {"v": {"kind": "cat", "name": "Tom", "age": None}}),
        (
            {"v": {"anyOf": [TEXT, {"type": "object", "properties": {"x": {}}, "required": ["x"]}]}},
            {},
            {"v": {"x": None}},
        ),
        ({"v": TEXT, "unit": {"default": "c"}}, {"dependentRequired": {"v": ["unit"]}}, {"v": "1", "unit": "c"}),
        ({"v": TEXT}, {"dependentSchemas": {"v": {"properties": {"unit": TEXT}}}}, {"v": "1", "unit": "c"}),
    ],
)
def test_a_member_that_only_some_calls_need_is_no_violation(properties, extra, arguments):
    assert judge(properties, arguments, arguments, required=[], extra=extra).outcome == "correct"


def test_a_fault_inside_a_tagged_alternative_is_still_found():
    gold = {"v": {"kind": "cat", "name": "Tom"}}
    verdict = judge({"v": {"oneOf": [pet("cat"), pet("dog")]}}, gold, {"v": {"kind": "cat", "name": 1}})
    assert violations(verdict) == {("wrong_type", "v.name")}


def test_a_surplus_or_missing_item_counts_even_if_its_members_are_at_their_defaults():
    properties = {"v": {"type": "array", "items": {"type": "object", "properties": {"n": {"default": 1}}}}}
    one, two = {"v": [{"n": 2}]}, {"v": [{"n": 2}, {"n": 1}]}
    assert errors(judge(properties, one, two)) == {"v[1].n": "invented"}
    assert errors(judge(properties, two, one)) == {"v[1].n": "missing"}
    assert judge(properties, two, one, accept={"v[1]": [None]}).outcome == "correct"


def test_a_tuple_from_python_is_an_array():
    assert judge({"v": {"type": "array"}}, {"v": [1, 2]}, {"v": (1, 2)}).exact
