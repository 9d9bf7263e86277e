"""What the tabs show, without a server."""

import threading

import pytest

import toolcall_data
import toolcall_eval
from toolcall_metrics import Call, Prediction

pytest.importorskip("gradio", reason='needs Gradio: pip install -e ".[space]"')

from toolcall_space import live
from toolcall_space.searching import page_of
from toolcall_space.shown_runs import ShownRuns
from toolcall_space.tabs import calibration, dataset, results, try_it
from toolcall_space.variants import change, variants_of

TOOLS = toolcall_data.catalog("core_5")


def weather(city):
    return Prediction(calls=(Call("get_weather", {"city": city}),))


@pytest.mark.parametrize(
    ("first", "other", "expected"),
    [
        (weather("Paris"), weather("paris"), "same"),
        (Prediction(), Prediction(), "same"),
        (weather("Paris"), weather("Prais"), "other arguments"),
        (weather("Paris"), Prediction(calls=(Call("play_music", {}),)), "other calls"),
        (weather("Paris"), Prediction(), "call lost"),
        (Prediction(), weather("Paris"), "call made"),
        (Prediction(), Prediction(malformed="cut off"), "malformed"),
        (weather("Paris"), Prediction(error="timeout"), "no answer"),
    ],
)
def test_a_flip_is_a_change_that_the_scorer_would_count(first, other, expected):
    assert change(first, other, TOOLS) == expected


@pytest.mark.parametrize("text", [*try_it.EXAMPLES, "?", "7", "明日の天気"])
def test_variants_differ_from_the_request_and_from_each_other(text):
    texts = [variant.text for variant in variants_of(text)]
    assert len(texts) >= 3
    assert len({text, *texts}) == len(texts) + 1


def test_the_opening_example_has_the_dataset_s_rewordings():
    assert {"Typos", "Speech", "Indirect", "Markdown"} <= {one.label for one in variants_of(try_it.EXAMPLES[0])}


@pytest.mark.parametrize("config", [*toolcall_data.CONFIGS, "jobs"])
def test_every_config_can_be_browsed_to_its_end(config):
    html, page = dataset._rows_page(10_000, config, dataset.ANY_TAG, "")
    assert page.rows
    assert page.number == page.pages
    assert dataset.ABOUT[config] in html


def test_an_empty_list_has_one_page():
    assert (page_of([], 0, 10).number, page_of([], 0, 10).pages) == (1, 1)


def test_runs_of_jobs_alone_and_guarded_runs_are_shown_after_the_plain_run(tmp_path):
    tasks = toolcall_data.load("quick")[:12]
    toolcall_eval.run("baseline", suite="jobs", out=tmp_path / "jobs")
    toolcall_eval.run("baseline", tasks=tasks, guard=toolcall_eval.GuardSettings(), out=tmp_path / "guarded")
    toolcall_eval.run("baseline", tasks=tasks, out=tmp_path / "plain")
    runs = ShownRuns(sorted(tmp_path.iterdir()))
    plain, jobs, guarded = runs.by_label()
    assert ("plain" in plain, "jobs" in jobs, guarded) == (True, True, "baseline+guard")
    assert guarded in results._board(runs)
    assert "Jobs passed" in results._section(runs, jobs, "jobs")
    assert "0 of this run" in results._failures_page(runs, 1, jobs, "")[0]
    assert "Wrong calls let through" in calibration._show(runs, plain, "call", True, 0.5)


class HeldModel:
    """Stands in for Needle, and answers only once it is let go."""

    def __init__(self):
        self.started, self.go, self.asked = threading.Event(), threading.Event(), []

    def identity(self):
        return {}

    def open(self, tools, system):
        return self

    def ask(self, request):
        self.asked.append((request, threading.get_ident()))
        self.started.set()
        assert self.go.wait(60)
        return Prediction(text=request)

    def close(self):
        self.go.set()


@pytest.fixture
def held(monkeypatch):
    model, load = HeldModel(), live.load_model
    monkeypatch.setattr(live, "load_model", lambda name: model if name == live.NEEDLE else load(name))
    models = live.LiveModels()
    yield model, models
    models.close()


def test_needle_takes_one_visitor_at_a_time_and_the_baseline_does_not_wait(held):
    model, models = held
    got = {}

    def visit(*requests):
        got[requests] = tuple(answer.text for answer in models.ask(live.NEEDLE, TOOLS, requests))

    visitors = [threading.Thread(target=visit, args=requests) for requests in (("a1", "a2"), ("b1", "b2"))]
    visitors[0].start()
    assert model.started.wait(60)
    visitors[1].start()
    assert next(models.ask(live.BASELINE, TOOLS, ["Weather in Oslo"])).calls[0].name == "get_weather"
    model.go.set()
    for visitor in visitors:
        visitor.join()
    assert [request for request, _ in model.asked] == ["a1", "a2", "b1", "b2"]
    assert len({thread for _, thread in model.asked}) == 1
    assert got == {("a1", "a2"): ("a1", "a2"), ("b1", "b2"): ("b1", "b2")}


def test_a_slow_answer_does_not_replace_a_later_one(held):
    model, models = held
    turns = try_it._Turns()
    slow = try_it._respond(models, False, turns, live.NEEDLE, "core_5", "", "the earlier request")
    next(slow)
    (later,) = try_it._respond(models, False, turns, live.BASELINE, "core_5", "", "the later request")
    model.go.set()
    assert "the later request" in later[0]
    assert "the earlier request" not in str(list(slow))
