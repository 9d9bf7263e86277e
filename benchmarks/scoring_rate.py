"""Scoring in memory: our scorer, with all its findings, against BFCL's checker, which stops at the first error.

pip install --no-deps --target bfcl bfcl-eval==2026.3.23
python benchmarks/scoring_rate.py bfcl
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

from bfcl_agreement import Case, load_cases, load_checker
from timing import show

from toolcall_metrics import Prediction, score

ROUNDS = 15


def compare(label: str, cases: list[Case], check: Callable[[Case], object]) -> bool:
    pairs = [(case.task, Prediction(calls=case.calls)) for case in cases]

    def ours() -> None:
        for task, prediction in pairs:
            score(task, prediction)

    def theirs() -> None:
        for case in cases:
            check(case)

    # The best of several rounds each, taken in turn. The first round compiles the schemas.
    best = dict.fromkeys((ours, theirs), float("inf"))
    for _ in range(ROUNDS):
        for side in best:
            started = time.perf_counter()
            side()
            best[side] = min(best[side], time.perf_counter() - started)
    print(f"{len(cases)} {label}: ours {len(cases) / best[ours]:,.0f}/s, BFCL {len(cases) / best[theirs]:,.0f}/s")
    return show("Our rate / BFCL's", best[theirs] / best[ours], at_least=0.5)


def main(folder: Path) -> bool:
    cases, check = load_cases(folder), load_checker(folder)
    right = [case for case in cases if case.kind.startswith("right")]
    return compare("answers, mostly spoiled", cases, check) & compare("right answers", right, check)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(0 if main(Path(sys.argv[1])) else 1)
