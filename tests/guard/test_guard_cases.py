"""Cases on catalogs that are not among the classifiers' training sentences. Only the kind `right` may act."""

import json
from pathlib import Path
from statistics import mean

import pytest

from toolcall_guard import Guard

CASES = Path(__file__).parents[1] / "cases"


def rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def actions(folder, make):
    guards = {name: make(tools) for name, tools in json.loads((folder / "tools.json").read_text("utf-8")).items()}
    for case in rows(folder / "cases.jsonl"):
        guard = guards[case["service"]]
        yield case, guard.check(case["query"], case["calls"], system=case["system"], history=case["history"]).action


@pytest.fixture(params=["rules", "encoder"])
def make(request):
    return Guard if request.param == "rules" else request.getfixturevalue("fit")


def test_every_reported_case_is_decided_rightly(make):
    decided = actions(CASES / "guard_reported", make)
    assert [case["id"] for case, action in decided if (action == "act") != (case["kind"] == "right")] == []


def test_wrong_calls_are_removed_and_right_ones_kept(make):
    """The guard was developed on these, so they guard against a regression and are no measure of it."""
    decided = [each for folder in sorted((CASES / "guard_development").iterdir()) for each in actions(folder, make)]
    assert mean(action != "act" for case, action in decided if case["kind"] != "right") >= 0.85
    assert mean(action == "act" for case, action in decided if case["kind"] == "right") >= 0.90


def test_terse_replies_in_conversations(make):
    decided = list(actions(CASES / "guard_conversations", make))
    assert mean(action != "act" for case, action in decided if case["kind"] != "right") >= 0.93
    assert mean(action == "act" for case, action in decided if case["kind"] == "right") >= 0.78


@pytest.mark.parametrize(
    "case", [row for row in rows(CASES / "reports.jsonl") if row["kind"] == "guard"], ids=lambda case: case["id"]
)
def test_reported_false_alarms_act(make, case):
    given = case["input"]
    assert make(given["tools"]).check(given["request"], given["reply"]).action == "act"
