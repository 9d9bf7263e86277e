"""`toolcall report`"""

from __future__ import annotations

import sys
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from toolcall_eval.cli.options import FORMAT_HELP, OUT_HELP, Json
from toolcall_metrics import InputError


class Format(str, Enum):
    terminal = "terminal"
    markdown = "markdown"
    md = "md"
    csv = "csv"
    json = "json"
    html = "html"


def command(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="Run folders, or folders that hold runs.")],
    out: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE|DIR",
            help=f"{OUT_HELP} A .html, .md, .csv or .json file, or a folder for the page. Repeatable.",
        ),
    ] = None,
    format: Annotated[
        Format | None, typer.Option(help=f"{FORMAT_HELP} With --out, it counts in place of the suffix.")
    ] = None,
    prices: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="JSON or YAML: each model's `input` and `output` price for a million tokens."
        ),
    ] = None,
    price: Annotated[
        list[str] | None, typer.Option(metavar="MODEL=IN,OUT", help="One model's prices. May be repeated.")
    ] = None,
    json: Json = False,
) -> None:
    """Rank runs by accuracy, with their speed and cost."""
    from toolcall_eval.cli.console import err, plain
    from toolcall_eval.cli.report_output import board_text, print_board
    from toolcall_eval.comparing.leaderboard import leaderboard
    from toolcall_eval.comparing.prices import read_price_option, read_prices
    from toolcall_eval.files.atomic import write_atomically
    from toolcall_eval.store.stored import load_runs, run_folders

    files = dict(_file_for(path, format) for path in out or ())
    printed = Format.terminal if files or format is None else format
    if printed is Format.html:
        raise InputError("a page needs a file: add --out report.html")
    if json and printed not in (Format.terminal, Format.json):
        raise InputError(f"--json and --format {printed.value} can't both be printed; write one with --out")
    known = read_prices(prices) | dict(map(read_price_option, price or ()))
    loaded = load_runs({folder.resolve(): folder for path in runs for folder in run_folders(path)}.values())
    board = leaderboard(loaded, known)

    if json or printed is not Format.terminal:
        sys.stdout.write(board_text(board, Format.json if json else printed))
    else:
        print_board(board)
    for path, kind in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        if kind is Format.html:
            from toolcall_eval.report import write_report

            write_report(loaded, path, board=board)
        else:
            write_atomically(path, board_text(board, kind))
        err.print(plain(f"Wrote {path}"), soft_wrap=True)


def _file_for(path: Path, chosen: Format | None) -> tuple[Path, Format]:
    if path.is_dir() or not (path.suffix or chosen):
        path = path / f"leaderboard.{'md' if chosen is Format.markdown else (chosen or Format.html).value}"
    kind = chosen or Format.__members__.get(path.suffix.lower().removeprefix("."))
    if kind in (None, Format.terminal):
        raise InputError(f"--out {path} must name a folder, or a file that ends in .html, .md, .csv or .json")
    return path, Format(kind)
