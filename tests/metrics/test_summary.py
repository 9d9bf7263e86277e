import pytest
from scipy import stats

from toolcall_metrics import Call, GoldCall, Prediction, Task, Tool, scored, summarise
from toolcall_metrics.intervals import paired_difference, rate

TOOLS = (Tool("t", "", {"type": "object", "properties": {"a": {"type": "integer"}, "b": {"type": "string"}}}),)
TASKS = [
    Task("one", "q", TOOLS, (GoldCall("t", {"a": 1, "b": "x"}),)),
    Task("two", "q", TOOLS, (GoldCall("t", {"a": 2}),)),
    Task("none", "q", TOOLS, ()),
]


def summary_of(*predictions):
    predictions = predictions * 3 if len(predictions) == 1 else predictions
    return summarise(map(scored, TASKS, predictions)).to_json()


def test_a_silent_model_is_exposed_by_call_accuracy():
    summary = summary_of(Prediction())
    assert (summary["accuracy"], summary["call_accuracy"], summary["no_call_accuracy"]) == (1 / 3, 0, 1)
    assert summary["violation_rate"] is summary["field_accuracy_micro"] is summary["exact_argument_accuracy"] is None


@pytest.mark.parametrize("prediction", [Prediction(malformed="cut off"), Prediction(calls=(Call("t", '{"a": '),))])
def test_a_model_that_is_always_malformed_earns_nothing(prediction):
    summary = summary_of(prediction)
    assert (summary["accuracy"], summary["no_call_accuracy"], summary["violation_rate"]) == (0, 0, 1)
    assert not summary["field_accuracy_micro"]


def test_a_model_that_is_always_down_has_no_score():
    summary = summary_of(Prediction(error="timeout"))
    assert (summary["n"], summary["errors"], summary["accuracy"], summary["ece"]) == (0, 3, None, None)


def test_the_figures_of_a_small_run():
    summary = summary_of(
        Prediction(calls=(Call("t", {"a": 1, "b": "y"}),), confidence=0.9),
        Prediction(calls=(Call("t", {"a": 2}),), confidence=0.7),
        Prediction(calls=(Call("u", {}), Call("t", {})), suppressed_calls=(Call("t"),)),
    )
    expected = {
        "accuracy": 1 / 3,
        "tool_accuracy": 2 / 3,
        "exact_argument_accuracy": 1 / 2,
        "field_accuracy_micro": 2 / 3,
        "field_accuracy_macro": 1 / 2,
        "violation_rate": 1 / 4,
        "ece": (0.1 + 0.3) / 2,
        "ece_call": (0.9 + 0.3) / 2,
        "no_confidence": 1,
        "suppressed_calls": 1,
    }
    assert {key: summary[key] for key in expected} == pytest.approx(expected)


@pytest.mark.parametrize(("count", "n"), [(0, 10), (3, 10), (10, 10), (81, 263)])
def test_independent_rows_get_the_wilson_interval(count, n):
    found = rate([True] * count + [False] * (n - count))
    assert (found.low, found.high) == pytest.approx(tuple(stats.binomtest(count, n).proportion_ci(method="wilson")))


def test_rows_that_share_an_intent_add_no_false_certainty():
    intents = [intent for intent in range(20) for _ in range(8)]
    found, alone = rate([intent < 10 for intent in intents], intents), rate([True, False] * 10)
    assert (found.low, found.high) == pytest.approx((alone.low, alone.high), abs=0.06)
    assert rate([True] * 160, intents).low == rate([True] * 20).low


def test_a_paired_difference_has_mcnemars_exact_p():
    found = paired_difference([False] * 12 + [True] * 8, [True] * 12 + [False] * 3 + [True] * 5)
    assert (found.gained, found.lost, found.value, found.conclusive) == (12, 3, 9 / 20, True)
    assert found.p_value == pytest.approx(stats.binomtest(3, 15).pvalue)
    assert not paired_difference([True, False], [True, True]).conclusive
