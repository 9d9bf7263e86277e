"""The `datasets` loading script, from which every published file is made.

`datasets` 3 loads it directly, with `trust_remote_code=True`. Later versions run no scripts, so `export.py`
instantiates the builder and writes what it generates to Parquet.
"""

from collections.abc import Iterator
from typing import Any, ClassVar

import datasets

from toolcall_data import tables


class ContentConfig(datasets.BuilderConfig):  # type: ignore[misc]
    def create_config_id(self, *arguments: Any, **options: Any) -> str:
        """Name the cache by content: `datasets` only notices edits to this file, and would serve stale rows."""
        return f"{super().create_config_id(*arguments, **options)}-{tables.content_hash()}"


class ToolcallEval(datasets.GeneratorBasedBuilder):  # type: ignore[misc]
    """Requests, tools and right answers that show where a tool-calling model breaks."""

    BUILDER_CONFIG_CLASS = ContentConfig
    BUILDER_CONFIGS: ClassVar = [ContentConfig(name=name, version=tables.VERSION) for name in tables.COLUMNS]
    DEFAULT_CONFIG_NAME = "tasks"

    def _info(self) -> Any:
        features = {column: _feature(self.config.name, column) for column in tables.COLUMNS[self.config.name]}
        return datasets.DatasetInfo(
            description=ToolcallEval.__doc__, features=datasets.Features(features), license="apache-2.0"
        )

    def _split_generators(self, dl_manager: Any) -> list[Any]:
        return [datasets.SplitGenerator(name=tables.SPLIT)]

    def _generate_examples(self) -> Iterator[tuple[int, tables.Row]]:
        yield from enumerate(tables.rows(self.config.name))


def _feature(config: str, column: str) -> Any:
    if column == "size":
        return datasets.Value("int32")
    if column in ("tags", "tool_names") and config != "jobs":
        return [datasets.Value("string")]
    return datasets.Value("string")
