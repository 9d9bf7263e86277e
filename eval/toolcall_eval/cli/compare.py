"""`toolcall compare`"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from toolcall_eval.cli.options import Json, Markdown, refuse_both

_SHOWN = 20


def command(
    before: Annotated[Path, typer.Argument(metavar="RUN_A", help="The earlier run or audit, or the one to beat.")],
    after: Annotated[Path, typer.Argument(metavar="RUN_B", help="The run or audit to judge.")],
    fail_on_regression: Annotated[
        bool, typer.Option("--fail-on-regression", help="Exit 1 if B is less accurate, or left right tasks unanswered.")
    ] = False,
    max_drop: Annotated[
        str | None,
        typer.Option(metavar="PERCENT", help="A fall in accuracy of up to this, such as 2%, is no regression."),
    ] = None,
    # The spelling of version 0.1.0, in which a bare number is always points.
    tolerance: Annotated[str | None, typer.Option(hidden=True)] = None,
    significant: Annotated[
        bool, typer.Option("--significant", help="Only a fall with p < 0.05 is a regression: for models that sample.")
    ] = False,
    show_all: Annotated[bool, typer.Option("--all", help=f"List every changed task, not the first {_SHOWN}.")] = False,
    markdown: Markdown = None,
    json: Json = False,
) -> None:
    """Show what changed in the tools, which tasks were fixed and which broke, and whether that is more than chance."""
    import dataclasses

    from toolcall_eval.cli.compare_output import print_comparison
    from toolcall_eval.cli.console import check_output, print_json, write_output
    from toolcall_eval.comparing.comparison import compare
    from toolcall_eval.comparing.comparison_text import comparison_markdown

    allowed = _allowed_drop(max_drop, tolerance)
    check_output("--markdown", markdown, ())
    comparison = compare(before, after)
    regression = comparison.regression(allowed, significant=significant)
    limit = None if show_all else _SHOWN
    if json:
        print_json(dataclasses.asdict(comparison) | {"regression": regression})
    else:
        print_comparison(comparison, regression, limit)
    if markdown:
        write_output(markdown, comparison_markdown(comparison, regression, limit))
    if fail_on_regression and regression:
        raise typer.Exit(1)


def _allowed_drop(max_drop: str | None, tolerance: str | None) -> float:
    from toolcall_eval.comparing.shares import read_share
    from toolcall_metrics import InputError

    refuse_both("--max-drop", max_drop, "--tolerance", tolerance)
    if tolerance is not None:
        return read_share(tolerance.strip().removesuffix("%") + "%", "--tolerance")
    allowed = read_share(0 if max_drop is None else max_drop, "--max-drop")
    if allowed == 1:
        raise InputError(f"--max-drop {max_drop} would allow any fall at all. For one point, write 1%")
    return allowed
