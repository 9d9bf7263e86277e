"""The agent loop, remedies, storage and summary. Scripted functions stand in for models."""

import json
from pathlib import Path

import pytest

from toolcall_eval import ModelOptions, load_model
from toolcall_eval.cli.job_output import print_jobs
from toolcall_eval.jobs import count_job_runs, load_job_results, load_jobs, run_jobs, summarise_jobs
from toolcall_eval.jobs.loading import find_job
from toolcall_metrics import Call, InputError, Prediction

JOBS = load_jobs()
RENAME = find_job("rename")
SEARCH, KEY, FIXTURE_KEY = (step.call for step in RENAME.solution)


def answer(*calls, **details):
    return Prediction(calls=calls, **details)


def solver(query, tools, history):
    steps = next(job.solution for job in JOBS if job.query == query)
    return answer(steps[len(history)].call) if len(history) < len(steps) else answer(text="Done.")


def scripted(*answers):
    def model(query, tools, history):
        return answers[min(len(history), len(answers) - 1)]

    return load_model(model)


class Watched:
    """Counts what a model is asked, and hides that it could be given a history."""

    name, deterministic, concurrency = "watched", False, 1

    def __init__(self, model):
        self.model, self.catalogs = model, []

    def open(self, tools, system):
        self.catalogs.append(tuple(tool.name for tool in tools))
        return self.model.open(tools, system)


@pytest.mark.parametrize("concurrency", [1, 4])
def test_a_model_that_follows_the_solutions_passes_everything(tmp_path, concurrency):
    results = run_jobs(load_model(solver, ModelOptions(concurrency=concurrency)), JOBS, tmp_path)
    summary = summarise_jobs(results)
    assert [result.job.id for result in results] == [job.id for job in JOBS]
    assert (summary.passed.count, summary.n, summary.errors, summary.first_steps.count) == (24, 24, 0, 24)
    assert summary.later_steps.count == summary.later_steps.n == sum(len(job.solution) - 1 for job in JOBS)


def test_later_skill_shows_from_a_correct_history_when_step_one_fails(tmp_path):
    def bad_start(query, tools, history):
        if not history:
            return answer(Call("look", {}))
        return answer() if "error" in history[0]["results"][0] else solver(query, tools, history)

    summary = summarise_jobs(run_jobs(load_model(bad_start), [RENAME], tmp_path))
    assert (summary.passed.count, summary.first_steps.count, summary.later_steps.count) == (0, 0, 2)
    assert (summary.stages["choice"].count, summary.kinds) == (1, {"unknown_tool": 1})


def test_parallel_calls_are_steps_and_need_no_closing_words(tmp_path):
    [result] = run_jobs(Watched(scripted(answer(KEY, FIXTURE_KEY), answer())), [RENAME], tmp_path)
    assert (result.passed, [step.number for step in result.steps], result.from_history) == (True, [1, 2], ())


def test_a_looping_model_is_stopped_at_the_third_time(tmp_path):
    [result] = run_jobs(scripted(answer(SEARCH)), [RENAME], tmp_path)
    assert (result.ended, len(result.steps)) == ("looping", 3)
    assert (result.first_break.step, result.first_break.kind) == (2, "looping")


def test_the_step_limit_counts_calls(tmp_path):
    [result] = run_jobs(scripted(answer(SEARCH, KEY, FIXTURE_KEY)), [RENAME], tmp_path, max_steps=2)
    assert (result.ended, len(result.steps), result.first_break.stage) == ("step_limit", 2, "long_task")


def test_calls_of_a_cut_off_reply_are_not_made(tmp_path):
    [result] = run_jobs(scripted(answer(SEARCH), answer(KEY, malformed="cut off")), [RENAME], tmp_path)
    assert (len(result.steps), result.first_break.step, result.first_break.kind) == (1, 2, "malformed")


@pytest.mark.parametrize(
    ("withheld", "expected"),
    [(Call("edit_file", KEY.arguments | {"path": "config"}), ("arguments", "path")), (KEY, ("choice", None))],
)
def test_a_withheld_call_is_not_made_but_shows_the_stage(tmp_path, withheld, expected):
    [result] = run_jobs(scripted(answer(suppressed_calls=(withheld,))), [RENAME], tmp_path)
    found = result.first_break
    assert (result.steps, found.step, found.kind, (found.stage, found.field)) == ((), 1, "withheld", expected)


def test_errors_stand_beside_the_rates_and_are_tried_again(tmp_path):
    summary = summarise_jobs(run_jobs(scripted(answer(SEARCH), answer(error="timeout")), JOBS[:2], tmp_path))
    assert (summary.n, summary.errors, summary.passed.value) == (0, 2, None)
    run_jobs(load_model(solver), JOBS[:2], tmp_path)
    assert [result.passed for result in load_job_results(tmp_path)] == [True, True]


