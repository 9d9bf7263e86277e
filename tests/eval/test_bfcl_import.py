"""The entries here are our own, written in BFCL's format."""

import json

import pytest

from toolcall_eval.bfcl import import_bfcl
from toolcall_eval.files import load_tasks
from toolcall_metrics import InputError
from toolcall_metrics.scoring import score

PROPERTIES = {
    "bed": {"type": "string"},
    "litres": {"type": "float"},
    "days": {"type": "array", "items": {"type": "string"}, "enum": ["mon", "tue"]},
    "window": {"type": "dict", "properties": {"start": {"type": "integer"}, "end": {"type": "integer"}}},
}
FUNCTION = {"name": "bed.water", "parameters": {"type": "dict", "properties": PROPERTIES, "required": ["bed"]}}
ANSWER = {
    "bed": ["east", "east bed", ""],
    "litres": ["", 2.5],
    "days": [["mon"], ["mon", "tue"]],
    "window": [{"start": [6, 7], "end": [9, ""]}],
}
RIGHT = {"bed": "east", "days": ["mon"], "window": {"start": 6, "end": 9}}
USER = {"role": "user", "content": "Water the east bed."}


def entry(entry_id, *messages):
    return {"id": entry_id, "question": [list(messages or [USER])], "function": [FUNCTION]}


def write(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")


@pytest.fixture
def data(tmp_path):
    data = tmp_path / "package/bfcl_eval/data"
    write(data / "BFCL_v4_simple_python.json", entry("simple_python_0"), entry("simple_python_1"))
    write(
        data / "possible_answer/BFCL_v4_simple_python.json",
        {"id": "simple_python_1", "ground_truth": [{"bed.water": {"bed": ["east"], "litres": ["lots"]}}]},
        {"id": "simple_python_0", "ground_truth": [{"bed.water": ANSWER}]},
    )
    write(
        data / "BFCL_v4_live_irrelevance.json",
        entry("live_irrelevance_0-0-0", {"role": "system", "content": "Be brief."}, USER),
        entry("live_irrelevance_1-0-1", USER, {"role": "assistant", "content": "Why?"}, USER),
    )
    write(data / "BFCL_v4_multi_turn_base.json", {"id": "multi_turn_base_0"})
    return data


@pytest.mark.parametrize(
    ("change", "right"),
    [
        ({}, True),
        ({"bed": "east bed", "litres": 2.5, "days": ["mon", "tue"]}, True),
        ({"window": {"start": 7}}, True),
        ({"window": {"end": 9}}, False),
        ({"window": {"start": 8}}, False),
        ({"litres": 3}, False),
        ({"days": ["tue"]}, False),
        ({"bed": None}, False),
    ],
)
def test_the_task_takes_exactly_the_possible_answers(data, change, right):
    arguments = {key: value for key, value in (RIGHT | change).items() if value is not None}
    verdict = score(import_bfcl(data).tasks[0], [{"name": "bed.water", "arguments": arguments}])
    assert (verdict.equivalent, verdict.outcome == "correct") == (right, right)


def test_what_is_left_out_or_changed_is_reported(data):
    result = import_bfcl(data)
    assert result.counts == {"simple_python": 2, "live_irrelevance": 1}
    assert result.skipped == {"live_irrelevance_1-0-1": "it is a conversation, not one request"}
    assert (result.loosened, result.other_categories) == (["simple_python_1"], ["multi_turn_base"])
    assert [task.tools[0].parameters["properties"]["litres"] for task in result.tasks[:2]] == [{"type": "number"}, {}]
    assert (result.tasks[2].gold, result.tasks[2].system) == ((), "Be brief.")


def test_the_path_may_be_the_package_the_folder_or_a_file(data):
    tasks = import_bfcl(data, ["simple_python"]).tasks
    assert [task.id for task in tasks] == ["simple_python_0", "simple_python_1"]
    for path in (data.parent, data.parents[1], data / "BFCL_v4_simple_python.json"):
        assert import_bfcl(path).tasks[:2] == tasks


def test_dots_can_be_replaced(data):
    task = import_bfcl(data, underscores=True).tasks[0]
    assert task.tools[0].name == task.gold[0].name == "bed_water"


def test_unusable_paths_name_the_cause(data, tmp_path):
    with pytest.raises(InputError, match="nothing to import"):
        import_bfcl(tmp_path)
    with pytest.raises(InputError, match="a file of questions"):
        import_bfcl(data / "possible_answer/BFCL_v4_simple_python.json")
    with pytest.raises(InputError, match="'java' can't be imported"):
        import_bfcl(data, ["java"])
    (data / "possible_answer/BFCL_v4_simple_python.json").unlink()
    with pytest.raises(InputError, match="right answers should be in"):
        import_bfcl(data)


def test_the_command_writes_a_task_file(data, toolcall, tmp_path):
    done = toolcall("import", "bfcl", data, "--out", "bfcl.jsonl", "--json")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["tasks"] == 3
    assert load_tasks(tmp_path / "bfcl.jsonl") == import_bfcl(data).tasks
