"""What particular servers are reported to do, replayed on a stand-in."""

import json

import pytest

from chat_server import ChatServer, Reply, completion, refusal
from toolcall_eval import ModelOptions, ModelUnusable, load_model
from toolcall_metrics import Call, Tool

pytestmark = pytest.mark.usefixtures("waits")

VENT = Tool("vent.set", "Move the vent.", {"type": "object", "properties": {"to": {"type": "string"}}})
OPEN = completion("vent_set", '{"to": "open"}')
OPENED = (Call("vent.set", {"to": "open"}),)
NEEDS_RESPONSES = refusal(
    400,
    "Function tools with reasoning_effort are not supported for m in /v1/chat/completions. "
    "To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
    param="reasoning_effort",
)
THOUGHT = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "sealed"}
CALL = {"type": "function_call", "id": "fc_1", "call_id": "call_1", "name": "vent_set", "arguments": '{"to": "open"}'}
RESPONSE = {"object": "response", "status": "completed", "error": None, "output": [THOUGHT, CALL]}


@pytest.fixture
def server():
    with ChatServer() as running:
        yield running


def connect(server, answer, kind="openai"):
    server.answer = answer
    return load_model(f"{kind}:m", ModelOptions(server.url))


def ask(model, tools=(VENT,)):
    return model.open(tools, "s").ask("Open the vent")


def reasoning_model(request):
    if "messages" in request:
        return OPEN if request.get("reasoning_effort") == "none" else NEEDS_RESPONSES
    return refusal(400, "Unsupported parameter", param="temperature") if "temperature" in request else Reply(RESPONSE)


def test_a_model_that_refuses_tools_on_chat_completions_is_asked_through_responses(server, monkeypatch, caplog):
    monkeypatch.setenv("TOOLCALL_OPENAI_BODY", '{"reasoning_effort": "low"}')
    model = connect(server, reasoning_model)
    answers = [ask(model), ask(model)]
    assert [(answer.calls, answer.flags["api"]) for answer in answers] == [(OPENED, "responses")] * 2
    assert [path for path, _ in server.heads] == ["/v1/chat/completions", *["/v1/responses"] * 3]
    assert caplog.text.count("Responses API") == 1
    assert server.requests[-1] == {
        "model": "m",
        "input": [{"role": "system", "content": "s"}, {"role": "user", "content": "Open the vent"}],
        "tools": [{"type": "function", **VENT.for_model(), "name": "vent_set", "strict": False}],
        "store": False,
        "include": ["reasoning.encrypted_content"],
        "reasoning": {"effort": "low"},
        "max_output_tokens": 2048,
    }


def test_without_a_responses_api_reasoning_is_turned_off_unless_the_user_set_it(server, monkeypatch, caplog):
    def gateway(request):
        return reasoning_model(request) if "messages" in request else refusal(404, "no such path")

    answer = ask(connect(server, gateway))
    assert (answer.calls, answer.flags["reasoning_effort"], "does not reason" in caplog.text) == (OPENED, "none", True)
    monkeypatch.setenv("TOOLCALL_OPENAI_BODY", '{"reasoning_effort": "low"}')
    with pytest.raises(ModelUnusable, match="Use a server with the Responses API"):
        ask(connect(server, gateway))


def test_responses_get_their_reasoning_back_with_the_results(server):
    model = connect(server, lambda request: Reply(RESPONSE), "openai-responses")
    conversation = model.open_after([VENT], "", [{"role": "assistant", "content": "Hello"}])
    conversation.ask("Open the vent")
    conversation.tell([{"ok": True}])
    assert server.requests[1]["input"] == [
        {"role": "assistant", "content": "Hello"},
        {"role": "user", "content": "Open the vent"},
        THOUGHT,
        {key: value for key, value in CALL.items() if key != "id"},
        {"type": "function_call_output", "call_id": "call_1", "output": '{"ok": true}'},
    ]


def test_an_incomplete_response_is_malformed(server):
    cut = RESPONSE | {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}, "output": []}
    assert "cut off" in ask(connect(server, lambda request: Reply(cut), "openai-responses")).malformed


def catalog_of(tokens):
    return [VENT, Tool("filler", "word" * (tokens - 90))]


def counting(context, kept):
    def answer(request):
        tokens = len(json.dumps([request["messages"], request.get("tools")])) // 4
        return completion("vent_set", usage=(tokens if tokens <= context else kept, 9))

    return answer


@pytest.mark.parametrize(("context", "kept"), [(4096, 4096), (4096, 2050), (2048, 2048), (3000, 3000)])
def test_a_prompt_that_the_server_cut_is_an_error_that_says_what_to_set(server, context, kept):
    model = connect(server, counting(context, kept))
    sizes = [600, context + 100, 3 * context, context - 100, kept - 20, context + 100]
    errors = [ask(model, catalog_of(size)).error for size in sizes]
    assert [error is not None for error in errors] == [size > context for size in sizes]
    assert f"{kept} tokens" in errors[1] and "OLLAMA_CONTEXT_LENGTH" in errors[1]
    assert len(server.requests) <= len(sizes) + 3


@pytest.mark.parametrize("answer", [counting(10**6, 0), lambda request: completion("vent_set", usage=(2048, 9))])
def test_whole_prompts_and_made_up_counts_are_not_taken_for_cut_ones(server, answer):
    model = connect(server, answer)
    assert [ask(model, catalog_of(size)).error for size in range(2020, 2080)] == [None] * 60
    assert len(server.requests) <= 66


def test_geminis_wait_is_read_from_the_error_and_its_filtered_call_is_malformed(server, waits):
    details = [{"@type": "QuotaFailure"}, {"@type": "RetryInfo", "retryDelay": "34s"}]
    replies = [Reply([{"error": {"code": 429, "message": "Quota exceeded", "details": details}}], 429)]
    filtered = completion(finish="function_call_filter: MALFORMED_FUNCTION_CALL")
    answer = ask(connect(server, lambda request: replies.pop() if replies else filtered))
    assert (answer.error, bool(answer.malformed), waits[0]) == (None, True, pytest.approx(34, abs=2))


@pytest.mark.parametrize(
    "within", [lambda error: error, lambda error: {"choices": [error | {"finish_reason": "error"}]}]
)
def test_openrouters_errors_within_a_200_are_retried_and_keep_the_providers_words(server, within):
    error = {"error": {"code": 502, "message": "Provider returned error", "metadata": {"raw": "out of memory"}}}
    answer = ask(connect(server, lambda request: Reply(within(error))))
    assert answer.error == "HTTP 502: Provider returned error: out of memory (tried 4 times)"


def test_an_empty_message_is_an_error(server):
    assert ask(connect(server, lambda request: Reply({"choices": [{"message": {}}]}))).error


def test_anthropics_400_for_no_credit_stops_the_run(server):
    with pytest.raises(ModelUnusable, match="out of credit"):
        ask(connect(server, lambda request: refusal(400, "Your credit balance is too low to access the API.")))
