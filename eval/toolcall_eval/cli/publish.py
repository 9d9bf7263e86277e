"""`toolcall publish`."""

from pathlib import Path
from typing import Annotated, cast

import typer

from toolcall_eval.cli.options import DRY_RUN_HELP, Json

_STATUS = {
    "planned": "would be uploaded and tagged {tag}",
    "tagged": "uploaded and tagged {tag}",
    "unchanged": "already published as {tag}",
    "tag_kept": "uploaded; {tag} stays where it was",
}
_STATIC = (
    "Static Spaces need no paid plan. The metrics load with `evaluate.load` all the same, and the main Space "
    "shows the report of the recorded runs. A paid plan adds each metric's demo, the interactive tabs and the /score "
    "API: then publish again with `--sdk gradio`. `toolcall-demo` runs the same app on your own machine."
)


def command(
    namespace: Annotated[str, typer.Option(metavar="NAME", help="Your user or organisation on the Hub.")],
    built: Annotated[
        Path | None, typer.Option("--from", metavar="DIR", help="Publish what `toolcall build` wrote, not a new build.")
    ] = None,
    private: Annotated[bool, typer.Option("--private", help="Publish to private repositories.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help=f"{DRY_RUN_HELP} Builds, checks and lists.")] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="PART", help="dataset, metrics, one metric's name, or space. It may be repeated."),
    ] = None,
    sdk: Annotated[
        str | None,
        typer.Option(metavar="gradio|static", help="For the Spaces. By default Gradio, if the account may run it."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Push the dataset, the four metrics and the Space to the Hugging Face Hub, and tag the version."""
    from toolcall_eval.cli.console import out, plain, print_json
    from toolcall_eval.release import Publication, publish
    from toolcall_eval.release.repositories import Sdk

    def show(done: Publication) -> None:
        status = _STATUS[done.status].format(tag=done.tag)
        status += ", as a static Space" if done.sdk == "static" else ""
        out.print(plain(f"{done.url}: {done.files} files, {done.size / 1e6:.1f} MB, {status}"), soft_wrap=True)

    published = publish(
        namespace,
        built=built,
        private=private,
        dry_run=dry_run,
        only=only or (),
        sdk=cast("Sdk | None", sdk),
        on_done=None if as_json else show,
    )
    if as_json:
        print_json({"dry_run": dry_run, "repositories": published})
    elif dry_run:
        out.print("This was a dry run: nothing was sent, and the token was not checked.")
    elif any(done.sdk == "static" for done in published):
        out.print(_STATIC, soft_wrap=True)
