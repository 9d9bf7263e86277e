"""Writes the dataset as a folder of Parquet files with a card, which `load_dataset` reads with none of our code."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from toolcall_data import tables
from toolcall_data.cache_folder import cache_folder
from toolcall_data.card import data_file, is_our_card, render_card
from toolcall_data.label_checks import check_labels
from toolcall_metrics import InputError


def build(folder: str | os.PathLike[str]) -> Path:
    """Check the labels, then write the dataset into `folder` in place of an earlier build. Other files stay."""
    folder = Path(folder)
    card = folder / "README.md"
    try:
        if card.exists() and not is_our_card(card.read_text(encoding="utf-8", errors="replace")):
            raise InputError(f"{card} is not this dataset's card and would be overwritten; choose another folder")
        check_labels()
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, _no_progress_bars():
            written = {_write_config(config, folder, scratch) for config in tables.COLUMNS}
        card.write_text(render_card(), encoding="utf-8", newline="\n")
        for earlier in set(folder.glob(f"data/*/{tables.SPLIT}-{'[0-9a-f]' * 12}.parquet")) - written:
            earlier.unlink()
    except OSError as error:
        raise InputError(f"can't write the dataset to {folder}: {error.strerror or error}") from None
    return folder


def path() -> str:
    """A folder that `load_dataset` can read. It is built in the cache on first use, and again when a row changes."""
    # The card holds the content hash, so its own hash covers both.
    key = hashlib.sha256(render_card().encode("utf-8")).hexdigest()[:12]
    folder = cache_folder() / "datasets" / key / "toolcall-eval"
    files = ["README.md", *map(data_file, tables.COLUMNS)]
    if not all((folder / file).is_file() for file in files):
        _build_safely(folder, files)
    return str(folder)


def _build_safely(folder: Path, files: list[str]) -> None:
    """Build aside and move each file in whole, so that neither a kill nor a second process leaves half of one."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            built = build(scratch)
            for file in files:
                if not (folder / file).is_file():
                    (folder / file).parent.mkdir(parents=True, exist_ok=True)
                    (built / file).replace(folder / file)
    except OSError as error:
        raise InputError(f"can't write to {folder} ({error.strerror}); set TOOLCALL_CACHE_DIR elsewhere") from None


def _write_config(config: str, folder: Path, scratch: str) -> Path:
    import pyarrow.parquet

    from toolcall_data.loading_script import ToolcallEval

    builder = ToolcallEval(config_name=config, cache_dir=scratch)
    builder.download_and_prepare()
    table = builder.as_dataset(split=tables.SPLIT, in_memory=True).data.table
    file = folder / data_file(config)
    file.parent.mkdir(parents=True, exist_ok=True)
    # The metadata of `datasets` 4 names a `List` feature that version 3 can't read. Arrow's own types are enough.
    pyarrow.parquet.write_table(table.replace_schema_metadata(None), file, compression="zstd")
    return file


@contextmanager
def _no_progress_bars() -> Iterator[None]:
    import datasets

    were_shown = datasets.is_progress_bar_enabled()
    if were_shown:
        datasets.disable_progress_bars()
    try:
        yield
    finally:
        if were_shown:
            datasets.enable_progress_bars()
