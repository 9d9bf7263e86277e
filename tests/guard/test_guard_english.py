"""Sentences on six unlike catalogs, each with a call and what the guard must make of it."""

import json
from pathlib import Path
from statistics import mean

import pytest

from toolcall_eval import Guard
from toolcall_guard.harm import harm_of
from toolcall_guard.profiles import profile_tool
from toolcall_metrics import DEFAULT_SYSTEM, Call, read_tools


def rows(name):
    return [json.loads(line) for line in (Path(__file__).parents[1] / "cases" / name).read_text("utf-8").splitlines()]


TOOLS = rows("guard_tools.jsonl")
GUARDS = {
    name: Guard(
        [{key: value for key, value in tool.items() if key != "catalog"} for tool in TOOLS if tool["catalog"] == name]
    )
    for name in {tool["catalog"] for tool in TOOLS}
}


def test_by_rules_nearly_all_mentions_are_withheld_and_most_requests_act():
    """Many of the requests are only hints, such as "The floor is filthy", for which the guard may ask to confirm."""
    acted = {True: [], False: []}
    for case in rows("guard_sentences.jsonl"):
        decision = GUARDS[case["catalog"]].check(case["request"], case["calls"], system=DEFAULT_SYSTEM)
        acted[case["expect"] == "act"].append(decision.action == "act")
    assert mean(acted[True]) > 0.8
    assert mean(acted[False]) < 0.05


@pytest.mark.parametrize(
    ("request_text", "code"),
    [
        ("Let's not unlock the front door", "negated"),
        ("Do NOT unlock the front door", "negated"),
        ("Unlock the front door? No way.", "retracted"),
        ("Unlock the front door? Absolutely not.", "retracted"),
        ("Did you already — unlock the front door?", "question"),
        ("Can you tell me how to unlock the front door?", "question"),
        ("Tell Sam to unlock the front door", "reported"),
        ("Unlock the front door when I get home", "deferred"),
        ("Unlock the front door at 6", "deferred"),
        ("Tom will unlock the front door", "statement"),
        ("Lock the front door", "opposite"),
        ("Unlock the front gate", "unrelated"),
    ],
)
def test_each_way_of_not_asking_has_its_code(request_text, code):
    guard = next(guard for guard in GUARDS.values() if any(tool.name == "unlock_door" for tool in guard.tools))
    members = next(tool for tool in guard.tools if tool.name == "unlock_door").parameters["properties"]["door"]["enum"]
    call = Call("unlock_door", {"door": members[0]})
    assert guard.check("Unlock the front door", call).action == "act"
    assert guard.check(request_text, call).findings[0].code == code


def action(request, key, schema, value):
    tool = {"name": "set_thing", "parameters": {"type": "object", "properties": {key: schema}, "required": [key]}}
    return (
        Guard([tool]).check(f"Set the thing {request}", Call("set_thing", {key: value}), system=DEFAULT_SYSTEM).action
    )


@pytest.mark.parametrize(
    ("words", "key", "right", "wrong"),
    [
        ("to twenty-five", "level", 25, 20),
        ("to two hundred and five", "level", 205, 200),
        ("to $1,250.50", "amount", 1250.5, 250.5),
        ("to minus 4", "degrees", -4, 4),
        ("to two point five", "speed", 2.5, 2),
        ("for 2 hours", "minutes", 120, 2),
        ("for an hour and a half", "minutes", 90, 1),
        ("for three quarters of an hour", "minutes", 45, 3),
        ("to half a kilo", "grams", 500, 50),
        ("to 15, no, make that 50", "level", 50, 15),
    ],
)
def test_numbers_are_read_in_words_and_in_other_units(words, key, right, wrong):
    assert [action(words, key, {"type": "number"}, value) for value in (right, wrong)] == ["act", "confirm"]


@pytest.mark.parametrize(
    ("words", "form", "right", "wrong"),
    [
        ("for 7pm", "time", "19:00", "07:00"),
        ("for quarter to eight in the morning", "time", "07:45", "08:15"),
        ("for half past six in the evening", "time", "18:30", "06:30"),
        ("for noon", "time", "12:00", "00:00"),
        ("for tomorrow", "date", "2026-01-16", "2026-01-15"),
        ("for the day after tomorrow", "date", "2026-01-17", "2026-01-16"),
        ("for Monday", "date", "2026-01-19", "2026-01-20"),
        ("for the 3rd of March", "date", "2026-03-03", "2026-02-03"),
        ("for tomorrow at 3pm", "date-time", "2026-01-16T15:00:00", "2026-01-16T03:00:00"),
    ],
)
def test_times_and_dates_are_read_from_the_system_date(words, form, right, wrong):
    schema = {"type": "string", "format": form}
    assert [action(words, "when", schema, value) for value in (right, wrong)] == ["act", "confirm"]


