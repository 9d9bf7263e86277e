"""`toolcall run`"""

from __future__ import annotations

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from toolcall_eval.cli.options import (
    GUARD_HELP,
    JOBS_HELP,
    MODEL_HELP,
    RUNS_DIR_HELP,
    TASKS_HELP,
    BaseUrl,
    Concurrency,
    FailUnder,
    Json,
    JUnit,
    Markdown,
    MaxTokens,
    Mcp,
    NoCache,
    OldRunsDir,
    Temperature,
    Timeout,
    ToolsFile,
    refuse_both,
    tool_source,
)

_DEFAULT_MODELS = ("needle", "baseline")
_JOBS = "Multi-step jobs"
_MANY = "Many machines"


def command(
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="M", help=f"{MODEL_HELP} May be repeated. Default: needle and baseline."),
    ] = None,
    suite: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="quick (the default), full, a config of the dataset, or needle-environments."
        ),
    ] = None,
    tasks: Annotated[Path | None, typer.Option(metavar="FILE", help=f"{TASKS_HELP} In place of a suite.")] = None,
    tools: ToolsFile = None,
    mcp: Mcp = None,
    runs_dir: Annotated[Path | None, typer.Option(metavar="DIR", help=f"{RUNS_DIR_HELP} Default: under runs/.")] = None,
    out: OldRunsDir = None,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the first N tasks or jobs.")] = None,
    repeats: Annotated[int, typer.Option(metavar="N", min=1, help="Ask each task N times, past the cache.")] = 1,
    guard: Annotated[
        bool, typer.Option("--guard", help=f"{GUARD_HELP} Only the calls that it lets act count.")
    ] = False,
    guard_settings: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The guard's settings, as an audit saves them.")
    ] = None,
    base_url: BaseUrl = None,
    concurrency: Concurrency = None,
    timeout: Timeout = None,
    temperature: Temperature = None,
    max_tokens: MaxTokens = None,
    no_cache: NoCache = False,
    jobs: Annotated[Path | None, typer.Option(metavar="FILE", help=JOBS_HELP, rich_help_panel=_JOBS)] = None,
    remedy: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Also run with this remedy, or with all.", rich_help_panel=_JOBS),
    ] = None,
    max_steps: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="The most steps for one job.", rich_help_panel=_JOBS)
    ] = None,
    shard: Annotated[
        str | None, typer.Option(metavar="I/N", help="Run part I of N, for `toolcall merge`.", rich_help_panel=_MANY)
    ] = None,
    ray: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Ask the model on this Ray cluster.", rich_help_panel=_MANY)
    ] = None,
    fail_under: FailUnder = None,
    junit: JUnit = None,
    markdown: Markdown = None,
    json: Json = False,
) -> None:
    """Ask models a set of tasks, and show where they break. The same command resumes a run that was stopped."""
    from toolcall_eval.cli.console import complain, err, warn
    from toolcall_eval.cli.gating import Gating, had_outage
    from toolcall_eval.cli.progress import progress_bars
    from toolcall_eval.guard import GuardSettings
    from toolcall_eval.models import ModelOptions, ModelUnusable, load_model
    from toolcall_eval.runner.running import RunOptions, run_workload
    from toolcall_eval.runner.workload import choose_workload
    from toolcall_eval.store.provenance import command_line

    refuse_both("--runs-dir", runs_dir, "--out", out)
    gating = Gating(fail_under, junit, markdown, json)
    gating.check(tasks, tools, jobs, guard_settings)
    workload = choose_workload(suite, tasks, tool_source(tools, mcp, timeout), jobs, limit)
    settings = None
    if guard or guard_settings:
        settings = GuardSettings.load(guard_settings) if guard_settings else GuardSettings()
    options = ModelOptions(base_url, timeout, concurrency, temperature, max_tokens)
    how = RunOptions(
        runs_dir or out, options, repeats, not no_cache, settings, remedy or (), max_steps, shard, ray, command_line()
    )
    specs = list(dict.fromkeys(model or _DEFAULT_MODELS))
    # What a python: model prints on import is no part of the result, and would spoil --json.
    with redirect_stdout(sys.stderr):
        # A slip in the last name should not wait for the first model's run.
        names = [load_model(spec, options).name for spec in specs]

    runs, unusable = [], {}
    for spec, name in zip(specs, names, strict=True):
        try:
            with progress_bars(name) as on_progress:
                runs.append(run_workload(spec, workload, how, on_progress))
        except ModelUnusable as error:
            if model or fail_under is not None:
                complain(error)
                unusable[name] = str(error)
            else:
                warn(f"{error} Only the baseline is reported.")
        except KeyboardInterrupt:
            err.print("Stopped. The answers so far are kept: the same command goes on from here.")
            raise typer.Exit(130) from None
    # Unless it was asked for, the baseline is a floor to compare with, and is not on trial.
    judged = [run for run in runs if model or run.info.model != "baseline"]
    gating.conclude(runs, judged if unusable else judged or runs, unusable)
    if any(map(had_outage, runs)):
        raise typer.Exit(1)
