"""What a schema's `pattern` does to Needle: the `tasks` config as it is, and with that keyword hidden from the model.

python benchmarks/needle_patterns.py
"""

import tempfile
from dataclasses import replace
from typing import Any

import toolcall_data
from toolcall_eval import run
from toolcall_metrics import Scored, Task, Tool
from toolcall_metrics.intervals import paired_difference
from toolcall_metrics.scoring import scored


def without_patterns(schema: Any) -> Any:
    if isinstance(schema, list):
        return [without_patterns(part) for part in schema]
    if isinstance(schema, dict):
        return {k: without_patterns(v) for k, v in schema.items() if not (k == "pattern" and isinstance(v, str))}
    return schema


def as_shown(task: Task) -> Task:
    tools = tuple(Tool(tool.name, tool.description, without_patterns(tool.parameters)) for tool in task.tools)
    return replace(task, tools=tools, catalog=None)


def answers(tasks: list[Task], shown: list[Task]) -> list[Scored]:
    """Both arms are scored against the whole schemas, so a value that breaks its pattern stays wrong."""
    with tempfile.TemporaryDirectory() as out:
        records = run("needle", tasks=shown, out=out).records
    predictions = {record.task.id: record.prediction for record in records}
    return [scored(task, predictions[task.id]) for task in tasks]


def main() -> None:
    tasks = toolcall_data.load("tasks")
    arms = answers(tasks, tasks), answers(tasks, [as_shown(task) for task in tasks])
    tests = {
        "Cut off": lambda verdict: verdict.outcome == "malformed",
        "Right": lambda verdict: verdict.right,
        "Wrong call made": lambda verdict: verdict.outcome in ("false_call", "wrong_tool", "wrong_arguments"),
    }
    for name, test in tests.items():
        before, after = ([test(record.verdict) for record in arm] for arm in arms)
        print(f"{name}: {sum(before)} with patterns, {sum(after)} without: {paired_difference(before, after)}")


if __name__ == "__main__":
    main()