def test_a_run_resumes_after_a_torn_line_and_is_graded_again_from_its_calls(tmp_path):
    first = run_jobs(Watched(load_model(solver)), JOBS[:3], tmp_path)
    stored = tmp_path / "jobs.jsonl"
    stored.write_bytes(stored.read_bytes().replace(b'"passed":true', b'"passed":false')[:-40])
    model = Watched(load_model(solver))
    assert run_jobs(model, JOBS[:3], tmp_path) == first == load_job_results(tmp_path)
    assert len(model.catalogs) == 1


def test_another_step_limit_is_another_attempt(tmp_path):
    run_jobs(load_model(solver), [RENAME], tmp_path, remedies=["whole_lines"])
    run_jobs(load_model(solver), [RENAME], tmp_path, max_steps=1)
    assert [(result.remedy, result.passed) for result in load_job_results(tmp_path)] == [(None, False)]


def test_a_newer_format_is_refused(tmp_path):
    assert load_job_results(tmp_path) == []
    (tmp_path / "jobs.jsonl").write_text(json.dumps({"format_version": 99}) + "\n")
    with pytest.raises(InputError, match="line 1: format version 99"):
        load_job_results(tmp_path)


def test_each_catalog_is_bound_once_and_remedies_that_change_nothing_ask_nothing(tmp_path):
    model, ticks = Watched(scripted(answer())), []
    results = run_jobs(model, JOBS, tmp_path, remedies=["all"], on_result=lambda: ticks.append(1))
    assert len(results) == len(ticks) == count_job_runs(JOBS, ["all"])
    binds = [now for before, now in zip([None, *model.catalogs], model.catalogs, strict=False) if now != before]
    assert len(binds) == len(set(binds))
    assert len(model.catalogs) == sum(1 + bool(job.prune) + len(job.parts) for job in JOBS)


def test_remedies_are_paired_with_the_plain_run(tmp_path, capsys):
    short = Call("edit_file", KEY.arguments | {"old_string": "invoice_prefix", "new_string": "invoice_series"})

    def careless(query, tools, history):
        if query in RENAME.parts:
            return answer() if history else answer([KEY, FIXTURE_KEY][RENAME.parts.index(query)])
        if not history:
            return answer(short, FIXTURE_KEY)
        return answer(KEY) if "error" in history[-1]["results"][0] else answer(text="Renamed.")

    results = run_jobs(load_model(careless), [RENAME], tmp_path, remedies=["all"])
    summary = summarise_jobs(results)
    gains = {effect.remedy: effect.passed.gained for effect in summary.remedies}
    assert gains == {"unique_match": 1, "whole_lines": 1, "fill_path": 0, "split": 1}
    assert [result.remedy for result in results if result.reused] == ["fill_path"]
    assert summary.false_claims.count == 1
    print_jobs("careless [bold]", results)
    assert "careless [bold]: jobs passed 0.0% (0/1, " in capsys.readouterr().out


def test_a_part_without_a_call_is_not_hidden_by_the_next_part(tmp_path):
    def late(query, tools, history):
        return answer(Call("look", {})) if query == RENAME.parts[1] and not history else answer()

    _, split = run_jobs(load_model(late), [RENAME], tmp_path, remedies=["split"])
    assert (split.first_break.step, split.first_break.kind) == (1, "no_call")


def test_the_command_runs_a_users_jobs_with_remedies(toolcall, tmp_path):
    jobs = Path(__file__).parents[2] / "examples" / "my_jobs.yaml"
    done = toolcall("run", "--suite", "jobs", "--jobs", jobs, "--model", "baseline", "--remedy", "all", "--out", "out")
    assert done.returncode == 0, done.stderr
    assert all(text in done.stdout for text in ("close-ticket", "First break", "whole_lines"))
    assert len(load_job_results(tmp_path / "out" / "baseline")) == 6


def test_a_pruned_tool_is_not_offered(tmp_path):
    model = Watched(scripted(answer()))
    run_jobs(model, [find_job("needs-browser")], tmp_path, remedies=["prune"])
    assert ["http_get" in catalog for catalog in model.catalogs] == [True, False]


def test_an_unknown_remedy_is_refused(tmp_path):
    with pytest.raises(InputError, match="no remedy 'luck'"):
        run_jobs(scripted(answer()), JOBS, tmp_path, remedies=["luck"])


def test_real_needle_is_told_its_results_and_graded(real_needle, tmp_path):
    model = load_model("needle")
    try:
        [result] = run_jobs(model, [find_job("two-settings")], tmp_path)
    finally:
        model.close()
    assert (result.error, result.passed, result.from_history) == (None, True, ())
