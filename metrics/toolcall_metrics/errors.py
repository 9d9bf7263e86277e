"""The errors that are meant for a user to read."""


class ToolcallError(Exception):
    """A failure whose message says what went wrong, where, and how to fix it."""


class InputError(ToolcallError, ValueError):
    """A file, value or option that can't be used."""


def brief(value: object, limit: int = 60) -> str:
    """`value` as it can stand inside a message: quoted, on one line and short."""
    try:
        text = repr(value)
    except (RecursionError, ValueError):
        text = f"<a very large {type(value).__name__}>"
    return text if len(text) <= limit else text[: limit - 1] + "…"
