"""Previous and Next buttons under a list."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import gradio as gr

from toolcall_space.searching import Page
from toolcall_space.sheets import PRIVATE


class Pager:
    """Keeps `panel` on a page of what `show(number, *values of filters)` finds, which returns the HTML and the page."""

    def __init__(self, panel: gr.HTML, show: Callable[..., tuple[str, Page[Any]]], filters: Sequence[Any]) -> None:
        self._show = show
        number = gr.State(1)
        with gr.Row(elem_classes="pager"):
            previous = gr.Button("Previous", size="md", scale=0, interactive=False)
            following = gr.Button("Next", size="md", scale=0, interactive=False)
        self.outputs = [panel, number, previous, following]
        for button, step in ((previous, -1), (following, 1)):
            turned = button.click(partial(self._turn, step), [number, *filters], self.outputs, **PRIVATE)
            turned.then(None, js=f"() => document.getElementById('{panel.elem_id}').scrollIntoView()")

    def first(self, *filters: Any) -> tuple[Any, ...]:
        """The values of `outputs` for the first page."""
        return self._turn(0, 1, *filters)

    def _turn(self, step: int, number: int, *filters: Any) -> tuple[Any, ...]:
        html, page = self._show(number + step, *filters)
        return (
            html,
            page.number,
            gr.update(interactive=page.number > 1),
            gr.update(interactive=page.number < page.pages),
        )
