"""Measures the guard on stored answers, so that it needs no model.

python benchmarks/guard.py FOLDER... [--guard rules|encoder|examples]... [--show]
python benchmarks/guard.py RUN_WITHOUT RUN_WITH

A folder holds `tools.json`, and either `tasks.jsonl` with the model's replies in `needle.jsonl` and any
`examples.jsonl`, or `cases.jsonl`, whose rows have `service`, `query`, `calls`, `history` and a `kind`, of which only
`right` may act. A folder of such folders stands for all of them. The folders' figures are also pooled.

"Removed" and "kept" are of the calls that the model made. "New" calls are those that the guard mended or released.
Times are CPU time.
"""

from __future__ import annotations

import argparse
import dataclasses
import json
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from toolcall_eval import Guard, load_runs, load_tasks, load_tools
from toolcall_guard.encoder import load_encoder
from toolcall_guard.tuned import load_tuned
from toolcall_metrics import Prediction, Task, calls_text, read_prediction, read_task, read_tools, score
from toolcall_metrics.intervals import rate

GUARDS = {"rules": "Rules alone", "encoder": "Encoder, no examples", "examples": "With the examples"}


@dataclass(frozen=True)
class Outcome:
    """What became of one call that the model made."""

    task: Task
    was_right: bool
    right: bool
    wrong: bool
    was_made: bool = True
    """The model made it, as opposed to one that the guard released."""
    seconds: float = 0
    note: str = ""


def rows(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def answers(folder: Path) -> Iterator[tuple[str, Task, Prediction]]:
    """Each answer with its task, and the name of its catalog."""
    if (folder / "cases.jsonl").exists():
        listed = json.loads((folder / "tools.json").read_text(encoding="utf-8"))
        catalogs = {service: read_tools(tools) for service, tools in listed.items()}
        for row in rows(folder / "cases.jsonl"):
            gold = row["calls"] if row["kind"] == "right" else []
            task = read_task({**row, "gold": gold, "tags": [row["kind"]]}, tools=catalogs[row["service"]])
            yield row["service"], task, read_prediction({"calls": row["calls"]})
    else:
        replies = {row["id"]: row for row in rows(folder / "needle.jsonl")}
        for task in load_tasks(folder / "tasks.jsonl", load_tools(folder / "tools.json")):
            yield "", task, read_prediction(replies[task.id], task.tools)


def measure(folder: Path, kind: str, mending: bool) -> Iterator[Outcome]:
    guards: dict[str, Guard] = {}
    for catalog, task, prediction in answers(folder):
        if catalog not in guards:
            examples = folder / "examples.jsonl" if kind == "examples" else []
            guard = Guard(task.tools) if kind == "rules" else Guard.fit(task.tools, examples)
            if not mending:
                steps = dict.fromkeys(("drop_values", "add_values", "release_withheld"), False)
                guard = Guard(task.tools, dataclasses.replace(guard.settings, **steps))
            guards[catalog] = guard
            guard.check("Hello", prediction)  # The first check loads the classifiers.
            if guard.settings.encoder:
                load_encoder(guard.settings.encoder).encode.cache_clear()
                load_tuned(guard.settings.encoder).read.cache_clear()
        started = time.thread_time()
        decision = guards[catalog].check(task.query, prediction, system=task.system, history=task.history)
        seconds = time.thread_time() - started
        acts = decision.action == "act"
        if prediction.calls or acts:
            was_right = score(task, prediction).outcome == "correct"
            right = acts and score(task, Prediction(calls=decision.calls)).outcome == "correct"
            note = f"{calls_text(decision.calls)}: {decision.reason}"
            yield Outcome(task, was_right, right, acts and not right, bool(prediction.calls), seconds, note)


def report(name: str, outcomes: Sequence[Outcome]) -> None:
    made = [outcome for outcome in outcomes if outcome.was_made]
    wrong, right = ([each for each in made if each.was_right is side] for side in (False, True))
    removed = rate([not each.wrong for each in wrong], [each.task.cluster for each in wrong])
    kept = rate([each.right for each in right], [each.task.cluster for each in right])
    gained = sum(each.right and not each.was_right for each in outcomes)
    added = sum(each.wrong for each in outcomes) - sum(each.wrong for each in wrong)
    times = sorted(1000 * each.seconds for each in made) or [0]
    speed = f"; {statistics.median(times):.2f} ms, 95th {times[int(0.95 * len(times))]:.2f}" if times[-1] else ""
    print(f"  {name:<18} removed {removed}, kept {kept}; new right {gained}, new wrong {added}{speed}")


def compare_runs(without: Path, with_guard: Path) -> None:
    plain, guarded = (load_runs([path])[0].records for path in (without, with_guard))
    by_id = {record.task.id: record for record in guarded if record.verdict.answered}
    outcomes = []
    for old in plain:
        if old.verdict.answered and (new := by_id.get(old.task.id)) and (old.prediction.calls or new.prediction.calls):
            right = new.verdict.outcome == "correct"
            wrong = bool(new.prediction.calls) and not right
            outcomes.append(
                Outcome(old.task, old.verdict.outcome == "correct", right, wrong, bool(old.prediction.calls))
            )
    report(with_guard.name, outcomes)


def main() -> None:
    parser = argparse.ArgumentParser(description="Wrong calls that the guard removes, and right ones that it keeps.")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--guard", action="append", choices=GUARDS, help="by default, all that apply")
    parser.add_argument("--no-mending", action="store_true", help="only withhold")
    parser.add_argument("--show", action="store_true", help="list the guard's mistakes")
    arguments = parser.parse_args()
    found = [path.parent for top in arguments.folders for path in sorted(top.glob("**/tools.json"))]
    folders = [path for path in found if (path / "cases.jsonl").exists() or (path / "needle.jsonl").exists()]
    if not folders:
        if len(arguments.folders) != 2:
            parser.error("no folder has tools.json beside cases.jsonl or needle.jsonl")
        compare_runs(*arguments.folders)
    for kind in arguments.guard or GUARDS:
        usable = [folder for folder in folders if kind != "examples" or (folder / "examples.jsonl").exists()]
        pooled = []
        for number, folder in enumerate(usable):
            print(end="" if number else f"{GUARDS[kind]}\n")
            outcomes = list(measure(folder, kind, not arguments.no_mending))
            report(folder.name, outcomes)
            pooled += outcomes
            for each in outcomes if arguments.show else ():
                if each.wrong or (each.was_right and not each.right):
                    print(
                        f"      {'passed' if each.wrong else 'lost  '} {each.task.id} {each.task.query!r} {each.note}"
                    )
        if len(usable) > 1:
            report("pooled", pooled)


if __name__ == "__main__":
    main()
