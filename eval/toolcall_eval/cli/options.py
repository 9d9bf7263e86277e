"""Options that several commands share.

A flag has one meaning, which is the first sentence of its help. What a command does with it may follow.
"""

from pathlib import Path
from typing import Annotated, Any

import typer

MODEL_HELP = "needle, needle:2, needle:PATH.cact, openai:NAME, hf:REPO, python:MODULE:FUNCTION or baseline."
OUT_HELP = "The file or folder to write."
TASKS_HELP = "Your task file."
JOBS_HELP = "Your job file."
FORMAT_HELP = "The format of the result."
GUARD_HELP = "Judge the model behind the guard."
DRY_RUN_HELP = "Prepare everything, and send nothing."
RUNS_DIR_HELP = "A folder of runs, each in DIR/<model>."

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
ToolsFile = Annotated[
    Path | None, typer.Option("--tools", metavar="FILE", help="Your tools: a file of them, FILE.py or FILE.py:NAME.")
]
Mcp = Annotated[
    str | None,
    typer.Option("--mcp", metavar="COMMAND|URL", help="An MCP server, in place of --tools."),
]
OldRunsDir = Annotated[Path | None, typer.Option("--out", hidden=True)]
"""What version 0.1.0 called `--runs-dir`."""
BaseUrl = Annotated[str | None, typer.Option(metavar="URL", help="Address of the server for openai: models.")]
Concurrency = Annotated[int | None, typer.Option(metavar="N", min=1, help="Requests at once, where a model allows.")]
Timeout = Annotated[float | None, typer.Option(metavar="S", min=0.001, help="Seconds to wait for one answer.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Ask the model even if the answer is cached.")]
Temperature = Annotated[float | None, typer.Option(metavar="T", min=0, help="For openai: models.")]
MaxTokens = Annotated[int | None, typer.Option(metavar="N", min=1, help="The longest answer.")]

FailUnder = Annotated[
    str | None,
    typer.Option(
        metavar="PERCENT", help="Exit 1 below this accuracy, such as 90%, or on any error.", rich_help_panel="CI"
    ),
]
JUnit = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write JUnit XML, a test case a task.", rich_help_panel="CI")
]
Markdown = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write a summary for a pull request.", rich_help_panel="CI")
]


def refuse_both(flag: str, value: object, other_flag: str, other: object) -> None:
    if value is not None and other is not None:
        raise typer.BadParameter(f"give {flag} or {other_flag}, not both")


def tool_source(tools: Path | None, mcp: str | None, timeout: float | None = None) -> Any:
    """What `--tools` or `--mcp` names, as `load_tools` takes it."""
    if mcp is None:
        return tools
    from toolcall_eval.files import McpServer

    refuse_both("--tools", tools, "--mcp", mcp)
    return McpServer(mcp, timeout) if timeout else McpServer(mcp)
