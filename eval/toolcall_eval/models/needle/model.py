"""Needle as a model: one engine process, bound to one catalog at a time."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from toolcall_eval.models.needle.process import EngineFailure, EngineProcess, result_of
from toolcall_eval.models.needle.refusals import catalog_fault, text_fault
from toolcall_eval.models.protocol import ModelOptions, ModelUnusable
from toolcall_metrics import DEFAULT_SYSTEM, Call, InputError, Prediction, Task, Tool, read_reply

_ANSWER_SECONDS = 60.0
_START_SECONDS = 60.0
_REACH_SECONDS = 10.0
_DOWNLOAD_SECONDS = 900.0
_BIND_ATTEMPTS = 2
_HAS_DATE = re.compile(r"(?<![A-Za-z])date:|\d{4}-\d\d-\d\d")

_HOW_TO_GET_IT = (
    "Needle is downloaded from huggingface.co on first use. Check the connection, any proxy and HF_HUB_OFFLINE, or "
    "copy ~/.cache/cactus-needle from a machine that has run it (docs/needle.md, Offline use)."
)


def load(argument: str, options: ModelOptions) -> NeedleModel:
    if argument in ("", "2", "3"):
        name = f"needle:{argument}" if argument else "needle"
        return NeedleModel(name, options, generation=int(argument) if argument else None)
    weights = Path(argument).expanduser()
    if not weights.is_file():
        raise InputError(f"{argument}: there is no such weights file; use needle, needle:2 or needle:PATH.cact")
    return NeedleModel(f"needle:{argument}", options, weights=weights.resolve())


class NeedleModel:
    deterministic = True
    # Two threads crash the engine, and two processes are slower than one.
    concurrency = 1

    def __init__(
        self, name: str, options: ModelOptions, *, generation: int | None = None, weights: Path | None = None
    ) -> None:
        self.name = name
        self._options = options
        self._generation, self._weights = generation, weights
        self._timeout = options.timeout or _ANSWER_SECONDS
        self._identity: dict[str, Any] | None = None
        self._process: EngineProcess | None = None
        self._bound: str | None = None
        self._failed_binds: Counter[str] = Counter()
        self._speaker: object = None

    def identity(self) -> dict[str, Any]:
        if self._identity is None:
            self._identity = {"kind": "needle", **self._describe(), "max_tokens": self._options.max_tokens}
        return dict(self._identity)

    def check(self, task: Task) -> None:
        if fault := catalog_fault(task.tools, task.system) or text_fault(task.query, "the query"):
            raise InputError(f"task {task.id!r} can't be given to Needle: {fault}")

    def open(self, tools: Sequence[Tool], system: str) -> _Conversation:
        return _Conversation(self, tools, system)

    def close(self) -> None:
        if self._process:
            self._process.kill()
        self._process = self._bound = self._speaker = None

    def extract(self, schema: Tool, system: str, text: str) -> Prediction:
        """What the package's own `extract()` returns: no call for None, and never a confidence."""
        if fault := catalog_fault([schema], system) or text_fault(text, "the text"):
            return Prediction(error=fault)
        self._bound = self._speaker = None
        arguments = {"schema": schema.for_model(), "system": _dated(system), "text": text}
        return _answer(
            lambda: self._engine().request("extract", self._bind_seconds(1), **arguments),
            lambda reply: _extraction(schema, reply),
        )

    def is_bound(self, tools: Sequence[Tool], system: str) -> bool:
        """Whether a request on this catalog can be answered without the wait for binding it."""
        return self._process is not None and self._process.alive and self._bound == _binding(tools, system)

    def ask_without_reset(self, tools: Sequence[Tool], system: str, request: str) -> Prediction:
        """An answer that may depend on earlier requests. It is for finding out whether it does."""
        return self._say(None, tools, system, request, reset=False)

    def probe_threads(
        self, tools: Sequence[Tool], system: str, requests: Sequence[str], threads: int
    ) -> list[Prediction]:
        """Answers from several threads at once, in a process that is thrown away afterwards."""
        try:
            self._bind(tools, system)
            # The probe crowds the cores itself, which the user can do nothing about.
            self._engine().watch.silence()
            replies = self._engine().request("complete_in_threads", self._timeout, texts=requests, threads=threads)
        except EngineFailure as failure:
            return [Prediction(error=str(failure)) for _ in requests]
        finally:
            self.close()
        return [_answer(partial(result_of, reply), _completion) for reply in replies]

    def sampling_controls(self) -> list[str]:
        """The sampling options, such as `temperature`, that the package's public methods take."""
        try:
            return list(self._engine().request("sampling_controls", _START_SECONDS))
        except EngineFailure as failure:
            raise ModelUnusable(f"Needle could not be started: {failure}") from None

    def _say(self, speaker: object, tools: Sequence[Tool], system: str, text: str, *, reset: bool) -> Prediction:
        if fault := text_fault(text, "the request" if reset else "the result"):
            return Prediction(error=fault)

        def request() -> Any:
            self._bind(tools, system)
            self._speaker = speaker
            return self._engine().request("complete", self._timeout, text=text, reset=reset)

        return _answer(request, _completion)

    def _bind(self, tools: Sequence[Tool], system: str) -> None:
        if self.is_bound(tools, system):
            return
        if fault := catalog_fault(tools, system):
            raise EngineFailure(fault)
        engine, binding = self._engine(), _binding(tools, system)
        if self._failed_binds[binding] >= _BIND_ATTEMPTS:
            raise EngineFailure(f"the engine failed {_BIND_ATTEMPTS} times to bind this catalog")
        self._bound = None
        try:
            engine.request("bind", self._bind_seconds(len(tools)), **json.loads(binding))
        except EngineFailure as failure:
            self._failed_binds[binding] += 1
            raise EngineFailure(f"binding the catalog failed: {failure}") from None
        self._bound = binding
        del self._failed_binds[binding]

    def _bind_seconds(self, tools: int) -> float:
        # Binding a tool costs about as much as an answer. A short timeout for answers must not make it impossible.
        return 10 + (tools + 1) * (self._timeout + 2)

    def _engine(self) -> EngineProcess:
        self.identity()
        if self._process is None or not self._process.alive:
            return self._start(offline=True)
        return self._process

    def _start(self, *, offline: bool) -> EngineProcess:
        self.close()
        weights = str(self._weights) if self._weights else None
        settings = {"generation": self._generation, "weights": weights, "max_tokens": self._options.max_tokens}
        self._process = EngineProcess(settings, offline=offline)
        return self._process

    def _describe(self) -> dict[str, Any]:
        # Offline first: some versions of the package would ask the Hub at every start, even with all files at hand.
        try:
            return dict(self._start(offline=True).request("describe", _START_SECONDS))
        except EngineFailure as failure:
            self.close()
            if not re.search(r"Offline|EntryNotFound|huggingface|\bHub\b", str(failure), re.IGNORECASE):
                raise ModelUnusable(f"Needle could not be loaded: {_cause(failure)}") from None
        try:
            engine = self._start(offline=False)
            # A download retries for minutes where the network is down. One short request finds that out at once.
            engine.request("reach_hub", _REACH_SECONDS)
            return dict(engine.request("describe", _DOWNLOAD_SECONDS))
        except EngineFailure as failure:
            raise ModelUnusable(f"Needle could not be downloaded ({_cause(failure)}). {_HOW_TO_GET_IT}") from None
        finally:
            self.close()


