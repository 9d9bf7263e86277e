import json
from pathlib import Path

import numpy as np
import pydantic
import pytest
from hypothesis import given
from hypothesis import strategies as st

from toolcall_metrics import Call
from toolcall_metrics.json_values import dump_json, parse_json
from toolcall_metrics.replies import read_call, read_reply
from toolcall_metrics.rows import call_to_row, prediction_to_row, read_prediction
from toolcall_metrics.scoring import score

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/replies.jsonl").read_bytes().splitlines()]
NO_CALL_DUE = {"id": "t", "query": "q", "tools": [], "gold": []}
ARGUMENTS = {"position": "open"}
VENT = Call("set_vent", ARGUMENTS)
OPENAI_CALL = {"id": "c", "type": "function", "function": {"name": "set_vent", "arguments": json.dumps(ARGUMENTS)}}
TOOL_USE = {"type": "tool_use", "id": "c", "name": "set_vent", "input": ARGUMENTS}
DECOY = '<tool_call>{"name": "decoy", "arguments": {}}</tool_call>'


def chat(finish="stop", **message):
    return {"choices": [{"message": {"role": "assistant", **message}, "finish_reason": finish}]}


PROVIDERS = {
    "chat": chat("tool_calls", tool_calls=[OPENAI_CALL], reasoning_content=DECOY)
    | {"usage": {"prompt_tokens": 11, "completion_tokens": 7}},
    "responses": {
        "object": "response",
        "status": "completed",
        "error": None,
        "output": [
            {"type": "reasoning", "summary": [{"type": "summary_text", "text": DECOY}]},
            {"type": "web_search_call", "id": "w", "status": "completed", "action": {"type": "search"}},
            {"type": "function_call", "call_id": "c", **OPENAI_CALL["function"]},
        ],
        "usage": {"input_tokens": 11, "output_tokens": 7},
    },
    "anthropic": {
        "type": "message",
        "role": "assistant",
        "content": [{"type": "thinking", "thinking": DECOY}, {"type": "text", "text": "Opening."}, TOOL_USE],
        "stop_reason": "tool_use",
        "usage": {"input_tokens": 11, "output_tokens": 7},
    },
    "gemini": {
        "candidates": [
            {
                "content": {
                    "parts": [
                        {"text": DECOY, "thought": True, "function_call": None},
                        {"text": None, "function_call": {"name": "set_vent", "args": ARGUMENTS}},
                    ]
                },
                "finish_reason": "STOP",
            }
        ],
        "usage_metadata": {"prompt_token_count": 11, "candidates_token_count": 7},
    },
    "ollama": {
        "message": {"role": "assistant", "content": "", "thinking": DECOY, "tool_calls": [OPENAI_CALL]},
        "done": True,
        "prompt_eval_count": 11,
        "eval_count": 7,
    },
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_replies_that_broke_other_tools(case):
    prediction = read_reply(case["response"])
    if "calls" in case["expect"]:
        assert [call_to_row(call) for call in prediction.calls] == case["expect"]["calls"]
        assert prediction.malformed is None and prediction.error is None
    else:
        assert score(NO_CALL_DUE, prediction).outcome == case["expect"]["outcome"]


@pytest.mark.parametrize("encode", [dict, json.dumps, lambda reply: json.dumps(reply).encode()])
@pytest.mark.parametrize("provider", PROVIDERS)
def test_each_provider_gives_its_call_reasoning_and_tokens(provider, encode):
    prediction = read_reply(encode(PROVIDERS[provider]))
    assert (prediction.calls, prediction.reasoning) == ((VENT,), DECOY)
    assert (prediction.input_tokens, prediction.output_tokens) == (11, 7)
    assert (prediction.recovered, prediction.malformed, prediction.error) == (False, None, None)


@pytest.mark.parametrize(
    "reply",
    [
        VENT,
        [VENT],
        [OPENAI_CALL],
        [{"set_vent": json.dumps(ARGUMENTS)}],
        np.array([{"name": "set_vent", "arguments": ARGUMENTS}]),
        {"tool_calls": np.array([OPENAI_CALL])},
        chat(function_call=OPENAI_CALL["function"]),
        chat(content=DECOY, tool_calls=[OPENAI_CALL]),
        {"type": "ai", "content": [TOOL_USE], "tool_calls": [{"name": "set_vent", "args": ARGUMENTS}]},
        {"output": {"message": {"content": [{"toolUse": {"name": "set_vent", "input": ARGUMENTS}}]}}},
        pydantic.create_model("Completion", choices=(list, ...))(**chat(tool_calls=[OPENAI_CALL])),
    ],
)
def test_other_holders_of_one_call(reply):
    prediction = read_reply(reply)
    assert (prediction.calls, prediction.recovered, prediction.malformed) == ((VENT,), False, None)


def test_a_call_left_in_text_is_marked_as_recovered():
    prediction = read_reply(chat(content="[set_vent(position='open')]"))
    assert (prediction.calls, prediction.recovered) == ((VENT,), True)


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("", "correct_abstention"),
        ([], "correct_abstention"),
        (chat(content=None, refusal="I won't."), "correct_abstention"),
        (chat(content="No.", tool_calls=[]), "correct_abstention"),
        ({"type": "respond", "success": True, "function_calls": []}, "correct_abstention"),
        (chat("length", content="Let me"), "malformed"),
        (chat("length", tool_calls=[OPENAI_CALL]), "malformed"),
        (chat("tool_calls", content=""), "malformed"),
        (chat(tool_calls=[{"function": {"name": "f", "arguments": "[1]"}}]), "malformed"),
        (chat(tool_calls=[{"function": {"name": "f", "arguments": '{"a": NaN}'}}]), "malformed"),
        (chat(tool_calls=[{"function": {"arguments": "{}"}}]), "malformed"),
        ({"role": "assistant", "content": [TOOL_USE], "stop_reason": "max_tokens"}, "malformed"),
        ({"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}, "output": []}, "malformed"),
        ({"candidates": [{"finishReason": "MAX_TOKENS"}]}, "malformed"),
        ({"message": {"content": "I"}, "done": True, "done_reason": "length"}, "malformed"),
        ({"success": False, "error": "cut", "error_code": "truncated", "function_calls": []}, "malformed"),
        ({"success": False, "error": "bad JSON", "error_code": "malformed", "function_calls": []}, "malformed"),
        ({"surprise": 1}, "malformed"),
        (7, "malformed"),
        (None, "error"),
        ({"choices": []}, "error"),
        ({"error": {"message": "overloaded"}}, "error"),
        (chat("content_filter", content=None), "error"),
        ({"candidates": [{"finishReason": "SAFETY"}]}, "error"),
        ({"promptFeedback": {"blockReason": "OTHER"}}, "error"),
        ({"success": False, "error": "no weights", "function_calls": []}, "error"),
    ],
)
def test_only_a_real_refusal_is_an_abstention(reply, outcome):
    assert score(NO_CALL_DUE, read_reply(reply)).outcome == outcome


def test_needle_keeps_its_confidence_flags_and_withheld_calls():
    prediction = read_reply(
        {
            "success": True,
            "error": None,
            "function_calls": [],
            "suppressed_calls": [call_to_row(VENT)],
            "confidence": 0.25,
            "validation": {"ungrounded": ["set_vent.position"], "negation": True},
            "decode_tps": 90.0,
            "peak_ram_mb": 60,
        }
    )
    assert (prediction.calls, prediction.suppressed_calls, prediction.confidence) == ((), (VENT,), 0.25)
    assert prediction.flags == {"ungrounded": ["set_vent.position"], "negation": True, "peak_ram_mb": 60}
    assert prediction.tokens_per_second == 90


def test_arguments_under_an_unknown_key_are_not_taken_for_no_arguments():
    call = read_call({"name": "set_vent", "argumnets": ARGUMENTS})
    assert call.name == "set_vent" and not call.readable
    assert read_call(call_to_row(call)) == call


KEYS = st.sampled_from(
    """choices message content tool_calls function name arguments candidates parts functionCall args output type text
    error done status usage input_tokens function_calls confidence validation ungrounded finish_reason role summary
    suppressed_calls eval_count eval_duration response input""".split()  # noqa: SIM905
)
LEAVES = (
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "{}", "tool_use", "length", DECOY])
)
VALUES = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4))


@given(VALUES)
def test_any_value_gets_a_verdict_that_survives_storage(value):
    prediction = read_reply(value)
    stored = read_prediction(parse_json(dump_json(prediction_to_row(prediction))))
    assert score(NO_CALL_DUE, stored) == score(NO_CALL_DUE, prediction)
