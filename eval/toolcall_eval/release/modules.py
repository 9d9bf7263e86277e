"""Turns a thin `evaluate` script into a folder that loads where this package is not installed."""

import re
from pathlib import Path

import toolcall_metrics
from toolcall_data.shipped import shipped

MODULES = ("toolcall_gate", "toolcall_field_accuracy", "toolcall_schema_census", "toolcall_ece")

_LIBRARY = Path(toolcall_metrics.__file__).parent
_SIBLING = re.compile(r"^\s*from \.(\w+) import ", re.MULTILINE)


def module_script(name: str) -> Path:
    return shipped(f"metrics/{name}/{name}.py")


def module_files(name: str) -> dict[str, bytes]:
    """The module's standalone folder, by file name: script, flat copies of the library, card, demo and requirements."""
    script = module_script(name).read_text(encoding="utf-8")
    script = re.sub(r"^from toolcall_metrics\.", "from .", script, flags=re.MULTILINE)
    siblings = _imported_by(script)
    script += "\n\n# `evaluate` fetches only the files that this script names, so it names all that are needed.\n"
    script += "".join(f"from .{sibling} import __name__ as _\n" for sibling in sorted(siblings))
    copies = {
        "README.md": f"metrics/{name}/README.md",
        "example.json": f"metrics/{name}/example.json",
        "app.py": "metrics/demo.py",
        "requirements.txt": "metrics/requirements.txt",
        "LICENSE": "LICENSE",
    }
    return {
        f"{name}.py": script.encode("utf-8"),
        **{f"{sibling}.py": source.encode("utf-8") for sibling, source in siblings.items()},
        **{file: shipped(source).read_bytes() for file, source in copies.items()},
    }


def _imported_by(script: str) -> dict[str, str]:
    """The source of each library module that the script imports, directly or not."""
    sources: dict[str, str] = {}
    waiting = _SIBLING.findall(script)
    while waiting:
        name = waiting.pop()
        if name not in sources:
            sources[name] = (_LIBRARY / f"{name}.py").read_text(encoding="utf-8")
            waiting += _SIBLING.findall(sources[name])
    return sources
