"""The baseline, and Python functions as models."""

import dataclasses
import functools
import sys
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toolcall_eval import ModelOptions, ModelUnusable, load_model
from toolcall_eval.models import TakesHistory, Turn, baseline
from toolcall_metrics import DEFAULT_SYSTEM, Call, InputError, Prediction, Tool


def tool(name, description, required, **properties):
    return Tool(name, description, {"type": "object", "properties": properties, "required": required}, harm="low")


TEXT = {"type": "string"}
BED = {"type": "string", "enum": ["east", "west", "north_slope"]}
GREENHOUSE = (
    tool("water_bed", "Water one bed.", ["bed", "litres"], bed=BED, litres={"type": "number", "maximum": 50}),
    tool("openVent", "Open the roof vent.", [], minutes={"type": "integer"}, silent={"type": "boolean"}),
    tool("order_seeds", "Order seeds of a plant.", ["plant"], plant=TEXT, email=TEXT),
    tool(
        "plan_harvest",
        "Plan a harvest.",
        ["beds", "day"],
        beds={"type": "array", "items": BED},
        day={"type": "string", "format": "date"},
        start={"type": "string", "pattern": r"^\d\d:\d\d$"},
    ),
)


def ask(model, request="Water it", tools=GREENHOUSE, system=DEFAULT_SYSTEM):
    return load_model(model).open(tools, system).ask(request)


@pytest.mark.parametrize(
    ("request_text", "calls"),
    [
        ("Water the east bed with 4.5 litres", [("water_bed", {"bed": "east", "litres": 4.5})]),
        ("north slope needs watering, twenty-five litres", [("water_bed", {"bed": "north_slope", "litres": 25})]),
        ("Open the vent for 2 hours, not silent", [("openVent", {"minutes": 120, "silent": False})]),
        ("Order sweet basil seeds, a@b.example", [("order_seeds", {"plant": "sweet basil", "email": "a@b.example"})]),
        (
            "Plan to harvest east and west tomorrow at 3pm",
            [("plan_harvest", {"beds": ["east", "west"], "day": "2026-01-16", "start": "15:00"})],
        ),
        (
            "Open the vent and then water the west bed with 3 litres",
            [("openVent", {}), ("water_bed", {"bed": "west", "litres": 3})],
        ),
        ("Who painted the Night Watch?", []),
        ("Don’t open the vent", []),
        ("Water the east bed", []),
        ("Water the east bed with 900 litres", []),
    ],
)
def test_the_baseline_works_on_tools_that_are_not_in_the_dataset(request_text, calls):
    assert ask("baseline", request_text).calls == tuple(Call(*call) for call in calls)


def test_the_baseline_takes_the_date_from_the_system_text():
    assert ask("baseline", "harvest east on Monday", system="2031-03-05").calls[0].arguments["day"] == "2031-03-10"
    assert ask("baseline", "harvest east on Monday", system="").calls == ()


def test_the_baseline_is_less_sure_beside_a_similar_tool():
    twin = dataclasses.replace(GREENHOUSE[1], name="open_side_vent")
    assert (
        ask("baseline", "open the vent", (*GREENHOUSE, twin)).confidence < ask("baseline", "open the vent").confidence
    )


def test_the_baseline_stops_once_its_calls_are_made():
    conversation = load_model("baseline").open(GREENHOUSE, DEFAULT_SYSTEM)
    assert conversation.ask("Open the vent").calls
    assert conversation.tell([{"ok": True}]).calls == ()


def test_the_baselines_identity_follows_its_source(tmp_path, monkeypatch):
    (tmp_path / "lexical").mkdir()
    (tmp_path / "baseline.py").write_text("")
    monkeypatch.setattr(baseline, "__file__", str(tmp_path / "baseline.py"))
    monkeypatch.setattr(baseline, "_source_hash", baseline._source_hash.__wrapped__)
    before = load_model("baseline").identity()
    (tmp_path / "lexical" / "words.py").write_text("changed = True")
    assert load_model("baseline").identity() != before


PIECES = [
    "water",
    "harvest",
    "order",
    "vent",
    "east",
    "31 feb",
    "at 99",
    "ſix",
    "frıday",
    "aprİl 3",
    "²",
    "9" * 400,
    "'",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=8).map(" ".join))
def test_the_baseline_answers_any_text(text):
    loop = Tool("order_tree", "", {"type": "object", "properties": {"child": {"$ref": "#"}, "any": {"type": "array"}}})
    assert 0 <= ask("baseline", text, (*GREENHOUSE, loop)).confidence <= 1


