"""Lets `evaluate.load` find the modules by their bare names."""

import hashlib
import os
import re
import shutil
from pathlib import Path

from toolcall_eval.release.modules import MODULES, module_script


def register() -> dict[str, Path]:
    """Put each module's script where `evaluate` looks last for a bare name, and return where each went.

    The scripts import the installed package, so they score as the runner does, after an upgrade too.
    """
    from huggingface_hub.constants import HF_HOME

    # This is `evaluate.config.HF_MODULES_CACHE`. Importing that would load transformers and torch where they exist.
    cache = Path(os.environ.get("HF_MODULES_CACHE", Path(HF_HOME, "modules")), "evaluate_modules", "metrics")
    return {name: _place(name, cache / f"evaluate-metric--{name}") for name in MODULES}


def _place(name: str, home: Path) -> Path:
    from filelock import FileLock

    source = module_script(name).read_bytes()
    script = home / hashlib.sha256(source).hexdigest() / f"{name}.py"
    home.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{home}.lock"):
        script.parent.mkdir(exist_ok=True)
        for package in script.parents[:4]:
            (package / "__init__.py").touch()
        script.write_bytes(source)
        # `evaluate` takes the newest version that it finds here, and fails if any of them is incomplete.
        for version in home.iterdir():
            if version != script.parent and re.fullmatch("[0-9a-f]{64}", version.name):
                shutil.rmtree(version)
    return script
