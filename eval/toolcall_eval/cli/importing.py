"""`toolcall import`, for benchmarks and logs."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from toolcall_eval.cli.options import OUT_HELP, Json, Mcp, ToolsFile, tool_source

if TYPE_CHECKING:
    from toolcall_eval.files.importers import Imported

group = typer.Typer(help="Turn another benchmark's data, or a log, into a task file.", no_args_is_help=True)

Out = Annotated[Path, typer.Option(metavar="FILE", help=f"{OUT_HELP} A task file.")]
Examples = Annotated[int, typer.Option(metavar="N", min=0, help="Rows of each tool to set aside as examples.")]
Sample = Annotated[int | None, typer.Option(metavar="N", min=1, help="Only N tasks, the same ones each time.")]


@group.command("bfcl")
def bfcl(
    path: Annotated[Path, typer.Argument(help="BFCL's data folder, its unpacked package, or one file of questions.")],
    out: Out,
    category: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this category. Repeatable.")] = None,
    underscores: Annotated[
        bool, typer.Option("--underscores", help="Replace the dots in tool names, which OpenAI's API refuses.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Import the single-turn Python and live categories of the Berkeley Function Calling Leaderboard."""
    from toolcall_eval.cli import console
    from toolcall_eval.files import save_tasks
    from toolcall_eval.files.importers import import_bfcl

    console.check_output("--out", out, [path])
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


@group.command("home-assistant")
def home_assistant(
    path: Annotated[Path, typer.Argument(help="A checkout of Home Assistant's `intents` repository.")],
    out: Out = Path("home-assistant.jsonl"),
    language: Annotated[str, typer.Option(metavar="L", help="A folder of its tests, such as de or pt-BR.")] = "en",
    intent: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this tool. Repeatable.")] = None,
    examples: Examples = 3,
    sample: Sample = None,
    as_json: Json = False,
) -> None:
    """Import the test sentences of Home Assistant's voice assistant."""
    from toolcall_eval.files.importers import import_home_assistant

    _save(import_home_assistant(path, language, intents=intent or (), examples=examples, sample=sample), out, as_json)


@group.command("sgd")
def sgd(
    path: Annotated[Path, typer.Argument(help="The dataset's repository, one split's folder, or one file.")],
    out: Out = Path("sgd.jsonl"),
    split: Annotated[
        str | None, typer.Option(metavar="NAME", help="test, dev or train. Default: the first that is there.")
    ] = None,
    examples: Examples = 3,
    sample: Sample = None,
    as_json: Json = False,
) -> None:
    """Import the Schema-Guided Dialogue dataset: a task for each of the user's turns, with its history."""
    from toolcall_eval.cli import console
    from toolcall_eval.files.importers import import_sgd

    console.check_output("--out", out, [path])
    _save(import_sgd(path, split, examples=examples, sample=sample), out, as_json)


@group.command("log")
def log(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An agent's log, in any format that `trace` reads.")],
    out: Out,
    tools: ToolsFile = None,
    mcp: Mcp = None,
    as_json: Json = False,
) -> None:
    """Make a task of each of the user's turns, with the logged calls as its unreviewed label."""
    from toolcall_eval.cli import console
    from toolcall_eval.files.importers.logs import DOUBT, import_log
    from toolcall_eval.files.tasks import UNREVIEWED

    console.check_output("--out", out, [file, tools])
    console.check_output("--out", out.with_name(f"{out.stem}.tools.json"), [file])
    result = import_log(file, tool_source(tools, mcp))
    doubted = sum(bool(task.tag(DOUBT)) for task in result.tasks)
    _save(result, out, as_json, unreviewed=len(result.tasks), doubted=doubted)
    if not as_json:
        first = f" Those in doubt ({doubted:,}) come first, and their `{DOUBT}:` tags say why." if doubted else ""
        advice = f"Each label is what the model did. Check it, and remove its tag `{UNREVIEWED}`.{first}"
        console.out.print(advice, soft_wrap=True)


def _save(result: "Imported", out: Path, as_json: bool, **more: int) -> None:
    from toolcall_eval.cli import console

    files = result.save(out)
    counts = {"tasks": len(result.tasks), "tools": len(result.tools), "examples": len(result.examples)}
    if as_json:
        console.print_json({"out": str(out), **counts, **more, "left_out": dict(result.left_out), "files": files})
        return
    lines = [f"Wrote {counts[kind]:,} {kind} to {file}" for kind, file in files.items()]
    lines.append(f"Left out {result.left_out.total():,} rows")
    lines += [f"{count:>8,}  {reason}" for reason, count in result.left_out.most_common()]
    console.out.print(console.plain("\n".join(lines)), soft_wrap=True)