CALL = {"name": "openVent", "arguments": {}}


@pytest.mark.parametrize(
    "reply",
    [
        [CALL],
        CALL,
        [Call("openVent")],
        {"calls": [CALL], "confidence": 0.5},
        Prediction(calls=(Call("openVent"),)),
        '<tool_call>{"name": "openVent", "arguments": {}}</tool_call>',
        {"choices": [{"message": {"tool_calls": [{"function": {"name": "openVent", "arguments": "{}"}}]}}]},
    ],
)
def test_a_function_may_return_calls_text_or_a_providers_reply(reply):
    assert ask(lambda query, tools: reply).calls == (Call("openVent", {}),)


@pytest.mark.parametrize("reply", [None, [], "I can't."])
def test_a_function_may_decline(reply):
    prediction = ask(lambda query, tools: reply)
    assert (prediction.calls, prediction.error, prediction.malformed) == ((), None, None)


def test_a_function_may_be_async():
    async def model(query, tools):
        return [CALL]

    assert ask(model).calls == (Call("openVent", {}),)


def test_a_function_gets_its_own_copy_of_the_tools_without_harm():
    def meddle(query, tools, system):
        assert (query, system, tools) == ("Water it", DEFAULT_SYSTEM, [tool.for_model() for tool in GREENHOUSE])
        tools[0]["parameters"].clear()

    assert ask(meddle).error is None
    assert GREENHOUSE[0].parameters


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda query, tools: 1 / 0, "ZeroDivisionError"),
        (lambda query, tools: sys.exit(3), "SystemExit"),
        (lambda query, tools: {"calls": [], "confidence": 7}, "confidence"),
    ],
)
def test_a_functions_failure_is_that_tasks_error(function, cause):
    assert cause in ask(function).error


def test_a_function_that_hangs_times_out():
    release = threading.Event()
    assert "timeout" in ask(load_model(lambda query, tools: release.wait(), ModelOptions(timeout=0.01))).error
    release.set()


def test_a_function_sees_results_only_if_it_takes_history():
    seen = []
    model = load_model(lambda query, tools, history: seen.append(history) or [CALL])
    conversation = model.open(GREENHOUSE, "")
    conversation.ask("q")
    conversation.tell(["done"])
    model.continue_from(GREENHOUSE, "", "q", [Turn((Call("openVent"),), ("done",))])
    assert seen == [[], *[[{"calls": [CALL], "results": ["done"]}]] * 2]

    blind = load_model(lambda query, tools: [CALL])
    conversation = blind.open(GREENHOUSE, "")
    assert conversation.ask("q").calls and not conversation.tell(["done"]).calls
    assert not isinstance(blind, TakesHistory)


def test_only_a_function_that_says_so_is_deterministic_and_its_bound_values_count():
    def model(query, tools, size):
        return []

    small, large = functools.partial(model, size=1), functools.partial(model, size=2)
    assert not load_model(small).deterministic
    small.deterministic = large.deterministic = True
    assert load_model(small).deterministic
    assert load_model(small).identity() != load_model(large).identity()


@pytest.fixture
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "gardener.py").write_text(f"def answer(query, tools): return [{CALL}]\ndef odd(query): ...\nn = 1")
    (tmp_path / "wilted.py").write_text("import no_such_package_here")
    yield tmp_path
    sys.modules.pop("gardener", None)


@pytest.mark.parametrize("spec", ["python:gardener:answer", "python:gardener.py:answer"])
def test_a_module_is_found_in_the_working_folder_and_editing_it_changes_the_identity(working_folder, spec):
    assert ask(spec).calls
    before = load_model(spec).identity()
    with (working_folder / "gardener.py").open("a") as file:
        file.write("\nn = 2")
    assert load_model(spec).identity() != before


@pytest.mark.parametrize(
    ("spec", "error", "cause"),
    [
        ("python:gardener", InputError, "MODULE:FUNCTION"),
        ("python:nobody:answer", InputError, "no module 'nobody'"),
        ("python:gardener:nothing", InputError, "no 'nothing'"),
        ("python:gardener:n", InputError, "must be a function"),
        ("python:gardener:odd", InputError, r"must take \(query, tools\)"),
        ("python:wilted:answer", ModelUnusable, "no_such_package_here"),
        ("baseline:2", InputError, "no variants"),
        ("openai", InputError, "openai:NAME"),
    ],
)
def test_a_model_that_cannot_be_loaded_says_why(working_folder, spec, error, cause):
    with pytest.raises(error, match=cause):
        load_model(spec)
