"""Scoring in memory: our scorer, with all its findings, against BFCL's checker, which stops at the first error.

pip install --no-deps --target bfcl bfcl-eval==2026.3.23
python benchmarks/scoring_rate.py bfcl
"""

import random
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from bfcl_agreement import Case, load_cases, load_checker
from timing import show

from toolcall_metrics import Prediction, Task, score
from toolcall_metrics.normalise import gold_moment

ROUNDS = 15
BATCH = 500


def compare(label: str, cases: list[Case], check: Callable[[Case], object]) -> bool:
    totals = [0.0] * 4
    # Short batches taken in turn meet the same machine. Each one's first rounds compile the schemas and the gold.
    for start in range(0, len(cases), BATCH):
        batch = cases[start : start + BATCH]
        pairs, singles = [(case.task, Prediction(calls=case.calls)) for case in batch], [(case,) for case in batch]
        rounds = [(seconds(check, singles), seconds(score, pairs), first_sight(pairs)) for _ in range(ROUNDS)]
        best = [*map(min, zip(*rounds, strict=True)), first_sight(with_new_tools(pairs))]
        totals = [total + part for total, part in zip(totals, best, strict=True)]
    theirs, repeated, first, with_schemas = (len(cases) / total for total in totals)
    print(f"{len(cases)} {label}, a second: BFCL {theirs:,.0f}, first sight {first:,.0f}, repeated {repeated:,.0f}")
    print(f"With new tools for each answer, whose schemas must be compiled: {with_schemas / theirs:.3f}")
    met = show("A gold's first answer, our rate / BFCL's", first / theirs, at_least=1)
    return met & show("A compiled gold, our rate / BFCL's", repeated / theirs, at_least=1)


def first_sight(pairs: list[tuple[Task, Prediction]]) -> float:
    gold_moment.cache_clear()
    return seconds(score, [(replace(task, gold=tuple(map(replace, task.gold))), answer) for task, answer in pairs])


def with_new_tools(pairs: list[tuple[Task, Prediction]]) -> list[tuple[Task, Prediction]]:
    return [(replace(task, tools=tuple(map(replace, task.tools))), answer) for task, answer in pairs]


def seconds(function: Callable[..., object], calls: Sequence[tuple[object, ...]]) -> float:
    started = time.process_time()
    for arguments in calls:
        function(*arguments)
    return time.process_time() - started


def main(folder: Path) -> bool:
    cases, check = load_cases(folder), load_checker(folder)
    # As in a run, an answer does not follow another to the same task, which would find the processor's caches warm.
    random.Random(0).shuffle(cases)
    right = [case for case in cases if case.kind.startswith("right")]
    return compare("answers, mostly spoiled", cases, check) & compare("right answers", right, check)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(0 if main(Path(sys.argv[1])) else 1)
