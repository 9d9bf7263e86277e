"""`toolcall merge`"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from toolcall_eval.cli.options import RUNS_DIR_HELP, Json, OldRunsDir, refuse_both


def command(
    shards: Annotated[list[Path], typer.Argument(metavar="SHARD...", help="The folders of all shards of a run.")],
    runs_dir: Annotated[Path | None, typer.Option(metavar="DIR", help=f"{RUNS_DIR_HELP} Default: runs/merged.")] = None,
    out: OldRunsDir = None,
    json: Json = False,
) -> None:
    """Join the shards that `run --shard` wrote into one run."""
    from toolcall_eval.cli.run_output import print_runs
    from toolcall_eval.runner.merging import merge

    refuse_both("--runs-dir", runs_dir, "--out", out)
    print_runs(merge(shards, runs_dir or out or "runs/merged"), as_json=json)
