"""`toolcall export`"""

from pathlib import Path
from typing import Annotated

import typer

from toolcall_eval.cli.options import FORMAT_HELP, OUT_HELP, Json, Mcp, ToolsFile, tool_source


def command(
    source: Annotated[Path, typer.Argument(metavar="RUN|AUDIT|TASKS", help="A run, an audit, or a task file.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help=f"{OUT_HELP} JSON Lines.")] = Path("train.jsonl"),
    format: Annotated[
        str,
        typer.Option(
            metavar="NAME", help=f"{FORMAT_HELP} needle, or for TRL chat (messages) or prompt (and completion)."
        ),
    ] = "chat",
    tools: ToolsFile = None,
    mcp: Mcp = None,
    include_passed: Annotated[
        bool, typer.Option("--include-passed", help="Also the tasks that the model did not fail.")
    ] = False,
    holdout: Annotated[
        str | None,
        typer.Option(
            metavar="PERCENT", help="Keep this share of the intents back, such as 20%, in a file beside --out."
        ),
    ] = None,
    max_tools: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="The most tools in a row. Default: 5 for needle, else all.")
    ] = None,
    no_call_reply: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What the assistant says where no call is right.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Write the tasks that a model failed, with their right answers, as training data."""
    from toolcall_eval.cli import console
    from toolcall_eval.training.exporting import NO_CALL_REPLY, export

    result = export(
        source,
        out,
        format,
        tools=tool_source(tools, mcp),
        include_passed=include_passed,
        holdout=holdout,
        max_tools=max_tools,
        no_call_reply=NO_CALL_REPLY if no_call_reply is None else no_call_reply,
    )
    if as_json:
        console.print_json(result)
        return
    lines = [f"Wrote {result.rows:,} rows to {out}, {result.no_call_rows:,} of them with no call"]
    if result.holdout:
        lines.append(f"Held out {result.held_out:,} tasks, for: toolcall run --tasks {result.holdout}")
    lines += [f"Left out {count:,}: {reason}" for reason, count in result.left_out.items()]
    console.out.print(console.plain("\n".join(lines)), soft_wrap=True)
