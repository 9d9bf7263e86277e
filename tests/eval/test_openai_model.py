import email.utils
import json
import math
import threading
import time

import pytest

from chat_server import DROP, HALF, HANG, TRICKLE, ChatServer, Reply, completion, refusal
from toolcall_eval import ModelOptions, ModelUnusable, load_model
from toolcall_eval.models import Turn, openai
from toolcall_metrics import Call, InputError, Tool

pytestmark = pytest.mark.usefixtures("waits")

VENT = Tool("set_vent", "Move the vent.", {"type": "object", "properties": {"to": {"type": "string"}}}, harm="high")
OPEN = completion("set_vent", '{"to": "open"}')
OPENED = (Call("set_vent", {"to": "open"}),)
LLAMA = {"build_info": "b1", "model_path": "/models/a.gguf", "chat_template_caps": {"supports_tools": True}}
KEY = "sk-test-0123456789abcdef"


@pytest.fixture
def server():
    with ChatServer(lambda request: OPEN) as running:
        yield running


def connect(server, **options):
    return load_model("openai:m", ModelOptions(**{"base_url": server.url} | options))


def ask(model, tools=(VENT,)):
    return model.open(tools, "the system").ask("Open the vent")


def in_turn(*replies):
    remaining = list(replies)
    return lambda request: remaining.pop(0) if len(remaining) > 1 else remaining[0]


def tokens(*pairs):
    return {"content": [{"token": text, "logprob": math.log(chance)} for text, chance in pairs]}


def test_the_request_has_the_schema_as_written_and_no_harm(server):
    model = connect(server)
    prediction = ask(model)
    assert (prediction.calls, prediction.confidence, model.deterministic) == (OPENED, None, False)
    assert server.heads[0][0] == "/v1/chat/completions"
    assert server.requests[0] == {
        "model": "m",
        "messages": [{"role": "system", "content": "the system"}, {"role": "user", "content": "Open the vent"}],
        "tools": [{"type": "function", "function": VENT.for_model()}],
        "logprobs": True,
        "temperature": 0,
        "max_tokens": 2048,
    }


def test_forbidden_names_are_mapped_there_and_back_without_collisions(server):
    names = ["vent.set", "vent_set", "vent set", "é" * 70, "è" * 70]
    for place, name in enumerate(names):
        server.answer = lambda request, place=place: completion(request["tools"][place]["function"]["name"])
        assert ask(connect(server), [Tool(name) for name in names]).calls == (Call(name, {}),)
    sent = [tool["function"]["name"] for tool in server.requests[0]["tools"]]
    assert sent == ["vent_set_2", "vent_set", "vent_set_3", "_" * 64, "_" * 63 + "2"]


def test_results_go_back_with_the_servers_own_ids_and_signatures(server):
    signed = completion("set_vent", '{"to": "open"}')
    signed.body["choices"][0]["message"]["tool_calls"][0]["signature"] = "abc"
    server.answer = in_turn(signed, completion(content="Done."))
    conversation = connect(server).open([VENT], "s")
    conversation.ask("Open the vent")
    assert conversation.tell([{"ok": True}]).text == "Done."
    called, result = server.requests[1]["messages"][2:]
    assert called["tool_calls"][0]["signature"] == "abc"
    assert result == {"role": "tool", "tool_call_id": "x1", "content": '{"ok": true}'}


def test_a_history_from_elsewhere_is_sent_as_calls_and_results(server):
    connect(server).continue_from([Tool("a.b")], "s", "q", [Turn((Call("a.b", {"x": 1}), Call("", "{")), (1, 2))])
    called, *results = server.requests[0]["messages"][2:]
    assert [entry["function"]["arguments"] for entry in called["tool_calls"]] == ['{"x":1}', "{}"]
    assert called["tool_calls"][0]["function"]["name"] == "a_b"
    assert [result["tool_call_id"] for result in results] == [entry["id"] for entry in called["tool_calls"]]


@pytest.mark.parametrize(
    ("reply", "confidence"),
    [
        (completion("set_vent", logprobs=tokens(("<tool_call>", 0.5), ("set_vent", 0.8))), 0.4),
        (completion("set_vent", logprobs=tokens(("<think>hm", 0.1), ("</think>", 0.2), ("set_vent", 0.8))), 0.8),
        (completion("set_vent", content="Sure.", logprobs=tokens(("Sure.", 0.1), ("set_vent", 0.8))), 0.8),
        (completion("set_vent", content="Sure.", logprobs=tokens(("Sure.", 0.1))), None),
        (completion(content="No way", logprobs=tokens(("No", 0.7), (" way", 0.1))), 0.7),
        (completion("set_vent", logprobs={"content": None}), None),
        (completion("set_vent", logprobs={"content": [{"token": "a", "logprob": None}]}), None),
    ],
)
def test_confidence_comes_from_the_tokens_of_the_answer_or_is_absent(server, reply, confidence):
    server.answer = in_turn(reply)
    assert ask(connect(server)).confidence == pytest.approx(confidence)


