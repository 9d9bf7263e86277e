from hypothesis import given
from hypothesis import strategies as st

from toolcall_metrics import Call, GoldCall, Prediction, Task, Tool, score
from toolcall_metrics.json_values import dump_json, parse_json
from toolcall_metrics.records import OUTCOMES

PROPERTIES = {
    "text": {"type": "string"},
    "count": {"type": "integer", "minimum": 0, "default": 1},
    "room": {"enum": ["living_room", "hall"]},
    "tags": {"type": "array", "items": {"type": "string"}},
    "window": {"type": "object", "properties": {"start": {"type": "integer"}, "end": {"type": "integer"}}},
}
TOOLS = tuple(Tool(name, "", {"type": "object", "properties": PROPERTIES, "required": ["text"]}) for name in "ab")

words = st.sampled_from(["kale", "The kale.", "leek", "07:30", "7:30 am", ""])
small = st.integers(0, 2)
valid = st.fixed_dictionaries(
    {"text": words},
    optional={
        "count": small,
        "room": st.sampled_from(["living_room", "hall"]),
        "tags": st.lists(words, max_size=2),
        "window": st.fixed_dictionaries({}, optional={"start": small, "end": small}),
    },
)
texts = st.text(st.characters(exclude_categories=()), max_size=8)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | texts | words
keys = st.sampled_from([*PROPERTIES, "start", "name", "arguments", "calls"]) | texts
anything = st.recursive(scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3))
names = st.sampled_from("aab")
golds = st.lists(st.builds(GoldCall, names, valid), max_size=5)
nearly_valid = valid | st.builds(dict.__or__, valid, st.dictionaries(keys, anything, max_size=1))


@st.composite
def attempts(draw):
    """A gold answer, and calls of the same tools."""
    gold = draw(golds)
    return gold, [Call(call.name, draw(st.just(call.arguments) | nearly_valid)) for call in gold]


def judge(gold, calls):
    return score(Task("t", "q", TOOLS, tuple(gold)), Prediction(calls=tuple(calls)))


def findings(verdict):
    fields = sorted((field.tool, field.path, str(field.error)) for field in verdict.fields)
    violations = sorted((violation.kind, violation.path) for violation in verdict.violations)
    return verdict.outcome, verdict.tool_correct, verdict.exact, verdict.equivalent, fields, violations


def backwards(value):
    return {key: backwards(value[key]) for key in reversed(value)} if isinstance(value, dict) else value


@given(attempts(), st.randoms(use_true_random=False))
def test_order_of_calls_and_keys_never_matters(attempt, random):
    gold, calls = attempt
    other_gold = [GoldCall(call.name, backwards(call.arguments)) for call in random.sample(gold, len(gold))]
    other_calls = [Call(call.name, backwards(call.arguments)) for call in random.sample(calls, len(calls))]
    assert findings(judge(other_gold, other_calls)) == findings(judge(gold, calls))


@given(attempts())
def test_exact_implies_equivalent_which_implies_the_right_tool(attempt):
    verdict = judge(*attempt)
    assert verdict.exact <= verdict.equivalent <= verdict.tool_correct


@given(golds)
def test_the_gold_scores_as_correct(gold):
    verdict = judge(gold, [Call(call.name, call.arguments) for call in reversed(gold)])
    assert (verdict.right, verdict.exact, verdict.violations) == (True, True, ())
    assert not any(field.error for field in verdict.fields)


@given(golds, anything, anything)
def test_any_json_value_gets_a_verdict_that_can_be_stored(gold, name, value):
    task = Task("t", "q", TOOLS, tuple(gold))
    for prediction in (
        {"calls": [{"name": call.name, "arguments": value} for call in gold]},
        {"calls": [{"name": name, "arguments": value}, value]},
        {"response": [value]},
    ):
        assert parse_json(dump_json(score(task, prediction)))["outcome"] in OUTCOMES


def test_arguments_nested_past_all_reason_are_malformed():
    value = []
    for _ in range(5000):
        value = [value]
    assert judge([GoldCall("a", {"text": "x"})], [Call("a", {"text": value})]).outcome == "malformed"
