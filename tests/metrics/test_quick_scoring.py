"""The scorer's short cuts must find just what the plain comparison, search and validation find."""

import copy
import dataclasses
import itertools
import pickle
import random

import pytest

from toolcall_metrics import Call, GoldCall, Prediction, Task, Tool, compiled_gold, pairing, score, scoring
from toolcall_metrics.arguments import ABSENT, Comparison
from toolcall_metrics.json_values import dump_json
from toolcall_metrics.normalise import same_text, text_key
from toolcall_metrics.schemas import schema_of
from toolcall_metrics.violations import member_path

KEYS = ["a", "b", "c", "d"]
TEXTS = ["kale", "The Kale.", "living_room", "Living Room", "hall", "07:30", "7:30 am", "2026-01-15", "2", "", "é"]
NUMBERS = [0, 1, 2, 2.0, 2.5, -1]
ODD = [None, True, False, [], {}, (1,), 10**30, "\ud800"]


def some_schema(dice, depth=2):
    kind = dice.choice(["string", "string", "integer", "number", "boolean", *["array", "object"] * bool(depth)])
    schema = {"type": kind}
    if kind == "object" and dice.random() < 0.8:
        schema |= some_object(dice, depth - 1)
    elif kind == "array" and dice.random() < 0.8:
        schema["items"] = some_schema(dice, depth - 1)
    extras = [
        {"enum": dice.sample(TEXTS if kind == "string" else NUMBERS, 3)},
        {"default": default if "ud800" not in ascii(default := some_value(dice, schema)) else None},
        *({"minimum": 1}, {"maxLength": 4}, {"format": "date"}, {"maxItems": 1}, {"type": [kind, "null"]}),
        {"additionalProperties": dice.choice([True, False, {"type": "string"}])},
    ]
    for extra in extras:
        if dice.random() < (0.25 if extra.keys() & {"enum", "default"} else 0.05):
            schema |= extra
    return schema


def some_object(dice, depth):
    keys = dice.sample(KEYS, dice.randint(0, 3))
    return {
        "type": "object",
        "properties": {key: some_schema(dice, depth) for key in keys},
        "required": [key for key in KEYS if dice.random() < (0.5 if key in keys else 0.02)],
    }


def some_value(dice, schema):
    kind = schema.get("type")
    if dice.random() < 0.05:
        return dice.choice([*TEXTS, *NUMBERS, *ODD])
    if kind == "object":
        members = schema.get("properties", {"a": {}})
        return {key: some_value(dice, inner) for key, inner in members.items() if dice.random() < 0.85}
    if kind == "array":
        return [some_value(dice, schema.get("items", {})) for _ in range(dice.randint(0, 3))]
    return dice.choice(schema.get("enum") or {"string": TEXTS, "boolean": [True, False]}.get(str(kind), NUMBERS))


def places(value, path=""):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        inner = f"{path}[{key}]" if isinstance(key, int) else f"{path}.{key}".lstrip(".")
        yield value, key, inner
        yield from places(value[key], inner)


def some_arguments(dice, tool):
    while not isinstance(arguments := some_value(dice, tool.parameters), dict):
        pass
    return copy.deepcopy(arguments)


def some_gold(dice, tool):
    arguments = some_arguments(dice, tool)
    others = {path: holder[key] for holder, key, path in places(some_arguments(dice, tool))}
    accept = {path: dice.sample([value, None, "hall"], 2) for path, value in others.items() if dice.random() < 0.2}
    return GoldCall(tool.name, arguments, accept, tuple(path for *_, path in places(arguments) if dice.random() < 0.1))


def some_answer(dice, gold, tool):
    arguments = copy.deepcopy(gold.arguments) if dice.random() < 0.8 else some_arguments(dice, tool)
    for _ in range(dice.choice([0, 0, 1, 1, 2])):
        holder, key, path = dice.choice([*places(arguments), (arguments, dice.choice(KEYS), "")])
        if path and dice.random() < 0.25:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(dice.choice(gold.accept.get(path) or [*TEXTS, *NUMBERS, *ODD]))
    return Call(gold.name, arguments)


def some_cases(seed, count):
    dice = random.Random(seed)
    for _ in range(count):
        tools = tuple(Tool(name, "", some_object(dice, 2)) for name in "fg")
        called = dice.choices(tools, [4, 1], k=dice.choice([1, 1, 2, 2, 3, 5]))
        task = Task("t", "", tools, tuple(some_gold(dice, tool) for tool in called))
        for _ in range(6):
            calls = [some_answer(dice, gold, tool) for gold, tool in zip(task.gold, called, strict=True)]
            yield task, Prediction(calls=tuple(dice.sample(calls, len(calls))))