@pytest.mark.parametrize(
    "reply",
    [
        completion("set_vent", '{"to": "op', finish="length"),
        completion("set_vent", '{"to": "op'),
        completion(content="Let me th", finish="length"),
        completion("set_vent", "{}", usage=(900, 2048)),
        refusal(500, "Failed to parse input at pos 12: <tool_call>"),
        refusal(400, "Failed to call a function.", code="tool_use_failed"),
    ],
)
def test_a_cut_off_or_unreadable_call_is_the_models_failure(server, reply):
    server.answer = in_turn(reply)
    prediction = ask(connect(server))
    assert prediction.malformed and not prediction.error
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("reply", "cause", "attempts"),
    [
        (refusal(429, "slow down"), "HTTP 429: slow down (tried 4 times)", 4),
        (refusal(429, "tomorrow", {"Retry-After": "86400"}), "HTTP 429", 1),
        (Reply("<html>Bad Gateway</html>", 502), "HTTP 502", 4),
        (refusal(400, "too long", type="exceed_context_size_error"), "HTTP 400: too long", 1),
        (Reply({"choices": None}), "no choices", 1),
        (Reply("{broken"), "no choices", 1),
        (DROP, "dropped", 4),
        (HALF, "dropped", 4),
        (HANG, "timeout", None),
        (TRICKLE, "timeout", None),
    ],
)
def test_a_lasting_fault_is_one_tasks_error_after_bounded_retries(server, reply, cause, attempts):
    server.answer = in_turn(reply)
    assert cause in ask(connect(server, timeout=None if attempts else 0.1)).error
    assert len(server.requests) == attempts if attempts else len(server.requests) <= 1


@pytest.mark.parametrize("fault", [refusal(429, "busy"), refusal(500, "oops"), DROP])
def test_a_passing_fault_is_retried(server, fault):
    server.answer = in_turn(fault, OPEN)
    prediction = ask(connect(server))
    assert (prediction.calls, prediction.flags) == (OPENED, {"retries": 1})


@pytest.mark.parametrize("form", ["seconds", "milliseconds", "date"])
def test_retry_after_is_honoured(server, waits, form):
    headers = {
        "seconds": {"Retry-After": "100"},
        "milliseconds": {"retry-after-ms": "100000"},
        "date": {"Retry-After": email.utils.formatdate(time.time() + 100, usegmt=True)},
    }
    server.answer = in_turn(refusal(429, "busy", headers[form]), OPEN)
    assert ask(connect(server)).calls == OPENED
    assert waits == [pytest.approx(100, abs=20)]


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (refusal(401, "Incorrect API key"), "OPENAI_API_KEY"),
        (Reply([{"error": {"message": "API key not valid."}}], 400), "OPENAI_API_KEY"),
        (refusal(403, "Forbidden"), "OPENAI_API_KEY"),
        (refusal(429, "Quota", code="insufficient_quota"), "out of credit"),
        (refusal(404, 'model "m" not found, try pulling it first'), "model's name"),
        (refusal(400, "m is not a valid model ID"), "model's name"),
        (refusal(404, "Not Found"), "/v1"),
        (Reply("<!DOCTYPE html><p>Welcome"), "/v1"),
        (Reply("", 308, {"Location": "/v2"}), "redirects to /v2"),
        (refusal(400, "m does not support tools"), "supports tools"),
    ],
)
def test_a_wrong_key_address_or_model_stops_at_the_first_request(server, reply, advice):
    server.answer = in_turn(reply)
    with pytest.raises(ModelUnusable, match=advice):
        ask(connect(server))
    assert len(server.requests) == 1


def test_a_closed_port_stops_at_once_and_a_lost_server_after_retries(waits):
    with ChatServer(lambda request: Reply(OPEN.body, headers={"Connection": "close"})) as server:
        model = connect(server)
        assert ask(model).calls == OPENED
    with pytest.raises(ModelUnusable, match="can't reach"):
        connect(server).identity()
    assert not waits
    with pytest.raises(ModelUnusable, match="the same command resumes"):
        ask(model)


