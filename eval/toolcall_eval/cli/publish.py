"""`toolcall publish`."""

from pathlib import Path
from typing import Annotated

import typer

from toolcall_eval.cli.options import Json

_STATUS = {
    "planned": "would be uploaded and tagged {tag}",
    "tagged": "uploaded and tagged {tag}",
    "unchanged": "already published as {tag}",
    "tag_kept": "uploaded; {tag} stays where it was",
}


def command(
    namespace: Annotated[str, typer.Option(metavar="NAME", help="Your user or organisation on the Hub.")],
    built: Annotated[
        Path | None, typer.Option("--from", metavar="DIR", help="Publish what `toolcall build` wrote, not a new build.")
    ] = None,
    private: Annotated[bool, typer.Option("--private", help="Publish to private repositories.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Build, check and list. Nothing is sent.")] = False,
    as_json: Json = False,
) -> None:
    """Push the dataset, the four metrics and the Space to the Hugging Face Hub, and tag the version."""
    from toolcall_eval.cli.console import out, plain, print_json
    from toolcall_eval.release import Publication, publish

    def show(done: Publication) -> None:
        status = _STATUS[done.status].format(tag=done.tag)
        out.print(plain(f"{done.url}: {done.files} files, {done.size / 1e6:.1f} MB, {status}"), soft_wrap=True)

    published = publish(namespace, built=built, private=private, dry_run=dry_run, on_done=None if as_json else show)
    if as_json:
        print_json({"dry_run": dry_run, "repositories": published})
    elif dry_run:
        out.print("This was a dry run: nothing was sent, and the token was not checked.")
