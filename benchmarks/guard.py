"""Measures the guard: what it does to a model's calls, and how long it takes.

python benchmarks/guard.py RUN_WITHOUT RUN_WITH
"""

from __future__ import annotations

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from toolcall_eval import Guard, load_runs
from toolcall_metrics import Scored
from toolcall_metrics.intervals import RESAMPLES, SEED, paired_difference, rate

Pair = tuple[Scored, Scored]


def is_wrong_call(record: Scored) -> bool:
    return bool(record.prediction.calls) and not record.verdict.right


def is_right_call(record: Scored) -> bool:
    return record.verdict.outcome == "correct"


def cut(pairs: Sequence[Pair]) -> str:
    """The fall in wrong calls, new ones included, with a bootstrap interval over intents."""
    by_intent: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for pair in pairs:
        for side, record in enumerate(pair):
            by_intent[record.task.cluster][side] += is_wrong_call(record)
    counts = np.array(list(by_intent.values()), dtype=int).reshape(-1, 2)
    before, after = counts.sum(axis=0)
    if not before:
        return f"0 -> {after}"
    draws = counts[np.random.default_rng(SEED).integers(len(counts), size=(RESAMPLES, len(counts)))].sum(axis=1)
    low, high = np.quantile(1 - draws[:, 1] / draws[:, 0].clip(1), [0.025, 0.975])
    return f"{before} -> {after}, a cut of {1 - after / before:.1%} ({100 * low:.1f}–{100 * high:.1f})"


def print_effect(pairs: Sequence[Pair]) -> None:
    right = [(old, new) for old, new in pairs if is_right_call(old)]
    kept = rate([is_right_call(new) for _, new in right], [old.task.cluster for old, _ in right])
    sides = [[pair[side].verdict.right for pair in pairs] for side in (0, 1)]
    print(f"Tasks:                {len(pairs)}")
    print(f"Wrong executed calls: {cut(pairs)}")
    print(f"  where none was due: {cut([pair for pair in pairs if not pair[0].task.gold])}")
    print(f"  where one was due:  {cut([pair for pair in pairs if pair[0].task.gold])}")
    print(f"Right calls kept:     {kept}")
    print(f"Right calls gained:   {sum(is_right_call(new) and not is_right_call(old) for old, new in pairs)}")
    print(f"Accuracy:             {paired_difference(sides[0], sides[1], [old.task.cluster for old, _ in pairs])}")


def print_speed(records: Sequence[Scored]) -> None:
    """CPU time of `clean` and `check` together, the first time that each request is seen."""
    guards: dict[tuple[str, ...], Guard] = {}
    times = []
    for record in records:
        names = tuple(tool.name for tool in record.task.tools)
        guard = guards.get(names) or guards.setdefault(names, Guard(record.task.tools))
        started = time.thread_time()
        guard.check(guard.clean(record.task.query), record.prediction, system=record.task.system)
        times.append(1000 * (time.thread_time() - started))
    if times:
        slow = np.quantile(times, 0.99)
        print(f"Time a call:          median {statistics.median(times):.2f} ms, 99th percentile {slow:.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare a run made with --guard with one made without.")
    parser.add_argument("without")
    parser.add_argument("with_guard")
    arguments = parser.parse_args()
    plain, guarded = (load_runs([path])[0].records for path in (arguments.without, arguments.with_guard))
    by_id = {record.task.id: record for record in guarded if record.verdict.answered}
    pairs = [(old, by_id[old.task.id]) for old in plain if old.verdict.answered and old.task.id in by_id]
    if not pairs:
        parser.error("the runs have no answered task in common")
    print_effect(pairs)
    print_speed([old for old, _ in pairs if old.prediction.calls])


if __name__ == "__main__":
    main()
