"""Try it: a live model's answer to one request, the guard's decision, and the variants that flip it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import gradio as gr

import toolcall_data
from toolcall_data.shipped import shipped
from toolcall_eval.guard import Decision, Guard
from toolcall_eval.report.examples import calls_text
from toolcall_eval.report.phrases import counted, duration
from toolcall_metrics import DEFAULT_SYSTEM, InputError, Prediction, Tool, ToolcallError, read_tools
from toolcall_metrics.json_values import dump_json
from toolcall_metrics.violations import find_violations
from toolcall_space import limits
from toolcall_space.live import BASELINE, NAMES, NEEDLE, LiveModels
from toolcall_space.sheets import PRIVATE, note, problem, render, sheet, waiting, warning
from toolcall_space.variants import Change, Variant, change, variants_of

OWN_TOOLS = "own"
CATALOG = "core_5"
EXAMPLES = (
    "Put the office light on at 40 percent.",
    "Did you already turn on the kitchen light?",
    "Wake me at 6:45 and tell me the weather in Lisbon",
    "My sister said to play some jazz, but I'd rather not",
)
_VARIANTS_HINT = "“Try its variants” asks again with typos, speech noise and other wordings, and shows which flip."
_VISITORS_AT_ONCE = 16


@dataclass(frozen=True, slots=True)
class _Row:
    variant: Variant
    calls: str
    confidence: float | None
    change: Change
    decision: Decision


@dataclass(slots=True)
class _Turns:
    """Counts one visitor's requests, so that a slow answer never replaces that to a later request."""

    latest: int = 0


def add(page: gr.Blocks, models: LiveModels) -> None:
    with gr.Tab("Try it"):
        turns = gr.State(_Turns())
        status = sheet("needle-status")
        with gr.Row():
            with gr.Column(scale=2, min_width=320):
                catalog = gr.Dropdown(_catalog_choices(), value=CATALOG, label="Catalog", filterable=False)
                own_tools = gr.Textbox(
                    shipped("examples/space/tools.json").read_text(encoding="utf-8"),
                    label="Your tools",
                    info=f"JSON, as for OpenAI, Anthropic, Gemini or MCP. Up to {limits.LIVE_TOOLS} tools.",
                    lines=10,
                    max_lines=10,
                    visible=False,
                    autoscroll=False,
                    elem_classes="code",
                )
                request = gr.Textbox(EXAMPLES[0], label="Request", max_lines=6)
                model = gr.Radio([(label, name) for name, label in NAMES.items()], value=NEEDLE, label="Model")
                with gr.Row():
                    ask = gr.Button("Ask", variant="primary", min_width=100)
                    vary = gr.Button("Try its variants", min_width=100)
                with gr.Column(elem_classes="suggestions"):
                    suggestions = [gr.Button(text, size="sm") for text in EXAMPLES]
                tool_list = sheet("tool-list", _tool_list(CATALOG))
            with gr.Column(scale=3, min_width=320):
                answer = sheet("answer", waiting("Starting…"))
                table = sheet("variants")

    inputs, outputs = [model, catalog, own_tools, request], [answer, table]
    # Needle has a queue of its own, so that the baseline need not wait in it.
    asking = PRIVATE | {"concurrency_id": "live", "concurrency_limit": _VISITORS_AT_ONCE, "trigger_mode": "multiple"}
    plain, varied = partial(_respond, models, False), partial(_respond, models, True)
    page.load(partial(_open, models), turns, [status, model, *outputs], **asking)
    gr.on([ask.click, request.submit], plain, [turns, *inputs], outputs, **asking)
    vary.click(varied, [turns, *inputs], outputs, **asking)
    for button, text in zip(suggestions, EXAMPLES, strict=True):
        filled = button.click(partial(_suggest, text), None, [catalog, request], **PRIVATE)
        filled.then(plain, [turns, *inputs], outputs, **asking)
    catalog.change(_choose_catalog, catalog, [own_tools, tool_list], **PRIVATE)


def _catalog_choices() -> list[tuple[str, str]]:
    sizes = {name: len(tools) for name, tools in toolcall_data.catalogs().items()}
    offered = [name for name, size in sizes.items() if 1 < size <= limits.BUILT_IN_TOOLS]
    return [("Paste your own tools", OWN_TOOLS), *((f"{name} ({sizes[name]} tools)", name) for name in offered)]


def _choose_catalog(name: str) -> tuple[Any, str]:
    return gr.update(visible=name == OWN_TOOLS), _tool_list(name)


def _tool_list(name: str) -> str:
    return "" if name == OWN_TOOLS else render("tool_list", tools=toolcall_data.catalog(name))


def _suggest(request: str) -> tuple[str, str]:
    return CATALOG, request


