"""`toolcall-demo`: serve the page."""

import importlib.util
import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from toolcall_metrics import ToolcallError

app = typer.Typer(
    add_completion=False, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)


@app.command()
def command(
    port: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=65535, help="By default the first free one from 7860.")
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="H", envvar="GRADIO_SERVER_NAME", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    runs_dir: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="DIR",
            exists=True,
            file_okay=False,
            help="A folder of runs, each in DIR/<model>. In place of the reference runs. Repeatable.",
        ),
    ] = None,
    # What version 0.1.0 called `--runs-dir`.
    runs: Annotated[list[Path] | None, typer.Option(exists=True, file_okay=False, hidden=True)] = None,
) -> None:
    """Try a model, browse the results and the dataset, score files and trace logs, in the browser."""
    if importlib.util.find_spec("gradio") is None:
        raise ToolcallError('the demo needs Gradio, which the `space` extra installs: pip install "gradio>=6.34"')
    os.environ.update(GRADIO_ANALYTICS_ENABLED="False", HF_HUB_DISABLE_TELEMETRY="1")
    # Stopping in order is what deletes the visitors' files.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    from toolcall_space.page import serve

    serve(host, port, [*(runs_dir or ()), *(runs or ())])


def main() -> None:
    try:
        app()
    except ToolcallError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2 if isinstance(error, ValueError) else 1)
