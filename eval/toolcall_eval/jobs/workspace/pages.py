"""Tools that get and click pages held in memory."""

from __future__ import annotations

from toolcall_eval.jobs.definition import JobTool, Row
from toolcall_eval.jobs.workspace.state import Refusal, State, text_argument

CLICKS = "clicks"
"""The table that gets a row, with `url` and `button`, for each click."""


def http_get(state: State, tool: JobTool, arguments: Row) -> Row:
    return {"body": state.pages[_url(state, arguments)].body}


def navigate(state: State, tool: JobTool, arguments: Row) -> Row:
    state.open_url = _url(state, arguments)
    page = state.pages[state.open_url]
    shown: Row = {"text": page.body if page.rendered is None else page.rendered}
    return shown | ({"buttons": list(page.buttons)} if page.buttons else {})


def click(state: State, tool: JobTool, arguments: Row) -> Row:
    if state.open_url is None:
        raise Refusal("no page is open in the browser")
    wanted = text_argument(arguments, "button").strip().casefold()
    for label, text in state.pages[state.open_url].buttons.items():
        if label.casefold() == wanted:
            state.tables.setdefault(CLICKS, []).append({"url": state.open_url, "button": label})
            return {"text": text}
    raise Refusal("the page has no such button", "button")


def _url(state: State, arguments: Row) -> str:
    given = text_argument(arguments, "url")
    for url in (given, given.partition("#")[0]):
        if url in state.pages:
            return url
    raise Refusal("404 not found", "url")