def _open(models: LiveModels, turns: _Turns) -> Iterator[tuple[Any, ...]]:
    """Say whether Needle can be had, and show the example's answer unless the visitor has asked something since."""
    keep, tools = gr.skip(), toolcall_data.catalog(CATALOG)

    def shown(answer: str, hint: str = "") -> tuple[Any, Any]:
        return (keep, keep) if turns.latest else (answer, hint)

    if models.loading:
        yield keep, keep, *shown(waiting(_wait_note(models, tools)))
    if fault := models.needle_fault():
        status = warning(f"Needle is not available here, so the keyword baseline answers. {fault}")
        only_baseline = gr.update(choices=[(NAMES[BASELINE], BASELINE)], value=BASELINE)
        yield status, only_baseline, *shown(_opening_answer(models, BASELINE), note(_VARIANTS_HINT))
        return
    if turns.latest:
        yield keep, keep, keep, keep
        return
    if not _opening_answer.cache_info().currsize:
        yield keep, keep, *shown(waiting(_wait_note(models, tools)))
    try:
        yield keep, keep, *shown(_opening_answer(models, NEEDLE), note(_VARIANTS_HINT))
    except ToolcallError as error:
        yield keep, keep, *shown(problem(error))


@cache
def _opening_answer(models: LiveModels, name: str) -> str:
    """Kept, or each new visitor would take Needle off the catalog that someone else is using."""
    tools = toolcall_data.catalog(CATALOG)
    (prediction,) = models.ask(name, tools, EXAMPLES[:1])
    return _answer(name, Guard(tools), EXAMPLES[0], prediction)


def _respond(models: LiveModels, with_variants: bool, turns: _Turns, *fields: str) -> Iterator[tuple[Any, Any]]:
    turns.latest = turn = turns.latest + 1
    for panels in _panels(models, with_variants, *fields):
        if turns.latest != turn:
            # Gradio sends a generator's last value again when it ends, so the last must change nothing.
            yield gr.skip(), gr.skip()
            return
        yield panels


def _panels(
    models: LiveModels, with_variants: bool, name: str, catalog: str, pasted: str, request: str
) -> Iterator[tuple[str, str]]:
    try:
        request = limits.within(request, limits.REQUEST_CHARACTERS, "the request")
        if not request:
            raise InputError("type a request first")
        tools = _pasted_tools(pasted) if catalog == OWN_TOOLS else toolcall_data.catalog(catalog)
        if name != BASELINE:
            yield waiting(_wait_note(models, tools)), ""
        yield from _answers(models, name, tools, request, variants_of(request) if with_variants else ())
    except ToolcallError as error:
        yield problem(error), ""


def _answers(
    models: LiveModels, name: str, tools: tuple[Tool, ...], request: str, variants: Sequence[Variant]
) -> Iterator[tuple[str, str]]:
    guard = Guard(tools)
    predictions = models.ask(name, tools, [request, *(variant.text for variant in variants)])
    first = next(predictions)
    answer = _answer(name, guard, request, first)
    rows: list[_Row] = []
    yield answer, render("variants", rows=rows, total=len(variants)) if variants else note(_VARIANTS_HINT)
    for variant, other in zip(variants, predictions, strict=True):
        decision = guard.check(variant.text, other, system=DEFAULT_SYSTEM)
        calls = other.error or calls_text(other.calls)
        rows.append(_Row(variant, calls, other.confidence, change(first, other, tools), decision))
        yield answer, render("variants", rows=rows, total=len(variants))


def _answer(name: str, guard: Guard, request: str, prediction: Prediction) -> str:
    if prediction.error is not None:
        raise ToolcallError(f"{NAMES[name]} gave no answer: {prediction.error}")
    return render(
        "answer",
        model=NAMES[name],
        request=request,
        prediction=prediction,
        calls=calls_text(prediction.calls),
        withheld=calls_text(prediction.suppressed_calls),
        latency=duration(prediction.latency),
        violations=find_violations(prediction.calls, guard.tools),
        decision=guard.check(request, prediction, system=DEFAULT_SYSTEM),
    )


def _pasted_tools(pasted: str) -> tuple[Tool, ...]:
    text = limits.within(pasted, limits.PASTED_CHARACTERS, "the list of tools")
    tools = tuple(read_tools(text)) if text else ()
    if not tools:
        raise InputError("paste at least one tool, or choose a catalog")
    size = len(dump_json([tool.for_model() for tool in tools]).decode())
    if len(tools) > limits.LIVE_TOOLS or size > limits.LIVE_TOOL_CHARACTERS:
        raise InputError(
            f"this catalog has {counted(len(tools), 'tool')} in {size:,} characters, and this page takes "
            f"{limits.LIVE_TOOLS} in {limits.LIVE_TOOL_CHARACTERS:,}. For a larger one, run `toolcall audit`"
        )
    return tools


def _wait_note(models: LiveModels, tools: Sequence[Tool]) -> str:
    if models.loading:
        return (
            "Loading Needle, which is downloaded on first use. The keyword baseline and the other tabs work meanwhile."
        )
    queue = "Waiting for an earlier request. " if models.busy else ""
    if models.must_bind(tools):
        size = counted(len(tools), "tool")
        return f"{queue}Binding {size}, at about a second each. Later requests on this catalog are quicker."
    return f"{queue}Asking Needle…"