def test_the_default_address_is_not_asked_without_a_key(server, monkeypatch):
    monkeypatch.setattr(openai, "DEFAULT_BASE_URL", server.url)
    with pytest.raises(ModelUnusable, match="--base-url"):
        ask(load_model("openai:m"))
    assert not server.requests


@pytest.mark.parametrize("url", ["localhost:1", "ftp://127.0.0.1", "http://", "http://me:hunter2@127.0.0.1:port"])
def test_an_unreadable_url_is_bad_input_and_is_not_quoted(url):
    with pytest.raises(InputError, match="base URL") as raised:
        load_model("openai:m", ModelOptions(base_url=url))
    assert "hunter2" not in str(raised.value)


def test_refused_parameters_are_left_out_or_renamed_once(server, caplog):
    def strict(request):
        if "max_tokens" in request:
            return refusal(400, "Unsupported: 'max_tokens'. Use 'max_completion_tokens' instead.", param="max_tokens")
        if "temperature" in request:
            return refusal(400, "'temperature' does not support 0 with this model.")
        return refusal(403, "You are not allowed to request logprobs") if "logprobs" in request else OPEN

    server.answer = strict
    model = connect(server)
    assert ask(model).calls == OPENED
    assert ask(model).flags == {"refused_parameters": ["logprobs", "temperature"]}
    assert len(server.requests) == 5
    assert server.requests[-1]["max_completion_tokens"] == 2048
    assert caplog.text.count("refuses logprobs and temperature") == 1
    with pytest.raises(ModelUnusable, match="temperature that was set"):
        ask(connect(server, temperature=0.7))


def test_a_parameter_stays_if_leaving_it_out_did_not_help(server):
    server.answer = in_turn(refusal(400, "prompt plus max_tokens is too long"), refusal(400, "too long"), OPEN)
    model = connect(server)
    assert "too long" in ask(model).error
    ask(model)
    assert server.requests[-1]["max_tokens"] == 2048


def test_llama_cpp_is_asked_without_its_prompt_cache_and_its_500_is_final(server, monkeypatch):
    server.props, server.answer = Reply(LLAMA), in_turn(refusal(500, "bad schema"), OPEN)
    model = connect(server)
    assert "bad schema" in ask(model).error
    assert [request["cache_prompt"] for request in server.requests] == [False]
    monkeypatch.setenv("TOOLCALL_OPENAI_BODY", '{"cache_prompt": true, "logprobs": null}')
    ask(connect(server))
    assert server.requests[-1]["cache_prompt"] is True and "logprobs" not in server.requests[-1]
    assert connect(server).identity() != model.identity()


def test_llama_cpp_keeps_its_identity_on_another_port_but_not_with_other_weights(server):
    server.props = Reply(LLAMA)
    with ChatServer(props=Reply(LLAMA)) as moved, ChatServer(props=Reply(LLAMA | {"model_path": "b.gguf"})) as other:
        assert connect(server).identity() == connect(moved).identity() != connect(other).identity()


def test_a_template_without_tools_is_refused_before_any_task(server):
    server.props = Reply(LLAMA | {"chat_template_caps": {"supports_tools": False}})
    with pytest.raises(ModelUnusable, match="drop the tools"):
        connect(server).identity()


def test_a_wrong_key_for_llama_cpp_is_not_taken_for_another_server(server):
    server.props = refusal(401, "Invalid API Key", code=401, type="authentication_error")
    with pytest.raises(ModelUnusable, match="OPENAI_API_KEY"):
        connect(server).identity()


