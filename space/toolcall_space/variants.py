"""A request's noisy and reworded variants, and how the answer to each differs from the first."""

from dataclasses import dataclass
from typing import Literal

import toolcall_data
from toolcall_eval.experiments.answer_keys import calls_key
from toolcall_eval.report.phrases import words
from toolcall_metrics import GoldCall, Prediction, Task, Tool, score

Change = Literal["same", "other calls", "other arguments", "call lost", "call made", "malformed", "no answer"]

_CHANGES: dict[str, Change] = {
    "wrong_tool": "other calls",
    "false_abstention": "call lost",
    "false_call": "call made",
    "malformed": "malformed",
}
# These leave the meaning of any request as it is, be it a command, a question or a remark.
_FRAMES = {"Polite": "Hello, I could use your help. {} Thank you!", "Rambling": "So, before I forget, one thing. {}"}


@dataclass(frozen=True, slots=True)
class Variant:
    label: str
    text: str


def variants_of(request: str) -> list[Variant]:
    """Each differs from the request and from the others."""
    candidates = [
        Variant("Typos", toolcall_data.typos(request, seed=0)),
        Variant("Typos", toolcall_data.typos(request, seed=1)),
        Variant("Speech", toolcall_data.speech_noise(request)),
        *_rewordings(request),
        *(Variant(words(style), toolcall_data.llm_style(request, style)) for style in toolcall_data.STYLES),
    ]
    distinct = {variant.text: variant for variant in candidates if variant.text != request}
    return list(distinct.values())


def change(first: Prediction, other: Prediction, tools: tuple[Tool, ...]) -> Change:
    """The scorer decides, with the first answer as the gold, so that `paris` for `Paris` is no flip."""
    if other.error is not None:
        return "no answer"
    if calls_key(first) == calls_key(other):
        return "same"
    if first.malformed or not all(call.readable for call in first.calls):
        return "call made" if other.calls else "call lost"
    gold = tuple(GoldCall(call.name, call.arguments) for call in first.calls)
    verdict = score(Task("variant", "", tools, gold), other)
    return "same" if verdict.equivalent else _CHANGES.get(verdict.outcome, "other arguments")


def _rewordings(request: str) -> list[Variant]:
    """The dataset's other wordings, if it has this request."""
    tasks = toolcall_data.load("paraphrase")
    if intent := next((task.intent for task in tasks if task.query == request), None):
        return [Variant(words(task.tag("wording") or ""), task.query) for task in tasks if task.intent == intent]
    closed = f"{request}." if request[-1].isalnum() else request
    return [Variant(label, frame.format(closed)) for label, frame in _FRAMES.items()]
