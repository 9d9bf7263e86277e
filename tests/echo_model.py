"""A stand-in model for fault tests, with its tasks. It notes each request in the file that ASKED names."""

import json
import os
import time
from pathlib import Path


def answer(query, tools):
    with open(os.environ["ASKED"], "a", encoding="utf-8") as asked:
        asked.write(query + "\n")
    time.sleep(float(os.environ.get("PAUSE", 0)))
    number = int(query.split()[-1])
    if os.environ.get("FAIL_ON") == str(number):
        raise RuntimeError("down")
    once = Path(os.environ["ASKED"] + ".died")
    if os.environ.get("DIE_ON") == str(number) and not once.exists():
        once.touch()
        os._exit(1)
    call = {"name": "count", "arguments": {"n": number if number % 4 else -1}}
    return {"calls": [call], "confidence": 0.5, "reasoning": "Every fourth answer is wrong on purpose. " * 2}


answer.deterministic = True

SPEC = "python:echo_model:answer"
FOLDER = "python-echo_model-answer"


def environment(folder, **more):
    paths = [str(Path(__file__).parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {"PYTHONPATH": os.pathsep.join(paths), "ASKED": str(folder / "asked"), **more}


def tasks(count, catalogs=3):
    def tools(number):
        schema = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}
        return [{"name": "count", "description": f"Counts, way {number % catalogs}.", "parameters": schema}]

    return [
        {"id": f"t{n}", "query": f"count to {n}", "tools": tools(n), "gold": [{"name": "count", "arguments": {"n": n}}]}
        for n in range(count)
    ]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def read_rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def asked(folder):
    path = folder / "asked"
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else []
