"""The in-memory workspace, its remedies, and job files."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toolcall_eval.jobs import load_jobs
from toolcall_eval.jobs.grading import find_breaks
from toolcall_eval.jobs.loading import find_job, read_job
from toolcall_eval.jobs.workspace import Workspace
from toolcall_metrics import Call, InputError, Prediction

MY_JOBS = Path(__file__).parents[2] / "examples" / "my_jobs.yaml"


def edit(path, old, new):
    return Call("edit_file", {"path": path, "old_string": old, "new_string": new})


def file_job(text, goal, old, new):
    return read_job(
        {
            "id": "one-file",
            "query": "Edit it.",
            "tools": ["edit_file", "grep", "glob"],
            "state": {"files": {"a" * 60: text}},
            "goal": [{"file": "a" * 60} | goal],
            "solution": [{"name": "edit_file", "arguments": edit("a" * 60, old, new).arguments}],
        }
    )


def test_a_real_file_is_neither_read_nor_changed(tmp_path):
    real = tmp_path / "notes.txt"
    real.write_text("real")
    workspace = Workspace(find_job("rename"))
    for call in (Call("read_file", {"path": str(real)}), edit(str(real), "real", "changed")):
        assert workspace.call(call).result == {"error": "no such file"}
    assert real.read_text() == "real"


def test_patterns_that_make_a_backtracking_engine_hang_return():
    workspace = Workspace(file_job("a" * 200 + "!\nb\n", {"line": "b", "becomes": "c"}, "b", "c"))
    assert workspace.call(Call("grep", {"pattern": "(a+)+$"})).result == {"matches": []}
    assert workspace.call(Call("glob", {"pattern": "*a" * 30 + "b"})).result == {"paths": []}
    for pattern in ("((a{1000}){1000}){1000}", "(", "a" * 10_000):
        assert workspace.call(Call("grep", {"pattern": pattern})).refusal.field == "pattern"
    assert len(workspace.call(Call("grep", {"pattern": r"^(b|a+!)$"})).result["matches"]) == 2


@pytest.mark.parametrize("remedy", ["unique_match", "whole_lines"])
def test_a_strict_edit_turns_the_silent_comment_edit_into_an_error(remedy):
    short = edit("config/billing.yaml", "invoice_prefix", "invoice_series")
    assert Workspace(find_job("rename")).call(short).result == {"edited": "config/billing.yaml"}
    move = Workspace(find_job("rename"), remedy).call(short)
    assert (move.refusal.field, move.changed) == ("old_string", False)


def test_the_path_is_filled_in_only_after_a_search_with_one_hit():
    pathless = Call("edit_file", {"old_string": "debug=true", "new_string": "debug=false"})
    for remedy, query, passed in (("fill_path", "debug", True), ("fill_path", "region", False), (None, "debug", False)):
        workspace = Workspace(find_job("deep-path"), remedy)
        workspace.call(Call("search", {"query": query}))
        assert workspace.call(pathless).after.passed is passed


@pytest.mark.parametrize("remedy", ["unique_match", "whole_lines", "fill_path", "prune"])
def test_every_solution_still_passes_under_a_remedy(remedy):
    for job in load_jobs():
        workspace = Workspace(job, remedy)
        assert [workspace.call(step.call) for step in job.solution][-1].after.passed, job.id


@pytest.mark.parametrize(
    ("goal", "old", "new"),
    [
        ({"line": "on: 1", "at": 4, "becomes": "on: 2"}, "y:\n  on: 1", "y:\n  on: 2"),
        ({"line": "on: 1", "at": 4, "becomes": ""}, "y:\n  on: 1", "y:"),
        ({"line": "on: 1", "at": 4, "becomes": "on: 1\nup: 3"}, "y:\n  on: 1", "y:\n  on: 1\n  up: 3"),
    ],
)
def test_a_goal_may_change_delete_or_add_lines_and_tells_equal_lines_apart(goal, old, new):
    job = file_job("x:\n  on: 1\ny:\n  on: 1\n", goal, old, new)
    assert Workspace(job).call(edit("a" * 60, old, new)).after.passed
    assert Workspace(job).call(edit("a" * 60, old.replace("y", "x"), new.replace("y", "x"))).after.damage


@given(st.data())
def test_whatever_is_called_a_job_either_passes_or_has_a_break(data):
    job = data.draw(st.sampled_from(load_jobs()))
    known = [value for step in job.solution for value in step.arguments.values()]
    values = st.sampled_from([*known, *known, "\n", "e", "", None, 0, 1e308, [], "\ud800"]) | st.text(max_size=3)
    workspace = Workspace(job, data.draw(st.sampled_from([None, "whole_lines", "fill_path", "prune"])))
    for _ in range(data.draw(st.integers(0, 8))):
        step = data.draw(st.sampled_from(job.solution))
        tool = data.draw(st.sampled_from(job.tools))
        wild = Call(tool.name, {name: data.draw(values) for name in tool.parameters["properties"]})
        workspace.call(data.draw(st.sampled_from([step.call, wild])))
    breaks = find_breaks(workspace, "stopped", Prediction())
    assert bool(breaks) is not workspace.standing.passed
    assert all(1 <= found.step <= len(workspace.moves) + 1 for found in breaks)


def test_a_users_own_tools_work_on_their_own_tables():
    workspace = Workspace(find_job("close-ticket", MY_JOBS))
    workspace.call(Call("give_points", {"owner": "ruth", "points": 5.0}))
    assert workspace.call(Call("close_ticket", {"ticket_id": "K-204"})).after.passed


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tools": ["serch"]}, "no built-in tool 'serch'"),
        ({"tools": [{"name": "edit_file", "does": "edit_file"}]}, "must include `path`"),
        ({"tools": [{"name": "x", "does": "add"}]}, r"`tools\[0\]`: .* needs a `table`"),
        ({"goals": []}, "`goals`"),
        ({"goal": [{"file": "proxy.conf", "line": "listen 80", "becomes": "x"}]}, "0 times"),
        ({"goal": [{"file": "other.conf", "line": "a", "becomes": "x"}]}, "not in `state.files`"),
        ({"goal": [{"file": "proxy.conf"}]}, "a goal item has"),
        ({"goal": [{"file": "proxy.conf", "line": "listen 8080", "becomes": "x"}]}, "goal does not name"),
        ({"solution": [{"name": "search", "arguments": {"query": "a"}}]}, "does not reach the goal"),
        ({"solution": [{"name": "search"}]}, "step 1 of the solution"),
        ({"prune": ["search"]}, "the solution needs"),
        ({"id": "close-ticket"}, "two jobs have the id"),
    ],
)
def test_an_unsound_job_is_refused_with_its_place_and_cause(tmp_path, change, message):
    port, ticket = (job.to_json() for job in load_jobs(MY_JOBS))
    (tmp_path / "jobs.json").write_text(json.dumps([ticket, port | change]))
    with pytest.raises(InputError, match=f"jobs.json, job 2 .*{message}"):
        load_jobs(tmp_path / "jobs.json")