def counting(*parts):
    return lambda request: completion(content="No.", usage=(len(str([request.get(part) for part in parts])) // 4, 2))


def test_dropped_tools_are_noticed_by_the_token_count(server):
    server.answer = counting("messages")
    with pytest.raises(ModelUnusable, match="drops the tools"):
        ask(connect(server))


@pytest.mark.parametrize("answer", [counting("messages", "tools"), in_turn(completion(content="No.", usage=(9, 2)))])
def test_a_model_that_only_declines_is_scored_with_a_warning(server, answer, caplog):
    server.answer = answer
    model = connect(server)
    assert [ask(model).text for _ in range(5)] == ["No."] * 5
    model.close()
    assert "made no call in 5 replies" in caplog.text


def test_the_key_is_sent_and_never_kept(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY + "\n")
    server.answer = in_turn(completion(content=f"Yours is {KEY}"), refusal(400, f"bad {KEY}"), refusal(401, KEY))
    model = connect(server)
    kept = [ask(model), ask(model), model.identity()]
    with pytest.raises(ModelUnusable) as raised:
        ask(model)
    assert server.heads[0][1]["Authorization"] == f"Bearer {KEY}"
    assert KEY not in repr([kept, raised.value])


def test_credentials_in_the_url_are_sent_and_never_kept(server):
    server.answer = in_turn(refusal(400, "hunter2 and sesame are wrong"))
    model = connect(server, base_url=server.url.replace("//", "//me:hunter2@") + "/?key=sesame")
    kept = repr([ask(model), model.identity()])
    assert server.heads[0][0] == "/v1/chat/completions?key=sesame"
    assert server.heads[0][1]["Authorization"] == "Basic bWU6aHVudGVyMg=="
    assert "hunter2" not in kept and "sesame" not in kept


def test_a_proxy_is_used_except_for_loopback(server, monkeypatch):
    with ChatServer(lambda request: completion(content="proxied")) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        assert ask(connect(server)).calls == OPENED
        # The same server, passed off as remote, so that nothing could leave this machine.
        monkeypatch.setattr("toolcall_eval.models.address._is_loopback", lambda host: False)
        assert ask(connect(server)).text == "proxied"
        assert proxy.heads[0][0] == f"{server.url}/chat/completions"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert ask(connect(server)).calls == OPENED


def write_tasks(folder, queries):
    gold = [{"name": "set_vent", "arguments": {"to": "open"}}]
    rows = [{"id": query, "query": query, "tools": [VENT.for_model()], "gold": gold} for query in queries]
    (folder / "tasks.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return folder / "tasks.jsonl"


def test_requests_run_side_by_side(server, tmp_path):
    from toolcall_eval import run

    together = threading.Barrier(4, timeout=60)
    server.answer = lambda request: (together.wait(), OPEN)[1]
    options = ModelOptions(base_url=server.url, concurrency=4)
    assert (
        run("openai:m", tasks=write_tasks(tmp_path, "abcd"), out=tmp_path, options=options).summary.accuracy.count == 4
    )


def test_every_fault_gets_its_outcome_and_resuming_asks_only_the_errors(server, toolcall, tmp_path):
    now = {"Retry-After": "0"}
    faults = {
        "fine": in_turn(OPEN),
        "429-once": in_turn(refusal(429, "busy", now), OPEN),
        "500-once": in_turn(refusal(500, "oops"), OPEN),
        "drop-once": in_turn(DROP, OPEN),
        "cut-off": in_turn(completion("set_vent", '{"to": "op')),
        "429": in_turn(refusal(429, "busy", now)),
        "500": in_turn(refusal(500, f"oops {KEY}", now)),
        "hang": in_turn(HANG),
        "drop": in_turn(DROP),
        "null": in_turn(Reply({"choices": None})),
    }
    errors = ["429", "500", "drop", "hang", "null"]
    write_tasks(tmp_path, faults)

    def outcomes():
        arguments = ["--tasks", "tasks.jsonl", "--base-url", server.url, "--timeout", 3, "--concurrency", 4]
        finished = toolcall("run", "--model", "openai:m", *arguments, "--out", "out", env={"OPENAI_API_KEY": KEY})
        assert finished.returncode == 0, finished.stderr
        lines = next(tmp_path.glob("out/*/verdicts.jsonl")).read_text(encoding="utf-8").splitlines()
        assert len(lines) == len(faults)
        return {row["id"]: row["outcome"] for row in map(json.loads, lines)}

    healed = dict.fromkeys(faults, "correct") | {"cut-off": "malformed"}
    server.answer = lambda request: faults[request["messages"][-1]["content"]](request)
    assert outcomes() == healed | dict.fromkeys(errors, "error")
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())

    server.answer = in_turn(OPEN)
    server.requests.clear()
    assert outcomes() == healed
    assert sorted(request["messages"][-1]["content"] for request in server.requests) == errors


def test_a_key_in_the_extra_body_is_sent_but_not_stored(server, monkeypatch):
    monkeypatch.setenv("TOOLCALL_OPENAI_BODY", '{"seed": 1, "provider": {"api_key": "k1"}}')
    model = connect(server)
    ask(model)
    assert server.requests[-1]["provider"] == {"api_key": "k1"}
    stored = model.identity()["parameters"]
    assert (stored["seed"], stored["provider"]) == (1, {"api_key": "[hidden]"})
