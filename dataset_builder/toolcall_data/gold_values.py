"""The single values in a task's gold, each with what the schema and the label say about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from toolcall_metrics import GoldCall, Task
from toolcall_metrics.schemas import Node, schema_of


@dataclass(frozen=True)
class GoldValue:
    path: str
    value: Any
    node: Node
    call: GoldCall

    @property
    def free_text(self) -> bool:
        return isinstance(self.value, str) and self.node.kind == "free_text"

    @property
    def verbatim(self) -> bool:
        return any(self.within(path) for path in self.call.verbatim)

    def within(self, path: str) -> bool:
        """Whether `path` names this value, or an object or list that holds it."""
        return self.path == path or self.path.startswith((f"{path}.", f"{path}["))


def gold_values(task: Task) -> Iterator[GoldValue]:
    tools = {tool.name: tool for tool in task.tools}
    for call in task.gold:
        yield from _leaves("", call.arguments, schema_of(tools[call.name]).root, call)


def _leaves(path: str, value: Any, node: Node, call: GoldCall) -> Iterator[GoldValue]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(f"{path}.{key}" if path else key, item, node.child(key), call)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _leaves(f"{path}[{index}]", item, node.item(index), call)
    else:
        yield GoldValue(path, value, node, call)