@pytest.mark.parametrize(
    ("tool", "expected"),
    [
        ({"name": "is_door_locked"}, "reads"),
        ({"name": "water_level", "description": "Returns the level of the tank."}, "reads"),
        ({"name": "order_status"}, "reads"),
        ({"name": "battery", "description": "Reports the charge."}, "reads"),
        ({"name": "power_usage", "description": "Current use of energy."}, "reads"),
        ({"name": "frobnicate", "annotations": {"readOnlyHint": True}}, "reads"),
        ({"name": "frobnicate"}, "low"),
        ({"name": "create_user", "description": "Returns the new id."}, "low"),
        ({"name": "check_in", "description": "Register a guest's arrival."}, "low"),
        ({"name": "find_and_delete"}, "high"),
        ({"name": "get_ride", "description": "Book a taxi."}, "high"),
        ({"name": "send_email", "annotations": {"destructiveHint": False}}, "high"),
        ({"name": "send_email", "harm": "low"}, "low"),
    ],
)
def test_harm_is_inferred_where_it_is_not_declared(tool, expected):
    profile = profile_tool(read_tools([tool])[0])
    assert ("reads" if profile.reads else harm_of(profile)) == expected


@pytest.mark.parametrize(
    ("request_text", "name", "members"),
    [("Check out the docs", "git_checkout", ["docs", "src"]), ("Translate it into German", "translate", ["de", "es"])],
)
def test_a_verb_in_two_words_and_a_code_given_by_name_act(request_text, name, members):
    guard = Guard([{"name": name, "parameters": {"type": "object", "properties": {"x": {"enum": members}}}}])
    assert guard.check(request_text, Call(name, {"x": members[0]})).action == "act"


@pytest.mark.parametrize(
    ("name", "description", "request_text", "code"),
    [
        ("hutch_fumigate", "Fumigation of the hutch.", "The rabbits are inside so don't gas it", "negated"),
        ("end_rental", "End the rental.", "I'm only stopping for fuel, don't end the rental", "negated"),
        ("shed_heating_on", "Turn the shed's heating on.", "Is the shed warm enough?", "question"),
        ("refund_deposit", "Refund the deposit.", "Refund policy on the deposit is harsh", "statement"),
        ("unlock_shed", "Release the lock of the shed.", "Lock the shed", "opposite"),
        ("freeze_card", "Freeze the card.", "unfreze my card", "opposite"),
        ("open_skylight", "Open the skylight.", "Open the fridge", "unrelated"),
    ],
)
def test_what_shares_a_tool_s_words_and_does_not_ask_for_it(name, description, request_text, code):
    decision = Guard([{"name": name, "description": description}]).check(request_text, [Call(name, {})])
    assert decision.findings[0].code == code


def test_a_particle_after_the_object_completes_the_verb():
    guest = {"type": "object", "properties": {"guest": {"type": "string"}}, "required": ["guest"]}
    guard = Guard([{"name": f"{verb}_invitee", "parameters": guest} for verb in ("add", "remove")])
    actions = [guard.check("Take Priya off", [Call(tool.name, {"guest": "Priya"})]).action for tool in guard.tools]
    assert actions == ["confirm", "act"]


def test_a_tool_that_reports_a_state_takes_no_note_of_remarks():
    guard = Guard([{"name": "boiler_status", "description": "Report the state of the boiler."}])
    remark = "Honestly, checking the boiler was a waste of time"
    assert guard.check(remark, [Call("boiler_status", {})]).action == "confirm"
    assert guard.check("How is the boiler?", [Call("boiler_status", {})]).action == "act"


@pytest.mark.parametrize(
    ("request_text", "action"),
    [
        ("Order 5521 arrived today, thanks", "confirm"),
        ("Order 5521 looks fine", "confirm"),
        ("Order 5521 arrived broken, cancel it", "act"),
    ],
)
def test_a_thing_that_is_also_a_verb_is_no_command_to_cancel_it(request_text, action):
    order = {"type": "object", "properties": {"order_id": {"type": "string"}}, "required": ["order_id"]}
    guard = Guard([{"name": "cancel_order", "description": "Cancel an order.", "parameters": order}])
    assert guard.check(request_text, [Call("cancel_order", {"order_id": "5521"})]).action == action
