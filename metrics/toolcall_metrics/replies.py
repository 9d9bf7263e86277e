"""A provider's reply, as it came, to a `Prediction`."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .call_shapes import is_call, names_a_tool, plain_data, read_call
from .errors import InputError, brief
from .json_values import parse_json
from .records import Call, Prediction
from .text_calls import read_text

__all__ = ["read_call", "read_reply"]

_Object = Mapping[str, Any]

_CUT_OFF = "the reply was cut off at its token limit"
_CUT_OFF_STOPS = frozenset(
    ("length", "model_length", "max_tokens", "max_output_tokens", "model_context_window_exceeded")
)
_BAD_CALL_STOPS = frozenset(
    ("malformed_function_call", "unexpected_tool_call", "too_many_tool_calls", "malformed_tool_use")
)
_CALL_STOPS = frozenset(("tool_calls", "tool_use", "function_call"))
_NORMAL_STOPS = frozenset(("", "stop", "end_turn", "stop_sequence", "eos", "eos_token", "complete", "refusal"))
_FAILED_STOPS = frozenset(("error", "abort", "failed", "cancelled", "in_progress", "queued"))
_REASONING_TYPES = ("thinking", "redacted_thinking", "reasoning")
_SERVER_TYPES = ("server_tool_use", "web_search_tool_result", "mcp_tool_use", "mcp_call", "web_search_call")
_INPUT_TOKENS = ("prompt_tokens", "input_tokens", "inputTokens", "promptTokenCount", "prompt_token_count")
_OUTPUT_TOKENS = (
    "completion_tokens",
    "output_tokens",
    "outputTokens",
    "candidatesTokenCount",
    "candidates_token_count",
)
_MAX_ENVELOPES = 6


@dataclass(slots=True)
class _Parts:
    """What has been found in a reply so far."""

    prediction: Prediction = field(default_factory=Prediction)
    calls: list[Call] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    thoughts: list[str] = field(default_factory=list)
    stop: str = ""
    envelopes: int = 0


def read_reply(value: Any) -> Prediction:
    """What a model answered, from a provider's reply, a message, a list of calls or raw text. It never raises."""
    if isinstance(value, Prediction):
        return value
    value = value.decode("utf-8", "replace") if isinstance(value, bytes) else plain_data(value)
    parts = _Parts(Prediction(raw=value))
    _read(_envelope_in(value) if isinstance(value, str) else value, parts)
    return _finish(parts)


def _envelope_in(text: str) -> Any:
    """The provider's reply that this text is the JSON of, or else the text."""
    if not text.lstrip().startswith(("{", "[")):
        return text
    try:
        value = parse_json(text)
    except InputError:
        return text
    if isinstance(value, list):
        return value if any(isinstance(item, dict) and _is_provider_block(item) for item in value) else text
    reader = _reader_for(value)
    # A model's own call may have a `content` or a `role` beside its name.
    is_own_call = (is_call(value) or names_a_tool(value)) and value.keys().isdisjoint(("tool_calls", "function_call"))
    return text if reader is None or (reader is _message and is_own_call) else value


def _is_provider_block(item: _Object) -> bool:
    return item.get("type") in ("text", "message", "tool_use", "function_call", *_REASONING_TYPES)


def _read(value: Any, parts: _Parts) -> None:
    value = plain_data(value)
    parts.envelopes += 1
    if value is None or (isinstance(value, Mapping) and not value) or (isinstance(value, float) and math.isnan(value)):
        parts.prediction.error = "there is no reply"
    elif isinstance(value, str):
        parts.texts.append(value)
    elif isinstance(value, (list, tuple)):
        if "generated_text" in (first := _head(value) or {}) and parts.envelopes <= _MAX_ENVELOPES:
            _generation(first, parts)
        else:
            _blocks(value, parts, calls_expected=True)
    elif isinstance(value, Mapping) and parts.envelopes <= _MAX_ENVELOPES and (reader := _reader_for(value)):
        _usage(_first(value, "usage", "usageMetadata", "usage_metadata"), parts)
        reader(value, parts)
    elif isinstance(value, Call) or (isinstance(value, Mapping) and (is_call(value) or "name" in value)):
        parts.calls.append(read_call(value))
    else:
        parts.prediction.malformed = f"the reply is in no known format: {brief(value)}"


def _reader_for(reply: _Object) -> Callable[[_Object, _Parts], None] | None:
    if "function_calls" in reply or ("success" in reply and "error_code" in reply):
        return _needle
    if reply.get("error") or reply.get("object") == "error":
        return _failure
    if "choices" in reply or reply.get("object") == "chat.completion":
        return _chat
    if "candidates" in reply or "promptFeedback" in reply or "prompt_feedback" in reply:
        return _gemini
    if isinstance(reply.get("output"), (list, dict)) or reply.get("object") == "response":
        return _responses
    if "done" in reply and ("message" in reply or "response" in reply):
        return _ollama
    if isinstance(plain_data(reply.get("message")), Mapping):
        return _choice
    if "status_code" in reply and "body" in reply:
        return _batch_entry
    if "generated_text" in reply:
        return _generation
    if "role" in reply or "tool_calls" in reply or ("name" not in reply and ("content" in reply or "parts" in reply)):
        return _message
    return _message if reply.get("type") == "ai" else None


