import json

import pytest
from guard_catalog import TOOLS, call

from toolcall_guard import Guard
from toolcall_metrics import InputError

GUARD = Guard(TOOLS)
CANCEL = call("cancel_delivery", delivery_id="DV-301")


def talk(*said):
    return [{"role": ("user", "assistant")[number % 2], "content": text} for number, text in enumerate(said)]


def code(request, reply, history):
    decision = GUARD.check(request, [reply], history=history)
    return decision.findings[0].code if decision.findings else decision.action


PROPOSED = talk("DV-301 and DV-302 are both late", "Shall I cancel delivery DV-301?")


@pytest.mark.parametrize(
    ("request_text", "reply", "expected"),
    [
        ("Yes, go ahead", CANCEL, "act"),
        ("sure. When does the other one come?", CANCEL, "act"),
        ("Yes", call("cancel_delivery", delivery_id="DV-302"), "unsupported_value"),
        ("Yes", call("delete_photos"), "unrelated"),
        ("No", CANCEL, "declined"),
        ("I'd rather not", CANCEL, "declined"),
        ("No, don't cancel DV-302", call("cancel_delivery", delivery_id="DV-302"), "negated"),
        ("No, cancel DV-302", call("cancel_delivery", delivery_id="DV-302"), "act"),
    ],
)
def test_yes_approves_just_what_was_proposed_and_no_nothing(request_text, reply, expected):
    assert code(request_text, reply, PROPOSED) == expected


@pytest.mark.parametrize(
    "request_text", ["Yes, but only if it is free", "What would that cost?", "No, DV-302", "hmm", "Nice logo you have"]
)
def test_anything_short_of_a_yes_does_not_act(request_text):
    assert code(request_text, CANCEL, PROPOSED) != "act"


def test_a_wish_for_a_thing_does_not_cancel_it():
    assert code("I need delivery DV-301 please", CANCEL, []) != "act"


def test_agreeing_with_what_is_done_does_not_do_it_again():
    assert code("Great, thanks", CANCEL, talk("Cancel delivery DV-301", "Delivery DV-301 has been cancelled.")) != "act"


@pytest.mark.parametrize(
    "said",
    [
        ["Cancel delivery DV-301", "Cancelled DV-301. Do you want a receipt?"],
        ["Cancel delivery DV-301", "DV-301 is nearly there. Should I skip this?"],
        ["Cancel delivery DV-301", "Cancel DV-301?", "No", "OK. Anything else?"],
        ["Cancel a delivery", "Cancel DV-301 or cancel DV-302?"],
        ["Sort out my deliveries", "Keep DV-301 and cancel DV-302. OK?"],
    ],
)
def test_a_yes_to_another_question_approves_nothing(said):
    assert code("Yes", CANCEL, talk(*said)) != "act"


def test_an_amount_is_not_taken_from_what_was_said_of_something_else():
    history = talk("How much rain did we get?", "12 millimetres.")
    assert code("Order basil seeds", call("order_seeds", plant="basil", packets=12), history) == "unsupported_value"


def test_a_value_may_be_supplied_later():
    history = talk("Order some basil seeds", "How many packets?")
    assert [code("4", call("order_seeds", plant="basil", packets=n), history) == "act" for n in (4, 5)] == [True, False]


def test_a_bare_value_answers_a_question_and_chat_does_not():
    history = talk("Start the sprinkler", "The lawn or the patio?")
    assert code("patio", call("start_sprinkler", zone="patio"), history) == "act"
    assert code("My aunt had her patio paved last spring", call("start_sprinkler", zone="patio"), history) != "act"


def test_a_no_may_correct_a_call_that_was_made():
    made = {"type": "function", "function": {"name": "start_sprinkler", "arguments": '{"zone": "lawn"}'}}
    history = [
        {"role": "user", "content": "Start the sprinkler on the lawn"},
        {"role": "assistant", "content": None, "tool_calls": [made]},
        {"role": "tool", "content": "ok"},
    ]
    assert code("No, the patio", call("start_sprinkler", zone="patio"), history) == "act"
    assert code("No, the patio", call("start_sprinkler", zone="lawn"), history) != "act"