def sibling_cases(seed, count):
    """Calls of one tool that differ in a value or two, as parallel calls do, with at most one answer changed."""
    dice = random.Random(seed)
    for _ in range(count):
        tool = Tool("f", "", some_object(dice, 1))
        gold = [some_gold(dice, tool)]
        for _ in range(dice.choice([1, 1, 2, 3])):
            other = some_gold(dice, tool)
            kept = gold[0].arguments.items()
            arguments = {key: dice.choice([value, other.arguments.get(key, value)]) for key, value in kept}
            gold.append(dataclasses.replace(other, arguments=arguments))
        task = Task("t", "", (tool,), tuple(gold))
        for _ in range(6):
            first, *others = dice.sample(gold, len(gold))
            calls = (some_answer(dice, first, tool), *(Call("f", copy.deepcopy(call.arguments)) for call in others))
            yield task, Prediction(calls=calls)


def each_member(self, expected, got, node, path, verbatim):
    for key in (*expected, *sorted(got.keys() - expected.keys())):
        self.member(key, expected.get(key, ABSENT), got.get(key, ABSENT), node, member_path(path, key), verbatim)


def each_item(self, expected, got, node, path, verbatim):
    for index, (wanted, given) in enumerate(itertools.zip_longest(expected, got, fillvalue=ABSENT)):
        compare = self.lone_item if wanted is ABSENT or given is ABSENT else self.value
        compare(wanted, given, node.item(index), f"{path}[{index}]", verbatim)


def compare_plainly(gold, arguments, root):
    comparison = Comparison(gold)
    comparison.members(gold.arguments, arguments, root, "", False)
    return comparison


@pytest.mark.parametrize("uses", [1, 1000], ids=["compiled", "first sight"])
@pytest.mark.parametrize("make", [some_cases, sibling_cases])
def test_the_short_cuts_change_no_verdict(monkeypatch, make, uses):
    cases = list(make(seed=uses, count=400))
    monkeypatch.setattr(compiled_gold, "USES_BEFORE_COMPILING", uses)
    quick = [score(*case) for case in cases]
    assert {"correct", "wrong_arguments"} <= {verdict.outcome for verdict in quick}

    for module in (scoring, pairing):
        monkeypatch.setattr(module, "compare_arguments", compare_plainly)
    monkeypatch.setattr(Comparison, "members", each_member)
    monkeypatch.setattr(Comparison, "items", each_item)
    monkeypatch.setattr(scoring, "_one_call", lambda *_: None)
    monkeypatch.setattr(pairing, "are_apart", lambda *_: False)
    monkeypatch.setattr(pairing, "_evident", lambda _: None)
    for (task, prediction), verdict in zip(cases, quick, strict=True):
        task = dataclasses.replace(task, gold=copy.deepcopy(task.gold))
        for tool in task.tools:
            schema_of(tool).plain = schema_of(tool).closed_validator = None
        assert repr(verdict) == repr(score(task, prediction)), (task, prediction)


def test_texts_are_the_same_just_when_their_keys_are():
    texts = [*TEXTS, "KALE", "a kale ", "kalé", "kale\u0301", "Straße", "STRASSE", "\u212a", "k", ".", "the", "the 2"]
    for a, b in itertools.product(texts, repeat=2):
        assert same_text(a, b) == (text_key(a) == text_key(b)), (a, b)


def test_a_verdict_and_its_parts_are_dataclasses():
    verdict = score(Task("t", "", (Tool("f"),), (GoldCall("f"),)), [Call("f", {"a": 1})])
    plain = dataclasses.asdict(verdict)
    assert plain["violations"] == ({"kind": "unknown_argument", "path": "a", "tool": "f", "call": 0},)
    assert plain["fields"][0]["error"] == "invented"
    assert dataclasses.replace(verdict, outcome="correct").right
    assert pickle.loads(pickle.dumps(verdict)) == copy.deepcopy(verdict) == verdict


def test_what_is_compiled_is_no_part_of_the_gold():
    gold = GoldCall("f", {"a": 1})
    before = dump_json(gold), dataclasses.asdict(gold), pickle.dumps(gold)
    task = Task("t", "", (Tool("f"),), (gold,))
    assert all(score(task, [Call("f", {"a": 1})]).exact for _ in range(20))
    assert (dump_json(gold), dataclasses.asdict(gold), pickle.dumps(gold)) == before
