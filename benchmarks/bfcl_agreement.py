"""How often our gate plus `equivalent` agrees with BFCL's own checker, on right and on spoiled answers.

    pip install --no-deps --target bfcl bfcl-eval==2026.3.23
    python benchmarks/bfcl_agreement.py bfcl

The answers are made from BFCL's files, not from our import of them, so a fault in the importer shows as disagreement.
"""

from __future__ import annotations

import argparse
import copy
import importlib
import json
import random
import re
import sys
import types
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from toolcall_eval.bfcl import import_bfcl
from toolcall_eval.files import read_document
from toolcall_metrics import Call, Prediction, Task, Verdict
from toolcall_metrics.intervals import Rate, rate
from toolcall_metrics.scoring import score

CATEGORIES = ("simple_python", "multiple", "parallel", "parallel_multiple")
TARGET = 0.99

Calls = list[Call]
Change = Callable[[Calls, random.Random], Calls | None]


@dataclass(frozen=True)
class Case:
    """One answer to one entry, with what each of the two checkers needs."""

    kind: str
    category: str
    task: Task
    calls: tuple[Call, ...]
    functions: list[dict[str, Any]]
    possible_answer: list[dict[str, Any]]
    model_output: list[dict[str, Any]]
    """The calls in BFCL's form."""


@dataclass(frozen=True)
class Agreement:
    rates: dict[str, Rate]
    disagreements: dict[str, list[str]]


def load_checker(folder: Path) -> Callable[[Case], dict[str, Any]]:
    """BFCL's `ast_checker`, from the folder in which bfcl-eval is installed. Its result has `valid`."""
    # The checker imports every provider's SDK through its model registry, only to ask if dots in names are replaced.
    registry = types.ModuleType("bfcl_eval.constants.model_config")
    vars(registry)["MODEL_CONFIG_MAPPING"] = {"model": types.SimpleNamespace(underscore_to_dot=False)}
    sys.modules[registry.__name__] = registry
    sys.path.append(str(folder))
    check = importlib.import_module("bfcl_eval.eval_checker.ast_eval.ast_checker").ast_checker
    python = importlib.import_module("bfcl_eval.constants.enums").Language.PYTHON
    return lambda case: check(case.functions, case.model_output, case.possible_answer, python, case.category, "model")


def load_cases(
    folder: Path, categories: Sequence[str] = CATEGORIES, changes: dict[str, Change] | None = None, seed: int = 0
) -> list[Case]:
    """For each entry, two right answers, and one answer for each of `changes` (by default `CHANGES`) that applies."""
    data = folder / "bfcl_eval" / "data"
    tasks = {task.id: task for task in import_bfcl(data, categories).tasks}
    cases = []
    for category in categories:
        (path,) = data.glob(f"BFCL_v?_{category}.json")
        answers = {row["id"]: row["ground_truth"] for row in read_document(data / "possible_answer" / path.name)}
        for entry in read_document(path):
            answer, dice = answers[entry["id"]], random.Random(f"{seed} {entry['id']}")
            for kind, calls in _answers(answer, CHANGES if changes is None else changes, dice):
                output = [{call.name: call.arguments} for call in calls]
                cases.append(Case(kind, category, tasks[entry["id"]], tuple(calls), entry["function"], answer, output))
    return cases


def _answers(
    answer: list[dict[str, Any]], changes: dict[str, Change], dice: random.Random
) -> Iterator[tuple[str, Calls]]:
    first = _chosen_calls(answer, lambda options: next((option for option in options if option != ""), ""))
    yield "right: first listed values", first
    yield "right: random listed values", _chosen_calls(answer, dice.choice)
    for kind, change in changes.items():
        if (changed := change(copy.deepcopy(first), dice)) is not None:
            yield kind, changed


def _chosen_calls(answer: list[dict[str, Any]], choose: Callable[[list[Any]], Any]) -> Calls:
    def chosen(value: Any) -> Any:
        if isinstance(value, list):
            return [chosen(item) for item in value]
        if not isinstance(value, dict):
            return value
        picks = {key: choose(listed or [""]) if isinstance(listed, list) else listed for key, listed in value.items()}
        return {key: chosen(pick) for key, pick in picks.items() if pick != ""}

    return [Call(name, chosen(arguments)) for call in answer for name, arguments in call.items()]


def _slots(holder: Any) -> Iterator[tuple[Any, Any]]:
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], (dict, list)):
            yield from _slots(holder[key])


def _one_value(fits: Callable[[Any], object], change: Callable[[Any], Any]) -> Change:
    """Changes one value, at any depth, among those that fit."""

    def apply(calls: Calls, dice: random.Random) -> Calls | None:
        slots = [(holder, key) for call in calls for holder, key in _slots(call.arguments) if fits(holder[key])]
        if not slots:
            return None
        holder, key = dice.choice(slots)
        holder[key] = change(holder[key])
        return calls

    return apply


def _drop_argument(calls: Calls, dice: random.Random) -> Calls | None:
    arguments = dice.choice(calls).arguments
    if not arguments:
        return None
    del arguments[dice.choice(list(arguments))]
    return calls


def _add_argument(calls: Calls, dice: random.Random) -> Calls:
    dice.choice(calls).arguments["undeclared"] = 1
    return calls