def _failure(reply: _Object, parts: _Parts) -> None:
    error = reply.get("error") or reply
    if isinstance(error, Mapping) and error.get("code") == "tool_use_failed":
        # Groq answers with an HTTP error when the model wrote a call that can't be parsed.
        parts.prediction.malformed = "the server could not read the model's call"
        return
    message = error.get("message") if isinstance(error, Mapping) else error
    parts.prediction.error = message if isinstance(message, str) and message.strip() else brief(error, 200)


def _batch_entry(reply: _Object, parts: _Parts) -> None:
    _read(reply["body"], parts)
    status = reply["status_code"]
    if isinstance(status, int) and status >= 400 and _reader_for(_mapping(reply["body"])) is not _failure:
        parts.prediction.error, parts.prediction.malformed = f"HTTP {status}: {brief(reply['body'])}", None


def _generation(reply: _Object, parts: _Parts) -> None:
    """A transformers pipeline's output, which is text or the whole conversation."""
    made = reply["generated_text"]
    _read(made[-1] if isinstance(made, list) and made else made, parts)


def _chat(reply: _Object, parts: _Parts) -> None:
    choice = _head(reply.get("choices"))
    if choice is None:
        parts.prediction.error = "the reply has no choices"
        return
    parts.prediction.tokens_per_second = _amount(_mapping(reply.get("timings")).get("predicted_per_second"))
    _choice(choice, parts)


def _choice(choice: _Object, parts: _Parts) -> None:
    _stop(choice.get("finish_reason"), parts)
    message = plain_data(choice.get("message"))
    if choice.get("error"):
        _failure(choice, parts)
    elif isinstance(message, Mapping):
        _message(message, parts)
    elif isinstance(choice.get("text"), str):
        parts.texts.append(choice["text"])
    else:
        parts.prediction.error = "the reply has no message"


def _message(message: _Object, parts: _Parts) -> None:
    for holder in (message, _mapping(message.get("response_metadata"))):
        _stop(_first(holder, "stop_reason", "finish_reason", "finishReason", "done_reason"), parts)
    _blocks(_first(message, "content", "parts", "refusal"), parts)
    if isinstance(thought := _first(message, "reasoning_content", "reasoning", "thinking"), str):
        parts.thoughts.append(thought)
    if calls := _calls(_first(message, "tool_calls", "toolCalls", "function_call")):
        # LangChain lists a call both here and among the content blocks.
        parts.calls = calls
    parts.calls.extend(_calls(message.get("invalid_tool_calls")))


def _responses(reply: _Object, parts: _Parts) -> None:
    """OpenAI's Responses, whose output is a list, and Bedrock's Converse, whose output holds a message."""
    output, status = reply.get("output"), reply.get("status")
    if status == "incomplete":
        _stop(_mapping(reply.get("incomplete_details")).get("reason") or "length", parts)
    elif status != "completed":
        _stop(status or reply.get("stopReason"), parts)
    if isinstance(output, list):
        _blocks(output, parts)
    else:
        _read(output, parts)


def _gemini(reply: _Object, parts: _Parts) -> None:
    candidate = _head(reply.get("candidates"))
    if candidate is None:
        reason = _first(_mapping(_first(reply, "promptFeedback", "prompt_feedback")), "blockReason", "block_reason")
        parts.prediction.error = "the reply has no candidates" + (f" ({brief(reason)})" if reason else "")
        return
    _stop(_first(candidate, "finishReason", "finish_reason"), parts)
    _blocks(_mapping(candidate.get("content")).get("parts"), parts)


def _ollama(reply: _Object, parts: _Parts) -> None:
    _stop(reply.get("done_reason") if reply["done"] else "in_progress", parts)
    _message(_mapping(reply.get("message")) or {"content": reply.get("response")}, parts)
    _usage({"input_tokens": reply.get("prompt_eval_count"), "output_tokens": reply.get("eval_count")}, parts)
    tokens, nanoseconds = parts.prediction.output_tokens, _amount(reply.get("eval_duration"))
    if tokens and nanoseconds:
        parts.prediction.tokens_per_second = _amount(tokens / nanoseconds * 1e9)


def _needle(reply: _Object, parts: _Parts) -> None:
    prediction = parts.prediction
    parts.calls.extend(_calls(reply.get("function_calls")))
    prediction.suppressed_calls = tuple(_calls(reply.get("suppressed_calls")))
    confidence = _amount(reply.get("confidence"))
    if confidence is not None and confidence <= 1:
        prediction.confidence, prediction.confidence_source = confidence, "engine"
    if isinstance(reply.get("reasoning"), str):
        parts.thoughts.append(reply["reasoning"])
    prediction.tokens_per_second = _amount(reply.get("decode_tps"))
    validation = _mapping(reply.get("validation"))
    if isinstance(validation.get("ungrounded"), list):
        prediction.flags["ungrounded"] = [path for path in validation["ungrounded"] if isinstance(path, str)]
    if "negation" in validation:
        prediction.flags["negation"] = bool(validation["negation"])
    for key in ("peak_ram_mb", "prefill_tps"):
        if (amount := _amount(reply.get(key))) is not None:
            prediction.flags[key] = amount
    if reply.get("error_code") == "truncated":
        prediction.malformed = _CUT_OFF
    elif reply.get("error_code") == "malformed":
        prediction.malformed = "the calls that the model wrote are not JSON"
    elif reply.get("success") is False or reply.get("error"):
        _failure({"error": _first(reply, "error", "error_code") or "the engine failed"}, parts)