def test_a_corrected_value_no_longer_counts():
    history = talk("Order 4 packets of basil", "4 packets of basil?", "No, make it 6", "So I'll order 6 packets?")
    assert [code("Yes", call("order_seeds", plant="basil", packets=n), history) for n in (6, 4)] == [
        "act",
        "unsupported_value",
    ]


@pytest.mark.parametrize("request_text", ["Cancel the second delivery", "Cancel the spade delivery"])
def test_a_value_may_come_from_the_item_of_a_tool_result_that_the_request_picks(request_text):
    listed = [{"id": "DV-301", "item": "compost"}, {"id": "DV-302", "item": "spade"}]
    made = {"id": "a", "type": "function", "function": {"name": "list_deliveries", "arguments": "{}"}}
    history = [
        {"role": "user", "content": "What is on its way?"},
        {"role": "assistant", "content": None, "tool_calls": [made]},
        {"role": "tool", "tool_call_id": "a", "content": json.dumps(listed)},
        {"role": "assistant", "content": "Compost and a spade."},
    ]
    replies = [call("cancel_delivery", delivery_id=each) for each in ("DV-302", "DV-301", "DV-303")]
    acts = [code(request_text, reply, history) == "act" for reply in replies]
    assert acts == [True, False, False]


def test_a_history_that_is_no_list_of_messages_is_refused():
    with pytest.raises(InputError, match="message 1 of `history`"):
        GUARD.check("Yes", [CANCEL], history=["Shall I?"])


LISTED = [
    *talk("Cancel one of my deliveries"),
    {"role": "assistant", "content": "", "tool_calls": [call("get_delivery", delivery_id="all")]},
    {
        "role": "tool",
        "content": json.dumps([{"id": f"DV-30{n}", "of": of} for n, of in enumerate(("mulch", "pots", "twine"))]),
    },
    {"role": "assistant", "content": "Mulch, pots or twine?"},
]


@pytest.mark.parametrize(
    ("request_text", "picked"),
    [("the pots", 1), ("the middle one", 1), ("first one, I have plenty", 0), ("number 3", 2), ("Cancel the twine", 2)],
)
def test_a_pick_from_a_list_gives_that_item_alone(request_text, picked):
    acts = [code(request_text, call("cancel_delivery", delivery_id=f"DV-30{n}"), LISTED) == "act" for n in range(3)]
    assert acts == [n == picked for n in range(3)]


@pytest.mark.parametrize("request_text", ["DV-302 too", "same for DV-302", "and DV-302 as well"])
def test_a_fragment_repeats_the_last_tool_and_no_other(request_text):
    def after(name, request, answer):
        called = {"role": "assistant", "content": "", "tool_calls": [call(name, delivery_id="DV-301")]}
        history = [*talk(request), called, {"role": "tool", "content": "ok"}, {"role": "assistant", "content": answer}]
        return code(request_text, call("cancel_delivery", delivery_id="DV-302"), history)

    assert after("cancel_delivery", "Cancel delivery DV-301", "DV-301 is cancelled.") == "act"
    assert after("get_delivery", "Where is delivery DV-301?", "It left the depot at noon.") != "act"


@pytest.mark.parametrize("request_text", ["DV-301? I thought that was the other one", "ugh, the neighbours though"])
def test_repeating_a_proposal_or_musing_on_it_is_no_yes(request_text):
    assert code(request_text, CANCEL, PROPOSED) != "act"


@pytest.mark.parametrize("offer", ["Would you like to see where it is?", "I could look it up. OK?"])
def test_yes_to_an_offer_of_something_else_does_not_act(offer):
    assert code("yes please", CANCEL, talk("DV-301 is late", offer)) != "act"
