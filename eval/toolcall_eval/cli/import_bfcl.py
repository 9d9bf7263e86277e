"""`toolcall import bfcl`."""

from pathlib import Path
from typing import Annotated

import typer

from toolcall_eval.cli.options import Json

group = typer.Typer(help="Turn another benchmark's data into a task file.", no_args_is_help=True)


@group.command("bfcl")
def command(
    path: Annotated[Path, typer.Argument(help="BFCL's data folder, its unpacked package, or one file of questions.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The task file to write.")],
    category: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this category. Repeatable.")] = None,
    underscores: Annotated[
        bool, typer.Option("--underscores", help="Replace the dots in tool names, which OpenAI's API refuses.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Import the single-turn Python and live categories of the Berkeley Function Calling Leaderboard."""
    from toolcall_eval.bfcl import import_bfcl
    from toolcall_eval.cli import console
    from toolcall_eval.files import save_tasks
    from toolcall_metrics import InputError

    if out.resolve() == path.resolve():
        raise InputError(f"{out}: --out would overwrite the file that is being imported")
    result = import_bfcl(path, category or (), underscores=underscores)
    save_tasks(result.tasks, out)
    if as_json:
        console.print_json(
            {
                "out": str(out),
                "tasks": len(result.tasks),
                "categories": result.counts,
                "skipped": result.skipped,
                "loosened": result.loosened,
                "other_categories": result.other_categories,
            }
        )
        return
    lines = [f"Wrote {len(result.tasks):,} tasks to {out}"]
    lines += [f"  {name:<24}{count:>6,}" for name, count in result.counts.items()]
    if result.loosened:
        lines.append(f"Schema loosened to fit BFCL's own answer ({len(result.loosened)}): {', '.join(result.loosened)}")
    lines += [f"Left out {task_id}: {reason}" for task_id, reason in result.skipped.items()]
    if result.other_categories:
        lines.append(f"Categories that can't be imported: {', '.join(result.other_categories)}")
    console.out.print(console.plain("\n".join(lines)), soft_wrap=True)
