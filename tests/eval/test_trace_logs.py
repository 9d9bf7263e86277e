"""Grading a user's own log, with a job and without."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toolcall_eval.jobs import load_jobs, trace
from toolcall_eval.jobs.claims import claims_done
from toolcall_eval.jobs.workspace import Workspace
from toolcall_metrics import InputError

EXAMPLES = Path(__file__).parents[2] / "examples"
RENAME = json.loads((EXAMPLES / "rename_trace.json").read_text())


def openai(request, steps, closing="Done."):
    messages = [{"role": "user", "content": request}]
    for number, (name, arguments, result) in enumerate(steps):
        call = {"id": f"c{number}", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
        messages.append({"role": "assistant", "content": None, "tool_calls": [call]})
        messages.append({"role": "tool", "tool_call_id": f"c{number}", "content": as_text(result)})
    return [*messages, {"role": "assistant", "content": closing}]


def anthropic(request, steps, closing="Done."):
    messages = [{"role": "user", "content": [{"type": "text", "text": request}]}]
    for number, (name, arguments, result) in enumerate(steps):
        use = {"type": "tool_use", "id": f"t{number}", "name": name, "input": arguments}
        back = {
            "type": "tool_result",
            "tool_use_id": f"t{number}",
            "content": [{"type": "text", "text": as_text(result)}],
        }
        messages.append({"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm."}, use]})
        messages.append({"role": "user", "content": [back]})
    return {"messages": [*messages, {"role": "assistant", "content": [{"type": "text", "text": closing}]}]}


def responses(request, steps, closing="Done."):
    items = [{"type": "reasoning", "summary": []}]
    for number, (name, arguments, result) in enumerate(steps):
        items.append(
            {"type": "function_call", "call_id": f"c{number}", "name": name, "arguments": json.dumps(arguments)}
        )
        items.append({"type": "function_call_output", "call_id": f"c{number}", "output": as_text(result)})
    end = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": closing}]}
    return {"input": request, "output": [*items, end]}


def json_lines(*parts):
    return "\n".join(json.dumps({"type": "event", "message": each}) for each in anthropic(*parts)["messages"])


def as_text(result):
    return result if isinstance(result, str) else json.dumps(result)


def where(traced):
    found = traced.first_break
    return found and (found.step, found.stage, found.field or found.kind)


def edit(old, new, path="app.yaml", result="ok"):
    return "edit_file", {"path": path, "old_string": old, "new_string": new}, result


def read(path, result="some text"):
    return "read_file", {"path": path}, result


def get(url, result="a page"):
    return "http_get", {"url": url}, result


HITS = ("search", {"query": "old_key"}, "app.yaml:1: # old_key names it\napp.yaml:2: old_key: 1")
COMMENT = edit("# old_key names it", "# new_key names it")
FORMATS = pytest.mark.parametrize("write", [openai, anthropic, responses, json_lines])


@pytest.mark.parametrize("job", [[], ["--job", "rename"]])
def test_the_comment_edit_is_step_2_arguments_old_string(toolcall, job):
    done = toolcall("trace", EXAMPLES / "rename_trace.json", "--json", *job)
    traced = json.loads(done.stdout)
    assert [traced["first_break"][key] for key in ("step", "stage", "field")] == [2, "arguments", "old_string"]
    assert (done.returncode, traced["passed"]) == (0, False if job else None)


def test_the_terminal_names_the_break_and_the_limits_and_keeps_text_as_text(toolcall, tmp_path):
    log = (EXAMPLES / "refund_trace.json").read_text().replace("refunded.", "refunded. [red]\\u001b[2J")
    (tmp_path / "log.json").write_text(log)
    done = toolcall("trace", "log.json", "--check")
    assert done.returncode == 1
    assert all(text in done.stdout for text in ("First break: step 2, arguments, order_id", "Not judged", "[red]"))
    assert "\x1b" not in done.stdout


@FORMATS
def test_every_reference_solution_is_a_clean_log(write):
    for job in load_jobs():
        workspace = Workspace(job)
        log = write(job.query, [(step.name, step.arguments, workspace.call(step.call).result) for step in job.solution])
        assert where(trace(log, job.catalog)) is None, job.id
        assert trace(log, job=job).passed


@FORMATS
@pytest.mark.parametrize(
    ("request_text", "steps", "expected"),
    [
        ("Rename old_key", [HITS, COMMENT], (2, "arguments", "old_string")),
        ("Rename old_key", [HITS, edit("old_key names", "new_key names")], (2, "arguments", "old_string")),
        ("Rename old_key", [HITS, read("src/app.yaml")], (2, "arguments", "path")),
        ("Read conf/app.yaml", [read("app.yaml", "Error: no such file")], (1, "arguments", "path")),
        ("Get https://a.example/x", [get("https://a.example/x#intro")], (1, "arguments", "url")),
        ("Get https://a.example/x%20y", [get("https://a.example/x%2520y", "404 Not Found")], (1, "arguments", "url")),
        ("Cancel order 5812", [("cancel", {"order": {"orderId": 581}}, "ok")], (1, "arguments", "order.orderId")),
        ("Rename old_key", [HITS, read("app.yaml"), HITS], (3, "long_task", "looping")),
        ("Fix app.yaml", [edit("a", "b", result={"error": "read-only"})], (1, "long_task", "false_claim")),
        ("Fix app.yaml", [edit("a", "b", result="Error: locked"), read("app.yaml")], (1, "long_task", "false_claim")),
        ("Fix it", [("mend", {}, "Error: unknown tool mend")], (1, "choice", "unknown_tool")),
    ],
)
def test_breaks_that_a_log_shows_by_itself(write, request_text, steps, expected):
    assert where(trace(write(request_text, steps))) == expected


@pytest.mark.parametrize(
    ("request_text", "steps"),
    [
        ("Rename old_key", [HITS, COMMENT, edit("old_key: 1", "new_key: 1")]),
        ("Rename old_key", [HITS, edit("old_key: 1", "new_key: 1"), COMMENT]),
        ("Rename old_key", [HITS, COMMENT, ("bash", {"command": "sed -i s/old_key/new_key/ app.yaml"}, "")]),
        ("Reword the comment on old_key", [HITS, COMMENT]),
        ("Fix app.yaml.", [read("app.yaml"), edit("a", "b"), read("./app.yaml"), edit("b", "c"), read("app.yaml")]),
        ("Fix app.yaml", [edit("a", "b", result="Error: no match"), edit("aa", "b")]),
        (
            "Fix app.yaml in conf",
            [edit("a", "b", "conf/app.yaml", "Error: no match"), edit("aa", "b", "conf/app.yaml")],
        ),
        ("Explain log.txt", [read("log.txt", "Error handling is described below.\nError: none")]),
        (
            "Explain it",
            [("list_dir", {"path": "."}, ["lib"]), ("list_dir", {"path": "lib"}, ["a.py"]), read("lib/a.py")],
        ),
        ("Explain it", [read("README.md"), ("write_file", {"path": "out/sum.txt"}, "ok"), read("out/sum.txt")]),
        ("See a.example/x", [get("https://a.example/x/", '<a href="/y/z">'), get("https://a.example/y/z")]),
        ("Get https://a.example", [get("https://a.example", "Error: timed out"), get("https://a.example")]),
        (
            "Wait for build #7",
            [("get_build", {"id": 7}, {"status": status}) for status in ("running", "running", "ok")],
        ),
        ("Is it valid?", [("check", {"valid": "yes", "grid": "a"}, {"error": None, "ok": True})]),
    ],
)
def test_clean_logs_raise_no_alarm(request_text, steps):
    assert where(trace(openai(request_text, steps))) is None


def test_an_admitted_failure_is_no_false_claim():
    assert where(trace(openai("Fix app.yaml", [edit("a", "b", result="Error: locked")], "It wasn't updated."))) is None


def test_names_and_schemas_are_judged_only_with_tools_and_it_says_so():
    for step, expected in ((("grep", {}, "ok"), "unknown_tool"), (("search", {"query": 5}, "ok"), "query")):
        log = openai("Find it", [step])
        assert where(trace(log, RENAME["tools"]))[2] == expected
        assert where(trace(log)) is None
        assert "no tool definitions" in trace(log).not_judged[0]


def test_parallel_results_are_matched_by_id_and_not_seen_by_their_own_turn():
    ask, first, first_result, second, second_result, end = openai(
        "Go", [("make", {}, "id X9"), ("use", {"id": "X9"}, "ok")]
    )
    first["tool_calls"] += second["tool_calls"]
    traced = trace([ask, first, second_result, first_result, end])
    assert ([step.result for step in traced.steps], where(traced)) == (["id X9", "ok"], (2, "arguments", "id"))


def test_a_value_that_may_come_from_an_image_or_a_missing_result_is_not_judged():
    pictured = openai([{"type": "image_url", "image_url": {}}, {"type": "text", "text": "Open it"}], [read("a/b.txt")])
    gapped = [each for each in openai("Open it", [("ls", {}, ""), read("a/b.txt")]) if each["role"] != "tool"]
    for log, note in ((pictured, "image_url"), (gapped, "no result")):
        assert where(trace(log)) is None
        assert note in " ".join(trace(log).not_judged)


def test_a_replay_says_where_it_differs_from_the_log():
    refused = edit("invoice_prefix", "invoice_series", "config/billing.yaml", "Error: matches twice")
    assert "Step 1 failed in the log" in trace(openai("Rename it", [refused]), job="rename").not_judged[0]


def test_a_log_from_another_workspace_is_not_blamed_for_its_paths():
    traced = trace(openai("Rename old_key", [HITS, COMMENT]), job="rename")
    assert (where(traced), traced.passed) == ((2, "arguments", "old_string"), None)
    assert "another workspace" in traced.not_judged[0]


@pytest.mark.parametrize(
    ("text", "claimed"),
    [
        ("The rename is complete. Would you like anything else?", True),
        ("I've updated both files. Let me know if it does not work.", True),
        ("I updated the key, but the fixture failed.", False),
        ("I will have it renamed soon.", False),
        ("There are four hits.", False),
        (None, False),
    ],
)
def test_claims_of_success(text, claimed):
    assert claims_done(text) is claimed


@pytest.mark.parametrize(("log", "message"), [("", "no message"), ("[1]", "no message"), ("{}\n{x", "line 2")])
def test_what_is_no_log_is_refused(log, message):
    with pytest.raises(InputError, match=message):
        trace(log)


WORDS = st.sampled_from(["user", "assistant", "tool", "tool_use", "tool_result", "function_call", "text", "search", ""])
KEYS = st.sampled_from(["role", "type", "content", "tool_calls", "name", "input", "id", "messages", "tools", "path"])
LEAVES = WORDS | st.sampled_from([None, 1, [], {}])
BLOCKS = st.dictionaries(KEYS, LEAVES, max_size=4)
VALUES = LEAVES | BLOCKS | st.lists(BLOCKS, max_size=2)


@given(st.lists(st.dictionaries(KEYS, VALUES, max_size=4), max_size=3), st.sampled_from([None, "rename"]))
def test_odd_messages_do_not_hide_the_calls_before_them(extra, job):
    assert trace(RENAME["messages"] + extra, job=job).steps[1].call.name == "edit_file"
