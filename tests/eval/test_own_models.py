"""Models and tasks that users build in Python, which no reader of ours has checked."""

import dataclasses
import functools
import json
import math
import sys

import pytest

from echo_model import tasks, write_rows
from toolcall_eval import ModelOptions, load_model, load_run, run
from toolcall_metrics import Call, InputError, Prediction, read_task

RIGHT = {"name": "count", "arguments": {"n": 0}}


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.mark.parametrize(
    ("prediction", "outcome"),
    [
        (Prediction(confidence=85), "error"),
        (Prediction(error=str(TimeoutError())), "error"),
        (Prediction(calls=(Call("count", {"n": math.nan}),)), "malformed"),
        (Prediction(calls=[RIGHT]), "correct"),
    ],
)
def test_any_prediction_leaves_a_folder_that_can_be_read(prediction, outcome):
    done = run(lambda query, tools: prediction, tasks=tasks(1))
    assert load_run(done.path).records[0].verdict.outcome == outcome


def test_a_task_with_a_number_for_its_id_finds_its_answer():
    task = dataclasses.replace(read_task(tasks(1)[0]), id=7)
    assert run(lambda query, tools: [RIGHT], tasks=[task]).summary.accuracy.count == 1


def ask(query, tools, engine):
    return [RIGHT] if engine == "large" else []


def factory(engine):
    return lambda query, tools: ask(query, tools, engine)


@pytest.mark.parametrize("variant", [factory, lambda engine: functools.partial(ask, engine=engine)])
def test_one_variant_of_a_function_never_resumes_anothers_run(variant):
    run(variant("large"), tasks=tasks(1))
    assert run(variant("large"), tasks=tasks(1)).summary.accuracy.count == 1
    with pytest.raises(InputError, match="other settings"):
        run(variant("small"), tasks=tasks(1))


def test_a_function_may_use_a_variable_that_is_set_later():
    model = load_model(lambda query, tools: later)
    later = [RIGHT]
    assert model.open([], "").ask("count").calls == (Call(**RIGHT),)


def test_a_file_never_stands_for_another_of_its_name(tmp_path):
    for version in ("v1", "v2"):
        (tmp_path / version).mkdir()
        (tmp_path / version / "twin_model.py").write_text("def answer(query, tools): ...")
    load_model("python:v1/twin_model.py:answer")
    with pytest.raises(InputError, match="has its name"):
        load_model("python:v2/twin_model.py:answer")


def test_an_endless_timeout_waits_for_the_answer():
    model = load_model(lambda query, tools: (sum(range(10**6)), [RIGHT])[1], ModelOptions(timeout=math.inf))
    assert model.open([], "").ask("count").calls == (Call(**RIGHT),)


def test_what_a_model_prints_stays_out_of_the_json_and_kept_answers_are_announced(tmp_path, toolcall):
    (tmp_path / "chatty.py").write_text("print('loading')\ndef answer(query, tools): print('thinking')")
    write_rows(tmp_path / "tasks.jsonl", tasks(2))
    command = ("run", "--model", "python:chatty:answer", "--tasks", "tasks.jsonl", "--json")
    first, second = toolcall(*command), toolcall(*command)
    assert json.loads(first.stdout)["n"] == 2
    assert "thinking" in first.stderr and "from before" not in first.stderr
    assert "2 of 2 answers are in its folder from before" in second.stderr
