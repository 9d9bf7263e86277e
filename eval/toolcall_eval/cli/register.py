"""`toolcall register`."""

from toolcall_eval.cli.options import Json


def command(as_json: Json = False) -> None:
    """Let evaluate.load find the four metrics by their bare names, from any folder."""
    from toolcall_eval.cli.console import out, plain, print_json
    from toolcall_eval.release import register

    scripts = register()
    if as_json:
        print_json({name: str(script) for name, script in scripts.items()})
        return
    out.print(
        plain(f"Registered in {next(iter(scripts.values())).parents[2]}. These now work anywhere:"), soft_wrap=True
    )
    for name in scripts:
        out.print(f'  evaluate.load("{name}")')
