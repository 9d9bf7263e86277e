"""Tools without arguments that share an object, so that only the examples tell them apart."""

import pytest
from guard_catalog import call, tool

from toolcall_guard.encoder import load_encoder
from toolcall_guard.settings import DEFAULT_ENCODER
from toolcall_guard.tuned import load_tuned

TOOLS = [
    tool("get_next_collection", "Say when the parcels are next collected."),
    tool("get_postage", "Say what a parcel costs to send."),
    tool("track_parcel", "Say where a parcel is."),
    tool("order_labels", "Order more address labels."),
]
SENTENCES = {
    "get_next_collection": [
        "When is the next collection?",
        "What time does the courier come?",
        "When will my parcels be picked up?",
        "Is there a pickup tomorrow?",
    ],
    "get_postage": [
        "How much is it to send a parcel?",
        "What's the postage on this box?",
        "Price for a small packet, please",
        "What will this one cost me to post?",
    ],
    "track_parcel": [
        "Where is my parcel?",
        "Has my package arrived yet?",
        "Track my shipment",
        "How far has the box got?",
    ],
    "order_labels": [
        "Order more labels",
        "I'm out of address labels",
        "How do I get new labels?",
        "The label roll is empty",
    ],
}


@pytest.fixture(scope="module")
def guard(fit):
    return fit(TOOLS, [{"query": query, "gold": [call(name)]} for name, said in SENTENCES.items() for query in said])


def test_the_tuned_encoder_hears_the_wish_where_the_plain_one_hears_the_topic(fit):
    asked, same_wish, same_topic = "What does a kayak cost?", "How much would I pay for one?", "Where is my kayak?"
    plain, tuned = load_encoder(DEFAULT_ENCODER), load_tuned(DEFAULT_ENCODER)
    for encoder, nearest in ((plain, same_topic), (tuned, same_wish)):
        assert max(same_wish, same_topic, key=lambda text: encoder.encode(text) @ encoder.encode(asked)) == nearest
    assert tuned.asks("Rent me a kayak", reads=False) > 0 > tuned.asks("I rented a kayak once", reads=False)


@pytest.mark.parametrize(
    "text", ["Role: dispatcher\nInput: Rent me a kayak", "It rained all week. " * 16 + "Rent one."]
)
def test_the_tuned_encoder_has_no_say_on_texts_unlike_those_it_was_tuned_on(fit, text):
    assert load_tuned(DEFAULT_ENCODER).asks(text, reads=False) is None


@pytest.mark.parametrize(
    ("request_text", "name", "action"),
    [
        ("Any sign of my delivery?", "track_parcel", "act"),
        ("How soon is the driver due?", "get_next_collection", "act"),
        ("How should I wrap my parcel?", "track_parcel", "confirm"),
        ("When does the van come for my parcels?", "track_parcel", "confirm"),
    ],
)
def test_a_shared_object_is_not_enough(guard, request_text, name, action):
    assert guard.check(request_text, [call(name)]).action == action


@pytest.mark.parametrize(
    ("request_text", "action"),
    [
        ("The address labels have run out", "act"),
        ("I have no labels left", "act"),
        ("How do I get some more labels?", "act"),
        ("Thanks for the address labels", "confirm"),
        ("The new address labels look lovely", "confirm"),
        ("I'm glad you ordered address labels", "confirm"),
        ("I already bought a label roll", "confirm"),
    ],
)
def test_an_indirect_example_teaches_its_own_way_of_asking_and_no_other_remark(guard, request_text, action):
    assert guard.check(request_text, [call("order_labels")]).action == action


@pytest.mark.parametrize(
    ("request_text", "action"),
    [
        ("When is my parcel collected?", "confirm"),
        ("Where has my parcel got to since the collection?", "confirm"),
        ("Where is my parcel and when is the next collection?", "act"),
        ("Track my parcel, when is the next collection?", "act"),
    ],
)
def test_two_calls_need_two_requests(guard, request_text, action):
    assert guard.check(request_text, [call("get_next_collection"), call("track_parcel")]).action == action


def test_a_call_that_rides_along_is_left_behind_by_asking_again(guard):
    decision = guard.ask(lambda _, tools: [call(each["name"]) for each in tools[:3:2]], "When is my parcel collected?")
    assert decision.action == "act"
    assert [each.name for each in decision.calls] == ["get_next_collection"]
