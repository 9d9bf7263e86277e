"""Scoring in memory: our scorer, with all its findings, against BFCL's checker, which stops at the first error.

pip install --no-deps --target bfcl bfcl-eval==2026.3.23
python benchmarks/scoring_rate.py bfcl
"""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from bfcl_agreement import Case, load_cases, load_checker
from timing import show

from toolcall_metrics import Prediction, Task, score

ROUNDS = 15
BATCH = 500


def compare(label: str, cases: list[Case], check: Callable[[Case], object]) -> bool:
    ours = theirs = unprepared = 0.0
    # Short batches taken in turn meet the same machine. Each one's first rounds compile the schemas and the gold.
    for start in range(0, len(cases), BATCH):
        batch = cases[start : start + BATCH]
        pairs, singles = [(case.task, Prediction(calls=case.calls)) for case in batch], [(case,) for case in batch]
        rounds = [
            (seconds(score, pairs), seconds(check, singles), seconds(score, with_new_gold(pairs)))
            for _ in range(ROUNDS)
        ]
        best = [min(times) for times in zip(*rounds, strict=True)]
        ours, theirs, unprepared = ours + best[0], theirs + best[1], unprepared + best[2]
    print(f"{len(cases)} {label}: ours {len(cases) / ours:,.0f}/s, BFCL {len(cases) / theirs:,.0f}/s")
    print(f"With each gold met only once, and so not compiled: {theirs / unprepared:.2f} times BFCL's rate")
    return show("Our rate / BFCL's", theirs / ours, at_least=1)


def with_new_gold(pairs: list[tuple[Task, Prediction]]) -> list[tuple[Task, Prediction]]:
    return [(replace(task, gold=tuple(map(replace, task.gold))), prediction) for task, prediction in pairs]


def seconds(function: Callable[..., object], calls: Sequence[tuple[object, ...]]) -> float:
    started = time.process_time()
    for arguments in calls:
        function(*arguments)
    return time.process_time() - started


def main(folder: Path) -> bool:
    cases, check = load_cases(folder), load_checker(folder)
    right = [case for case in cases if case.kind.startswith("right")]
    return compare("answers, mostly spoiled", cases, check) & compare("right answers", right, check)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(0 if main(Path(sys.argv[1])) else 1)