def _blocks(content: Any, parts: _Parts, *, calls_expected: bool = False, nested: bool = False) -> None:
    """Text, or a list of content blocks, output items or calls."""
    if content is None:
        return
    for item in content if isinstance(content, (list, tuple)) else [content]:
        block = plain_data(item)
        if isinstance(block, str):
            parts.texts.append(block)
        elif not isinstance(block, Mapping):
            parts.calls.append(read_call(block))
        elif block.get("type") in _REASONING_TYPES or block.get("thought") is True or "reasoningContent" in block:
            parts.thoughts.extend(_reasoning(block))
        elif block.get("type") in _SERVER_TYPES:
            continue
        elif is_call(block) or _first(block, "functionCall", "function_call", "toolUse"):
            parts.calls.append(read_call(block))
        elif "name" not in block and isinstance(text := _first(block, "text", "refusal"), str):
            parts.texts.append(text)
        elif not nested and (block.get("type") == "message" or block.get("role") in ("assistant", "model")):
            _blocks(_first(block, "content", "parts"), parts, nested=True)
            parts.calls.extend(_calls(block.get("tool_calls")))
        elif calls_expected:
            parts.calls.append(read_call(block))


def _reasoning(block: _Object) -> list[str]:
    found = _first(block, "thinking", "text", "summary", "content")
    texts = [_mapping(item).get("text") for item in found] if isinstance(found, list) else [found]
    return [text for text in texts if isinstance(text, str)]


def _calls(value: Any) -> list[Call]:
    value = plain_data(value)
    if isinstance(value, str):
        try:
            value = parse_json(value) if value.strip() else None
        except InputError:
            return [read_call(value)]
    if value is None:
        return []
    return [read_call(call) for call in (value if isinstance(value, (list, tuple)) else [value])]


def _finish(parts: _Parts) -> Prediction:
    prediction = parts.prediction
    if parts.texts:
        written = read_text("".join(parts.texts))
        prediction.text = written.text or None
        parts.thoughts.append(written.reasoning)
        if not parts.calls:
            parts.calls.extend(written.calls)
            prediction.recovered = any(call.readable for call in written.calls)
            prediction.malformed = prediction.malformed or written.malformed
    prediction.calls = tuple(parts.calls)
    prediction.reasoning = "\n".join(filter(None, parts.thoughts)) or None
    if prediction.error is None:
        _judge_stop(parts.stop, prediction)
    return prediction


def _judge_stop(stop: str, prediction: Prediction) -> None:
    empty = not prediction.calls and not prediction.text
    if stop in _CUT_OFF_STOPS:
        prediction.malformed = _CUT_OFF
    elif stop in _BAD_CALL_STOPS or (stop in _CALL_STOPS and not prediction.calls):
        prediction.malformed = f"the model tried a call that the server did not pass on ({stop})"
    elif stop in _FAILED_STOPS or (empty and stop not in _NORMAL_STOPS):
        prediction.error = f"the server ended the reply with {brief(stop)}"
    elif not all(call.readable for call in prediction.calls):
        prediction.malformed = "a call can't be read"


def _stop(reason: Any, parts: _Parts) -> None:
    if isinstance(reason, str):
        parts.stop = reason.lower()


def _usage(usage: Any, parts: _Parts) -> None:
    usage, prediction = _mapping(usage), parts.prediction
    if (tokens := _amount(_first(usage, *_INPUT_TOKENS))) is not None:
        prediction.input_tokens = int(tokens)
    if (tokens := _amount(_first(usage, *_OUTPUT_TOKENS))) is not None:
        prediction.output_tokens = int(tokens)
    if (cost := _amount(usage.get("cost"))) is not None:
        prediction.cost = cost


def _amount(value: Any) -> float | None:
    is_number = isinstance(value, (int, float)) and not isinstance(value, bool)
    return float(value) if is_number and 0 <= value < 1e18 else None


def _first(value: _Object, *keys: str) -> Any:
    for key in keys:
        item = plain_data(value.get(key))
        if item is not None and (item or not isinstance(item, (list, dict))):
            return item
    return None


def _head(items: Any) -> _Object | None:
    first = plain_data(items[0]) if isinstance(items, (list, tuple)) and items else None
    return first if isinstance(first, Mapping) else None


def _mapping(value: Any) -> _Object:
    value = plain_data(value)
    return value if isinstance(value, Mapping) else {}
