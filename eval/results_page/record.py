"""Adds finished runs to the reference results: `python -m results_page.record --help`."""

import argparse
import shutil
from pathlib import Path

from results_page.summaries import rank
from toolcall_eval import load_runs, rescore
from toolcall_eval.store.folder import PREDICTIONS_FILE, REPORT_FILE, SOURCE_FILES
from toolcall_eval.store.info import read_info, write_info
from toolcall_eval.store.journal import read_journal
from toolcall_metrics import ToolcallError
from toolcall_metrics.json_values import dump_json


def copy_run(source: Path, target: Path, *, times: bool) -> None:
    info = read_info(source)
    target.mkdir(parents=True, exist_ok=True)
    for name in SOURCE_FILES:
        (target / name).unlink(missing_ok=True)
        if (source / name).exists():
            shutil.copyfile(source / name, target / name)
    if not times:
        rows = read_journal(source / PREDICTIONS_FILE)
        untimed = ({key: row[key] for key in row if key not in ("latency", "tokens_per_second")} for row in rows)
        (target / PREDICTIONS_FILE).write_bytes(b"".join(dump_json(row) + b"\n" for row in untimed))
        write_info(target, info.model_copy(update={"seconds": None}))
    rescore(target)
    for name in (REPORT_FILE, ".lock"):
        (target / name).unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m results_page.record", description="Record reference results.")
    commands = parser.add_subparsers(dest="command", required=True)
    whole = commands.add_parser("run", help="copy a run on our own tasks")
    whole.add_argument("source", type=Path)
    whole.add_argument("target", type=Path, help="a folder in eval/results")
    whole.add_argument("--no-times", action="store_true", help="for a run on a busy machine")
    summary = commands.add_parser("summary", help="keep only the figures of runs on other people's tasks")
    summary.add_argument("source", type=Path, help="the folder that was given as --runs-dir")
    summary.add_argument("target", type=Path, help="a file in eval/results/summaries")
    summary.add_argument("--title", required=True)
    summary.add_argument("--made-by", help="the command that made the task file")
    given = parser.parse_args()
    try:
        if given.command == "run":
            copy_run(given.source, given.target, times=not given.no_times)
        else:
            ranking = rank(given.title, load_runs([given.source]), given.made_by)
            for scores in ranking.scores:
                scores.info = scores.info.model_copy(update={"seconds": None})
            given.target.write_text(ranking.model_dump_json(indent=1) + "\n", encoding="utf-8")
    except (ToolcallError, OSError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
