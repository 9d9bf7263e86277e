"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

MODEL_HELP = "needle, needle:2, needle:PATH.cact, openai:NAME, hf:REPO, python:MODULE:FUNCTION or baseline."

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
ToolsFile = Annotated[Path | None, typer.Option("--tools", metavar="FILE", help="Tools for tasks that name none.")]
BaseUrl = Annotated[str | None, typer.Option(metavar="URL", help="Address of the server for openai: models.")]
Concurrency = Annotated[int | None, typer.Option(metavar="N", min=1, help="Requests at once, where a model allows.")]
Timeout = Annotated[float | None, typer.Option(metavar="S", min=0.001, help="Seconds to wait for one answer.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Ask the model even if the answer is cached.")]
