"""`toolcall build`."""

from pathlib import Path
from typing import Annotated

import typer

from toolcall_eval.cli.options import OUT_HELP, Json


def command(
    folder: Annotated[Path, typer.Option("--out", metavar="DIR", help=f"{OUT_HELP} Other files in it stay.")],
    as_json: Json = False,
) -> None:
    """Write the dataset, the four metrics and the Space as folders that work without this package."""
    from toolcall_eval.cli.console import out, plain, print_json
    from toolcall_eval.release import build

    built = build(folder)
    if as_json:
        print_json(built)
        return
    for path in (built.dataset, *built.metrics.values(), built.space):
        out.print(plain(f"Wrote {path}"), soft_wrap=True)
