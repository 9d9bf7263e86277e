import pytest
from guard_catalog import TEXT, WHOLE, call, tool

from toolcall_guard import Guard

NUMBER, FLAG = {"type": "number"}, {"type": "boolean"}
GUARD = Guard(
    [
        tool("pay_worker", "Pay a worker.", ["name", "amount"], name=TEXT, amount=NUMBER),
        tool("set_heater", "Set the greenhouse heater.", ["celsius"], celsius=NUMBER),
        tool("rate_nursery", "Rate a nursery.", ["stars"], stars=NUMBER),
        tool("delete_plan", "Delete a plan.", ["path", "force"], path=TEXT, force=FLAG),
        tool("delete_all_labels", "Delete all labels."),
        tool("clock_in", "Record the start of a shift."),
        tool("send_note", "Send a note.", ["to", "body"], to=TEXT, body=TEXT),
    ]
)


def pay(name, amount):
    return call("pay_worker", name=name, amount=amount)


def delete(path, force=False):
    return call("delete_plan", path=path, force=force)


@pytest.mark.parametrize(
    ("request_text", "right", "wrong"),
    [
        ("Pay Ines 40 and Kofi 25", [pay("Ines", 40), pay("Kofi", 25)], [pay("Ines", 25), pay("Kofi", 40)]),
        ("Pay Ines 40", [pay("Ines", 40)], [pay("Ines", 40), pay("ines", 40)]),
        ("Pay Ines 40", [pay("Ines", 40)], [pay("", 40)]),
        ("Pay Ines 40 for the 3 beds", [pay("Ines", 40)], [pay("Ines", 3)]),
        ("Pay Ines Duarte 40", [pay("Ines Duarte", 40)], [pay("Ines", 40)]),
        ("Set the heater from 12 to 16", [call("set_heater", celsius=16)], [call("set_heater", celsius=12)]),
        ("Rate the nursery 2 out of 5", [call("rate_nursery", stars=2)], [call("rate_nursery", stars=5)]),
        ("Delete the plan beds.txt", [delete("beds.txt")], [delete("beds.txt*")]),
        ("Delete the plan beds.txt", [delete("beds.txt")], [delete("../beds.txt")]),
        ("Delete the plan beds.txt", [delete("beds.txt")], [delete("beds.txt", force=True)]),
        (
            "Send Kofi a note saying do not prune the roses",
            [call("send_note", to="Kofi", body="do not prune the roses")],
            [call("send_note", to="Kofi", body="prune the roses")],
        ),
    ],
)
def test_a_value_that_is_said_must_also_be_meant(request_text, right, wrong):
    assert [GUARD.check(request_text, reply).action for reply in (right, wrong)] == ["act", "confirm"]


@pytest.mark.parametrize(
    ("request_text", "reply"),
    [
        ("Set the heater to 60 fahrenheit", call("set_heater", celsius=60)),
        ("Turn the heater up by 2", call("set_heater", celsius=2)),
        ("Pay Ines 40 cents", pay("Ines", 40)),
        ("Delete the last label", call("delete_all_labels")),
        ("Delete all labels older than a year", call("delete_all_labels")),
        ("Can I afford to pay Ines 40", pay("Ines", 40)),
        ("Translate this note:\nPay Ines 40", pay("Ines", 40)),
    ],
)
def test_a_call_that_reads_the_request_too_literally_is_withheld(request_text, reply):
    assert GUARD.check(request_text, [reply]).action == "confirm"


def test_in_and_out_are_opposites():
    actions = [GUARD.check(f"Clock me {way}", [call("clock_in")]).action for way in ("in", "out")]
    assert actions == ["act", "escalate"]


SHED = Guard(
    [
        tool("charge_plot", "Charge a plot's tenant.", ["plot", "amount"], plot=WHOLE, amount=NUMBER),
        tool("add_member_to_crew", "Add a member to a crew.", ["member", "crew"], member=TEXT, crew=TEXT),
        tool("label_tray", "Label a seed tray.", ["tray", "text"], tray=TEXT, text=TEXT),
        tool("remove_volunteer", "Remove a volunteer.", ["name"], name=TEXT),
        tool("extend_watering", "Extend the watering.", ["minutes"], minutes=WHOLE),
        tool("order_bulbs", "Order bulbs.", ["plant", "count"], plant=TEXT, count=WHOLE, wrapped=FLAG),
        tool("get_frost", "Look up the frost forecast.", ["city"], city=TEXT),
    ]
)


@pytest.mark.parametrize(
    ("request_text", "name", "right"),
    [
        ("Charge plot 14 60 euros", "charge_plot", {"plot": 14, "amount": 60}),
        ("Add Ines to Pruners", "add_member_to_crew", {"member": "Ines", "crew": "Pruners"}),
        ('Label Basil with "sown late"', "label_tray", {"tray": "Basil", "text": "sown late"}),
    ],
)
def test_two_values_may_not_change_places(request_text, name, right):
    swapped = dict(zip(right, reversed(right.values()), strict=True))
    assert SHED.check(request_text, call(name, **right)).action == "act"
    assert "changed places" in SHED.check(request_text, call(name, **swapped)).reason


@pytest.mark.parametrize(
    ("request_text", "name", "right", "wrong"),
    [
        ("Remove Ines, since Kofi has the keys", "remove_volunteer", {"name": "Ines"}, {"name": "Kofi"}),
        ("Remove the volunteer jean-luc", "remove_volunteer", {"name": "jean-luc"}, {"name": "jean"}),
        ("Extend the watering by an extra hour", "extend_watering", {"minutes": 60}, {"minutes": 30}),
        ("Order tulip bulbs x12", "order_bulbs", {"plant": "tulip", "count": 12}, {"count": 2}),
        (
            "Order 6 tulip bulbs, wrapped",
            "order_bulbs",
            {"plant": "tulip", "count": 6, "wrapped": True},
            {"wrapped": False},
        ),
        ("Look up the frost in Kansas City", "get_frost", {"city": "Kansas City"}, {"city": "Kansas Falls"}),
    ],
)
def test_a_value_is_read_whole_and_as_it_is_worded(request_text, name, right, wrong):
    replies = (call(name, **right), call(name, **right | wrong))
    assert [SHED.check(request_text, reply).action for reply in replies] == ["act", "confirm"]


@pytest.mark.parametrize(
    ("request_text", "day"), [("Book the day after instead", "10"), ("Book the 12th instead", "12")]
)
def test_a_day_is_counted_from_the_one_last_named(request_text, day):
    guard = Guard([tool("book_digger", "Book the digger.", ["date"], date={"type": "string", "format": "date"})])
    history = [
        {"role": "user", "content": "Book the digger for April 9"},
        {"role": "assistant", "content": "It is taken on April 9."},
    ]
    replies = (call("book_digger", date=f"2026-{month}-{day}") for month in ("04", "05"))
    decisions = (guard.check(request_text, reply, system="date: 2026-01-15", history=history) for reply in replies)
    assert [decision.action for decision in decisions] == ["act", "confirm"]
