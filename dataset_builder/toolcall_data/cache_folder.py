"""Where the project keeps what it can make again."""

import os
from pathlib import Path

import platformdirs

__all__ = ["cache_folder"]


def cache_folder() -> Path:
    """`TOOLCALL_CACHE_DIR`, or else the user's cache folder. It may not exist yet."""
    chosen = os.environ.get("TOOLCALL_CACHE_DIR")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_cache_path("toolcall-eval", appauthor=False)
