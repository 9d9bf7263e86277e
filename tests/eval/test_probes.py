"""The models here are mocks with known faults, which the probes have to find."""

import json
import textwrap

import pytest

from toolcall_eval import load_model
from toolcall_eval.probes import load_probes, probing, run_probes
from toolcall_eval.probes.elsewhere import ask_elsewhere
from toolcall_eval.probes.questions import QUERIES
from toolcall_eval.report.sections import determinism, runtime
from toolcall_metrics import Call, InputError, Prediction


@pytest.fixture
def named_model(tmp_path, monkeypatch, request):
    """Writes a module with a function `model`, and gives the name that loads it."""

    def write(source):
        name = f"mock_{request.node.originalname}"
        (tmp_path / f"{name}.py").write_text(textwrap.dedent(source), encoding="utf-8")
        monkeypatch.syspath_prepend(tmp_path)
        return f"python:{name}:model"

    return write


def test_the_baseline_repeats_itself_in_other_processes_and_in_threads(tmp_path):
    probes = run_probes(load_model("baseline"), tmp_path, spec="baseline")
    found = probes.determinism
    assert (found.answers, found.signatures, found.processes) == (50, 10, 2)
    assert found.deterministic and found.repeats_add_information is False
    assert probes.runtime.threads.safe and probes.runtime.memory_mb > 1
    assert probes.runtime.leak is None
    assert load_probes(tmp_path) == probes


def test_a_false_claim_and_a_crash_in_threads_are_found(named_model, tmp_path, monkeypatch):
    monkeypatch.setattr(probing, "PROCESSES", 1)
    spec = named_model("""
        import os, threading

        def model(query, tools):
            if threading.current_thread() is not threading.main_thread():
                os._exit(9)
            print("noise on stdout")
            return [{"name": "play_music", "arguments": {"query": str(os.getpid())}}]

        model.deterministic = True
    """)
    probes = run_probes(load_model(spec), tmp_path / "run", spec=spec)
    assert (probes.determinism.signatures, probes.determinism.repeats_add_information) == (20, True)
    assert "claims to be deterministic and is not" in determinism.section(probes.determinism, []).finding
    assert (probes.runtime.threads.failed, probes.runtime.threads.failure) == (10, "the process ended with code 9")


def test_a_hung_process_is_stopped(named_model):
    spec = named_model("import time\ndef model(query, tools): time.sleep(600)")
    assert "hung" in ask_elsewhere(spec, None, "serial", timeout=0.5).failure


def test_a_function_that_stays_in_this_process_is_probed_here_and_only_once(tmp_path):
    asked = []
    model = load_model(lambda query, tools: asked.append(query))
    probes = run_probes(model, tmp_path)
    assert (probes.determinism.deterministic, probes.determinism.processes) == (True, 0)
    assert runtime.threads(probes.runtime).startswith("not measured: the model can't be sent")
    assert run_probes(model, tmp_path) == probes
    assert len(asked) == 3 * len(QUERIES)


def test_a_model_that_only_fails_is_not_called_deterministic(tmp_path):
    probes = run_probes(load_model(lambda query, tools: 1 / 0), tmp_path)
    assert (probes.determinism.deterministic, probes.determinism.errors) == (None, 30)
    assert not determinism.section(probes.determinism, []).measured
    assert runtime.section(probes.runtime, []).finding == "The model answered none of the probes."


def test_an_engine_is_probed_for_state_and_threads(tmp_path):
    model = load_model(lambda query, tools: None)
    model.ask_without_reset = lambda tools, system, request: Prediction(
        calls=(Call("stale"),) * (request == QUERIES[1])
    )
    model.probe_threads = lambda tools, system, requests, threads: [Prediction(error="crash")] + [Prediction()] * 9
    model.sampling_controls = list
    found = run_probes(model, tmp_path).runtime
    assert (found.leak.asked, found.leak.changed, found.threads.failed, found.sampling_controls) == (5, 1, 1, ())


@pytest.mark.parametrize("content", ["{", "[]", json.dumps({"format_version": 2}), json.dumps({"format_version": 1})])
def test_a_damaged_file_is_named(tmp_path, content):
    assert load_probes(tmp_path) is None
    (tmp_path / "probes.json").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=r"probes\.json can't be read"):
        load_probes(tmp_path)
