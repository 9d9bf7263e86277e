import pytest
from guard_catalog import TOOLS, call

from toolcall_eval import load_model
from toolcall_guard import Guard
from toolcall_metrics import Call, InputError, Prediction

GUARD = Guard.fit(TOOLS, encoder=None)
START = "start_sprinkler"


def steps(decision):
    return [change.step for change in decision.changes]


@pytest.mark.parametrize(
    ("request_text", "given", "mended", "expected"),
    [
        ("Start the sprinkler", {"zone": "lawn"}, {}, ["drop_values"]),
        ("Start the patio sprinkler", {}, {"zone": "patio"}, ["add_values"]),
        ("Start the sprinkler for 5 minutes", {"hours": 5}, {"minutes": 5}, ["drop_values", "add_values"]),
    ],
)
def test_a_call_is_mended_only_by_a_fitted_guard(request_text, given, mended, expected):
    decision = GUARD.check(request_text, Call(START, given))
    assert (decision.action, decision.calls, steps(decision)) == ("act", (Call(START, mended),), expected)
    plain = Guard(TOOLS).check(request_text, Call(START, given))
    assert (plain.action, plain.calls, plain.changes) == ("confirm", (Call(START, given),), ())


def test_a_value_is_not_dropped_where_the_request_names_something_else_in_its_place():
    decision = GUARD.check("Start the sprinkler in the greenhouse", [call(START, zone="lawn")])
    assert (decision.action, decision.changes) == ("confirm", ())


def test_a_withheld_call_is_released_if_it_passes_every_check():
    withheld = Prediction(suppressed_calls=(Call(START, {"zone": "patio"}),))
    released = GUARD.check("Start the patio sprinkler", withheld)
    assert (released.action, steps(released)) == ("act", ["release_withheld"])
    for guard, request in ((GUARD, "Did you start the patio sprinkler?"), (Guard(TOOLS), "Start the patio sprinkler")):
        kept = guard.check(request, withheld)
        assert (kept.action, kept.calls, kept.changes) == ("escalate", (), ())


def test_a_released_call_of_a_harmful_tool_needs_the_strongest_evidence():
    calls = (Call("delete_photos", {"zone": "patio"}),)
    assert GUARD.check("Delete the patio photos", Prediction(suppressed_calls=calls)).action == "act"
    vague = "I need the patio photos gone please"
    assert GUARD.check(vague, Prediction(suppressed_calls=calls)).action != "act"


@pytest.mark.parametrize(
    ("request_text", "arguments", "expected"),
    [
        ("Play Harvest Moon by Neil Young", {"title": "Harvest Moon", "artist": "Neil Young"}, "act"),
        ("Play Harvest Moon by Neil Young", {"title": "Neil Young", "artist": "Harvest Moon"}, "confirm"),
        ("Play Harvest Moon by Neil Young", {"title": "Harvest Moon by Neil Young"}, "confirm"),
        ("Play Harvest Moon by Neil Young", {"title": "Harvest Moon"}, "confirm"),
        ("Play Harvest Moon by Neil Young", {"title": "Harvest", "artist": "Neil Young"}, "confirm"),
        ("Play the song Harvest Moon", {"artist": "Harvest Moon"}, "confirm"),
    ],
)
def test_free_text_must_be_whole_and_in_its_own_field(request_text, arguments, expected):
    assert Guard(TOOLS).check(request_text, Call("play_song", arguments)).action == expected


class Scripted:
    """A faulty model, which gives its replies in turn."""

    def __init__(self, *replies):
        self.replies, self.offers = list(replies), []

    def __call__(self, request, tools):
        self.offers.append([tool["name"] for tool in tools])
        return self.replies.pop(0)


@pytest.mark.parametrize("first", [[], [call("get_rainfall")], [call("stop_sprinkler", zone="patio")], '{"name": "sta'])
def test_the_model_is_asked_again_with_the_likeliest_tool(first):
    model = Scripted(first, [call(START, zone="patio")])
    decision = GUARD.ask(model, "Start the **patio** sprinkler")
    assert (decision.action, steps(decision), model.offers[1]) == ("act", ["ask_again"], [START])


@pytest.mark.parametrize(
    ("guard", "request_text", "reply"),
    [
        (GUARD, "Start the patio sprinkler", [call(START, zone="patio")]),
        (GUARD, "Don't start the patio sprinkler", []),
        (GUARD, "Tell me a joke", []),
        (GUARD, "Don't cancel the delivery DV-301", [call("cancel_delivery", delivery_id="DV-301")]),
        (GUARD, "Start the patio sprinkler", Prediction(error="timed out")),
        (Guard(TOOLS), "Start the patio sprinkler", []),
    ],
)
def test_the_model_is_asked_once_where_a_second_try_is_of_no_use(guard, request_text, reply):
    model = Scripted(reply)
    guard.ask(model, request_text)
    assert len(model.offers) == 1


def test_a_model_object_is_asked_with_the_history():
    history = [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hello!"}]
    decision = GUARD.ask(load_model("baseline"), "Start the patio sprinkler", history=history)
    assert decision.calls == (Call(START, {"zone": "patio"}),)


def test_what_is_no_model_is_refused():
    with pytest.raises(InputError, match="a model must be"):
        GUARD.ask("needle", "Hello")


@pytest.mark.parametrize(
    ("request_text", "asked"),
    [("Where is delivery DV-301?", 2), ("Somebody looked up delivery DV-301 while I was out", 1)],
)
def test_a_remark_is_no_reason_to_offer_a_look_up(request_text, asked):
    model = Scripted([], [])
    GUARD.ask(model, request_text)
    assert len(model.offers) == asked
