"""`toolcall score`"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from toolcall_eval.cli.options import (
    OUT_HELP,
    TASKS_HELP,
    FailUnder,
    Json,
    JUnit,
    Markdown,
    Mcp,
    ToolsFile,
    tool_source,
)


def command(
    run: Annotated[Path | None, typer.Argument(metavar="[RUN]", help="A run folder to score again.")] = None,
    tasks: Annotated[Path | None, typer.Option(metavar="FILE", help=TASKS_HELP)] = None,
    tools: ToolsFile = None,
    mcp: Mcp = None,
    predictions: Annotated[Path | None, typer.Option(metavar="FILE", help="The model's answers, by task id.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help=f"{OUT_HELP} A run folder. Default: under runs/.")
    ] = None,
    name: Annotated[str | None, typer.Option(metavar="M", help="What to call the model. Default: the file.")] = None,
    fail_under: FailUnder = None,
    junit: JUnit = None,
    markdown: Markdown = None,
    json: Json = False,
) -> None:
    """Score a file of predictions, or a stored run again. No model is needed."""
    from toolcall_eval.cli.gating import Gating
    from toolcall_eval.runner.rescoring import rescore, score_files
    from toolcall_eval.store.folder import folder_name
    from toolcall_eval.store.stored import run_folders
    from toolcall_metrics import InputError

    gating = Gating(fail_under, junit, markdown, json)
    gating.check(tasks, tools, predictions)
    if run and not (tasks or tools or mcp or predictions or name):
        runs = [rescore(run, out)] if out else [rescore(folder) for folder in run_folders(run)]
    elif tasks and predictions and not run:
        out = out or Path("runs", folder_name(tasks.stem), folder_name(name or predictions.stem))
        runs = [score_files(tasks, predictions, out, tool_source(tools, mcp), name=name)]
    else:
        raise InputError("give either a run folder, or --tasks FILE and --predictions FILE")
    gating.conclude(runs, runs, {})