def _swap_arguments(calls: Calls, dice: random.Random) -> Calls | None:
    arguments = dice.choice(calls).arguments
    if len(arguments) < 2:
        return None
    a, b = dice.sample(list(arguments), 2)
    arguments[a], arguments[b] = arguments[b], arguments[a]
    return calls


def _rename(calls: Calls, dice: random.Random) -> Calls:
    dice.choice(calls).name += "_v2"
    return calls


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def _has(pattern: str) -> Callable[[Any], object]:
    return lambda value: isinstance(value, str) and re.search(pattern, value)


CHANGES: dict[str, Change] = {
    "right: calls reversed": lambda calls, dice: calls[::-1] if len(calls) > 1 else None,
    "right: a text in upper case": _one_value(_has("[a-z]"), str.upper),
    "spoiled: another name": _rename,
    "spoiled: a call left out": lambda calls, dice: calls[:-1],
    "spoiled: a call repeated": lambda calls, dice: [*calls, calls[0]],
    "spoiled: an argument left out": _drop_argument,
    "spoiled: an undeclared argument": _add_argument,
    "spoiled: two arguments swapped": _swap_arguments,
    "spoiled: a number changed": _one_value(_is_number, lambda number: number + 1),
    "spoiled: a sign flipped": _one_value(lambda value: _is_number(value) and value, lambda number: -number),
    "spoiled: a text changed": _one_value(_has(""), lambda text: text + " x"),
    "spoiled: a boolean flipped": _one_value(lambda value: isinstance(value, bool), lambda value: not value),
    "spoiled: an item left out": _one_value(lambda value: isinstance(value, list) and value, lambda items: items[:-1]),
}
"""Changes on which the two checkers are meant to agree."""

RULE_PROBES: dict[str, Change] = {
    "probe: a number as text": _one_value(_is_number, str),
    "probe: 4.0 for 4": _one_value(lambda value: type(value) is int, float),
    "probe: a leading article": _one_value(_has("^[A-Za-z]"), lambda text: "the " + text),
    "probe: inner punctuation removed": _one_value(_has(r"\w[-.,/]\w"), lambda text: re.sub("[-.,/]", "", text)),
    "probe: inner spaces removed": _one_value(_has(r"\w \w"), lambda text: text.replace(" ", "")),
}
"""Changes aimed at the rules in which the two differ on purpose."""


def explain(case: Case, verdict: Verdict, result: dict[str, Any]) -> str:
    """The kind of a disagreement: which side accepts, and the other side's reason."""
    if result["valid"]:
        errors = sorted({f"{field.error} in {field.kind}" for field in verdict.fields if field.error})
        return f"only BFCL accepts; ours says {', '.join(errors) or verdict.outcome}"
    attempts = [attempt for error in result["error"] if isinstance(error, dict) for attempt in error.values()]
    reasons = [attempt["sub_error_type"] for attempt in attempts] or [result["error_type"]]
    reason = next((reason for reason in reasons if "wrong_func_name" not in reason), reasons[0])
    return f"only ours accepts; BFCL says {reason.removeprefix('simple_function_checker:')}"


def compare(cases: Sequence[Case], check: Callable[[Case], dict[str, Any]]) -> Agreement:
    """The rate of agreement in each group of cases, and the entries behind each kind of disagreement."""
    groups: dict[str, list[tuple[bool, str]]] = defaultdict(list)
    disagreements: dict[str, list[str]] = defaultdict(list)
    for case in cases:
        verdict, result = score(case.task, Prediction(calls=case.calls)), check(case)
        same = (verdict.tool_correct and verdict.equivalent) == result["valid"]
        for group in ("all", case.category, case.kind, "BFCL accepts" if result["valid"] else "BFCL rejects"):
            groups[group].append((same, case.task.id))
        if not same:
            disagreements[f"{case.kind}: {explain(case, verdict, result)}"].append(case.task.id)
    agreement = {group: rate(*zip(*groups[group], strict=True)) for group in sorted(groups)}
    return Agreement(agreement, dict(sorted(disagreements.items())))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="the folder in which bfcl-eval is installed")
    parser.add_argument("--category", action="append", help=f"default: {', '.join(CATEGORIES)}")
    parser.add_argument("--probes", action="store_true", help="aim at the rules that differ on purpose")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not (options.folder / "bfcl_eval" / "data").is_dir():
        parser.error(f"run `pip install --no-deps --target {options.folder} bfcl-eval` first")
    changes = RULE_PROBES if options.probes else CHANGES
    cases = load_cases(options.folder, options.category or CATEGORIES, changes, options.seed)
    found = compare(
        [case for case in cases if case.kind in changes or not options.probes], load_checker(options.folder)
    )
    if options.json:
        print(json.dumps(asdict(found), indent=2))
    else:
        for group, agreed in found.rates.items():
            print(f"{group:<36}{agreed}")
        for kind, ids in found.disagreements.items():
            print(f"{len(ids):>5}  {kind} ({', '.join(ids[:3])})")
    overall = found.rates["all"]
    return 0 if options.probes or overall.count >= TARGET * overall.n else 1


if __name__ == "__main__":
    sys.exit(main())
