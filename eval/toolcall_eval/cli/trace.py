"""`toolcall trace`: name the first break in an agent's log."""

import dataclasses
from pathlib import Path
from typing import Annotated

import typer

from toolcall_eval.cli.options import JOBS_HELP, Json, Mcp, ToolsFile, tool_source


def command(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="Messages, OpenTelemetry spans or trajectories, as JSON or JSON Lines."),
    ],
    tools: ToolsFile = None,
    mcp: Mcp = None,
    job: Annotated[str | None, typer.Option(metavar="NAME", help="Replay the calls in this job's workspace.")] = None,
    jobs: Annotated[Path | None, typer.Option(metavar="FILE", help=f"{JOBS_HELP} For --job.")] = None,
    conversation: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only the file's Nth one.")] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Exit with 1 on a break, or on calls that can't be read.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Name the first break in an agent's log: the step, the stage and the field."""
    from toolcall_eval.cli.console import print_json
    from toolcall_eval.cli.trace_output import print_trace, print_traces
    from toolcall_eval.jobs.loading import find_job
    from toolcall_eval.jobs.tracing import count_first_breaks, most_telling, trace_all
    from toolcall_metrics import InputError

    if jobs and not job:
        raise InputError(f"say which job of {jobs} to replay, with --job NAME")
    traces = trace_all(file, tool_source(tools, mcp), find_job(job, jobs) if job else None)
    if conversation and conversation > len(traces):
        raise InputError(f"{file}: --conversation is {conversation}, but the file has only {len(traces)}")
    traces = [traces[conversation - 1]] if conversation else traces
    result = most_telling(traces)
    if as_json:
        fields = {field.name: getattr(result, field.name) for field in dataclasses.fields(result)}
        others = {"conversations": traces} if len(traces) > 1 else {}
        print_json(fields | {"first_breaks": count_first_breaks(traces)} | others)
    elif len(traces) > 1:
        print_traces(traces)
    else:
        print_trace(result)
    if check and (result.first_break or result.unread):
        raise typer.Exit(1)
