"""How `toolcall score` and the report grow with their input, and how soon `toolcall --help` answers.

python benchmarks/growth.py
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from timing import TOOLCALL, Timed, show, timed

import toolcall_data
from toolcall_metrics.rows import task_to_row


def score(folder: Path, count: int) -> Timed:
    """Score `count` tasks, each with an id of its own. A third of the answers are wrong, and their order is random."""
    pool = [task_to_row(task, with_tools=False) | {"intent": None} for task in toolcall_data.load("tasks")]
    answers = [[{"name": call["name"], "arguments": call["arguments"]} for call in row["gold"]] for row in pool]
    dice = random.Random(0)
    tasks, predictions = folder / "tasks.jsonl", folder / "predictions.jsonl"
    with tasks.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(pool[n % len(pool)] | {"id": f"t{n}"}) + "\n" for n in range(count))
    with predictions.open("w", encoding="utf-8") as file:
        for n in dice.sample(range(count), count):
            calls = answers[(n + (dice.random() < 1 / 3)) % len(pool)]
            file.write(json.dumps({"id": f"t{n}", "calls": calls, "confidence": round(dice.random(), 4)}) + "\n")
    files = ("--tasks", tasks, "--predictions", predictions, "--out", folder / str(count))
    result = timed(*TOOLCALL, "score", "--json", *files)
    if json.loads(result.output)["n"] != count:
        sys.exit(f"not all {count} predictions were scored")
    return result


def report(folder: Path, count: int) -> float:
    score(folder, count)
    page = folder / f"report-{count}.html"
    seconds = timed(*TOOLCALL, "report", folder / str(count), "--out", page).seconds
    print(f"Report of {count:,} tasks: {seconds:.1f} s, {page.stat().st_size / 2**20:.1f} MB")
    return seconds


def main(folder: Path) -> bool:
    ours = min(timed(*TOOLCALL, "--help").seconds for _ in range(5))
    theirs = min(timed(sys.executable, "-c", "import datasets").seconds for _ in range(5))
    print(f"--help {ours:.2f} s, import datasets {theirs:.2f} s")
    met = show("--help / import datasets", ours / theirs, at_most=1 / 3)

    small_report = report(folder, 2_000)
    met &= show("Report of 20,000 / 2,000", report(folder, 20_000) / small_report, at_most=12)

    small, large = score(folder, 100_000), score(folder, 1_000_000)
    print(f"Scoring 100,000: {small.seconds:.1f} s, {small.peak_mb:.0f} MB")
    print(f"Scoring 1,000,000: {large.seconds:.1f} s, {large.peak_mb:.0f} MB")
    met &= show("Scoring 1,000,000 / 100,000", large.seconds / small.seconds, at_most=12)
    return met & show("Peak memory / 1 GB", large.peak_mb * 2**20 / 1e9, at_most=1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(Path(scratch)) else 1)
