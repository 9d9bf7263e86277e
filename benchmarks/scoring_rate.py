"""Scoring in memory: our scorer, with all its findings, against BFCL's checker, which stops at the first error.

pip install --no-deps --target bfcl bfcl-eval==2026.3.23
python benchmarks/scoring_rate.py bfcl
"""

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from bfcl_agreement import Case, load_cases, load_checker
from timing import show

from toolcall_metrics import Prediction, score

ROUNDS = 15
BATCH = 500


def compare(label: str, cases: list[Case], check: Callable[[Case], object]) -> bool:
    ours = theirs = 0.0
    # Short batches taken in turn meet the same machine. Each one's first round compiles the schemas.
    for start in range(0, len(cases), BATCH):
        batch = cases[start : start + BATCH]
        pairs, singles = [(case.task, Prediction(calls=case.calls)) for case in batch], [(case,) for case in batch]
        rounds = [(seconds(score, pairs), seconds(check, singles)) for _ in range(ROUNDS)]
        ours += min(one for one, _ in rounds)
        theirs += min(other for _, other in rounds)
    print(f"{len(cases)} {label}: ours {len(cases) / ours:,.0f}/s, BFCL {len(cases) / theirs:,.0f}/s")
    return show("Our rate / BFCL's", theirs / ours, at_least=0.5)


def seconds(function: Callable[..., object], calls: Sequence[tuple[object, ...]]) -> float:
    started = time.perf_counter()
    for arguments in calls:
        function(*arguments)
    return time.perf_counter() - started


def main(folder: Path) -> bool:
    cases, check = load_cases(folder), load_checker(folder)
    right = [case for case in cases if case.kind.startswith("right")]
    return compare("answers, mostly spoiled", cases, check) & compare("right answers", right, check)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(0 if main(Path(sys.argv[1])) else 1)
