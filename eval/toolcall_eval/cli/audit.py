"""`toolcall audit`"""

from __future__ import annotations

import enum
from pathlib import Path
from typing import Annotated

import typer

from toolcall_eval.cli.options import (
    DRY_RUN_HELP,
    GUARD_HELP,
    MODEL_HELP,
    OUT_HELP,
    TASKS_HELP,
    BaseUrl,
    Concurrency,
    Json,
    MaxTokens,
    Mcp,
    NoCache,
    Temperature,
    Timeout,
    ToolsFile,
    tool_source,
)


class FailOn(str, enum.Enum):
    do_not_ship = "do_not_ship"
    confirm = "confirm"
    untested = "untested"


def command(
    tools: ToolsFile = None,
    mcp: Mcp = None,
    tasks: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help=f"{TASKS_HELP} A few examples. Without it: lint, and write a starter file."),
    ] = None,
    model: Annotated[str, typer.Option(metavar="M", help=MODEL_HELP)] = "needle",
    out: Annotated[
        Path, typer.Option(metavar="DIR", help=f"{OUT_HELP} It holds the page, the tasks and the guard's settings.")
    ] = Path("audit"),
    budget: Annotated[int, typer.Option(metavar="N", min=1, help="The most model calls, all told.")] = 300,
    writer: Annotated[str | None, typer.Option(metavar="MODEL", help="A model that writes more sentences.")] = None,
    writer_base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The writer's server, if it is not --base-url.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help=f"{DRY_RUN_HELP} Writes the tasks and the estimate.")
    ] = False,
    encoder: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="The guard's sentence encoder, in place of the default.")
    ] = None,
    no_encoder: Annotated[bool, typer.Option("--no-encoder", help="A guard by rules alone, with no download.")] = False,
    fail_on: Annotated[
        FailOn | None,
        typer.Option(help="Exit 1 if a tool gets this advice or worse, or on any error.", rich_help_panel="CI"),
    ] = None,
    guard: Annotated[bool, typer.Option("--guard", help=f"{GUARD_HELP} For --fail-on.", rich_help_panel="CI")] = False,
    base_url: BaseUrl = None,
    concurrency: Concurrency = None,
    timeout: Timeout = None,
    temperature: Temperature = None,
    max_tokens: MaxTokens = None,
    no_cache: NoCache = False,
    json: Json = False,
) -> None:
    """Find where a model breaks on your own tools, and which of them are safe to ship."""
    from toolcall_eval.audit import audit
    from toolcall_eval.cli.audit_output import print_audit
    from toolcall_eval.cli.console import err, print_json
    from toolcall_eval.cli.progress import progress_bars
    from toolcall_eval.models import ModelOptions

    if tools is None and mcp is None:
        raise typer.BadParameter("give your tools with --tools or --mcp")
    if fail_on and (dry_run or tasks is None):
        raise typer.BadParameter("--fail-on needs a model's answers: give --tasks, and leave out --dry-run")
    if guard and not fail_on:
        raise typer.BadParameter("an audit always measures the guard; --guard only goes with --fail-on")
    if encoder and no_encoder:
        raise typer.BadParameter("give --encoder or --no-encoder, not both")
    with progress_bars(model) as on_progress:
        result = audit(
            tool_source(tools, mcp, timeout),
            tasks,
            model,
            out=out,
            budget=budget,
            writer=writer,
            options=ModelOptions(base_url, timeout, concurrency, temperature, max_tokens),
            writer_options=ModelOptions(writer_base_url or base_url, timeout, concurrency),
            encoder=encoder or not no_encoder,
            cache=not no_cache,
            dry_run=dry_run,
            on_estimate=lambda estimate: err.print(str(estimate), soft_wrap=True),
            on_progress=on_progress,
        )
    gate = result.gate(fail_on.value, with_guard=guard) if fail_on else None
    if json:
        print_json(result.to_json() | ({"gate": gate} if gate else {}))
    else:
        print_audit(result, gate)
    if gate and not gate.passed:
        raise typer.Exit(1)