class _Conversation:
    def __init__(self, model: NeedleModel, tools: Sequence[Tool], system: str) -> None:
        self._model, self._tools, self._system = model, tools, system

    def ask(self, request: str) -> Prediction:
        return self._model._say(self, self._tools, self._system, request, reset=True)

    def tell(self, results: Sequence[Any]) -> Prediction:
        if self._model._speaker is not self or not self._model.is_bound(self._tools, self._system):
            return Prediction(error="the engine has lost this conversation: it holds only the latest one")
        return self._model._say(self, self._tools, self._system, json.dumps(list(results)), reset=False)


def _dated(system: str) -> str:
    """The system text with a date in it, so that the package never adds the clock's."""
    if _HAS_DATE.search(system) or system.lstrip().startswith("{"):
        return system
    return f"{DEFAULT_SYSTEM}; {system}" if system.strip() else DEFAULT_SYSTEM


def _binding(tools: Sequence[Tool], system: str) -> str:
    return json.dumps({"tools": [tool.for_model() for tool in tools], "system": _dated(system)}, default=str)


def _answer(request: Callable[[], Any], read: Callable[[dict[str, Any]], Prediction]) -> Prediction:
    try:
        reply = request()
    except EngineFailure as failure:
        return Prediction(malformed=str(failure)) if failure.unreadable else Prediction(error=str(failure))
    prediction = read(reply)
    prediction.latency = round(reply["seconds"], 4)
    return prediction


def _completion(reply: dict[str, Any]) -> Prediction:
    prediction = read_reply(reply["envelope"])
    prediction.raw = reply["envelope"]
    return prediction


def _extraction(schema: Tool, reply: dict[str, Any]) -> Prediction:
    prediction = _completion(reply) if reply["envelope"] else Prediction()
    prediction.confidence = prediction.confidence_source = None
    prediction.suppressed_calls = prediction.calls + prediction.suppressed_calls if reply["rejected"] else ()
    prediction.calls = () if reply["value"] is None else (Call(schema.name, reply["value"]),)
    prediction.flags["extraction"] = "rejected" if reply["rejected"] else "object" if prediction.calls else "none"
    return prediction


def _cause(failure: EngineFailure) -> str:
    status = re.search(r"\b[45]\d\d (?:[A-Z][a-z]+ ?)+", str(failure))
    return f"the Hub answered {status[0].strip()}" if status else str(failure).splitlines()[0][:240].rstrip(".")
