import pytest
from guard_catalog import TEXT, call, tool

from toolcall_guard import Guard

TOOLS = [
    tool("play_song", "Play a song.", title=TEXT, artist=TEXT, service=TEXT, year=TEXT),
    tool("get_logs", "Read the logs of a service.", service=TEXT),
    tool("find_plants", "Find plants.", light={"type": "string", "enum": ["sun", "shade"]}),
]


@pytest.fixture(scope="module")
def guard(fit):
    return fit(TOOLS)


@pytest.mark.parametrize(
    ("request_text", "right", "wrong", "reason"),
    [
        ("play some nina simone", {"artist": "nina simone"}, {"title": "nina simone"}, "more like a value of `artist`"),
        ("play a song from 1983", {"year": "1983"}, {"title": "1983"}, "more like a value of `year`"),
        (
            "play the song after the long rain",
            {"title": "after the long rain"},
            {"title": "after the long"},
            "'rain' beside it",
        ),
        (
            "play some nina simone on spotify",
            {"artist": "nina simone", "service": "spotify"},
            {"artist": "nina simone"},
            "`service` leaves out",
        ),
    ],
)
def test_a_name_is_whole_and_in_the_field_of_its_kind(guard, request_text, right, wrong, reason):
    assert guard.check(request_text, call("play_song", **right)).action == "act"
    assert reason in guard.check(request_text, call("play_song", **wrong)).reason


def test_any_word_may_name_a_service(guard):
    assert guard.check("read the logs for invoicing", call("get_logs", service="invoicing")).action == "act"


def test_examples_overrule_the_tagger(fit):
    def example(name):
        return {"query": f"play some {name}", "gold": [call("play_song", title=name)]}

    guard = fit(TOOLS, [example(name) for name in ("john coltrane", "joni mitchell", "marvin gaye")])
    assert guard.check("play some nina simone", call("play_song", title="nina simone")).action == "act"


@pytest.mark.parametrize("request_text", ["play " + "very " * 400 + "loud rain", "play \ud800 rain", "play 🌧 rain"])
def test_a_request_that_the_tagger_cannot_read_is_still_decided(guard, request_text):
    decision = guard.check(request_text, call("play_song", title="rain", artist="snow"))
    assert any("'snow' is not in the request" in each.message for each in (*decision.findings, *decision.changes))


def test_a_choice_may_be_meant_by_another_word(guard):
    request_text = "Find plants for a shadowy corner"
    assert guard.check(request_text, call("find_plants", light="shade")).calls[0].arguments == {"light": "shade"}
    assert Guard(TOOLS).check(request_text, call("find_plants", light="shade")).action == "confirm"


def test_mending_drops_no_words_that_the_user_said(guard):
    reply = call("play_song", artist="Paper Boats")
    decision = guard.check("Play Paper Boats by Ines Duarte", reply)
    assert (decision.action, decision.calls[0].arguments) == ("confirm", reply["arguments"])
