"""`toolcall run` on Needle against loops that call the package directly. Run it on an idle machine.

    python benchmarks/needle_overhead.py

From the costs that it measures, it also works out what sharding the full suite would gain.
"""

import json
import sys
import tempfile
from pathlib import Path

from timing import TOOLCALL, in_turns, show, timed

import toolcall_data
from toolcall_eval.asking.shards import cost, split
from toolcall_eval.store.fingerprints import group_by_catalog
from toolcall_metrics import Task

# One agent for each group in the file. It prints the seconds of each binding and each call.
BARE_LOOP = """
import json, sys, time, needle
for group in json.load(open(sys.argv[1], encoding="utf-8")):
    started = time.perf_counter()
    agent = needle.Needle(tools=group["tools"], system=group["system"])
    print("bind", time.perf_counter() - started, flush=True)
    for query in group["queries"]:
        started = time.perf_counter()
        agent.reset()
        agent.complete(query)
        print("call", time.perf_counter() - started, flush=True)
"""
# An agent for each task is slow, so it is stopped once it has shown the target to be met.
STOP_AT = 3.05


def write_groups(path: Path, groups: list[list[Task]]) -> Path:
    rows = [
        {"tools": [tool.for_model() for tool in g[0].tools], "system": g[0].system, "queries": [t.query for t in g]}
        for g in groups
    ]
    path.write_text(json.dumps(rows), encoding="utf-8")
    return path


def seconds_of(kind: str, output: str) -> list[float]:
    return [float(line.split()[1]) for line in output.splitlines() if line.startswith(kind)]


def main(folder: Path) -> bool:
    tasks = toolcall_data.load("quick")
    groups = group_by_catalog(tasks)
    loop = (sys.executable, "-c", BARE_LOOP)
    quiet = {"NEEDLE_TELEMETRY": "0", "TOOLCALL_CACHE_DIR": str(folder / "cache")}

    # One after the other, they vary by more than the margin that is measured. The pauses look like a lack of cores
    # to the run, which may warn of that.
    grouped = (*loop, write_groups(folder / "grouped.json", groups))
    bare, cold = in_turns(grouped, (*TOOLCALL, "run", "--model", "needle", "--runs-dir", folder / "cold"), **quiet)
    again = timed(*TOOLCALL, "run", "--model", "needle", "--runs-dir", folder / "again", **quiet)
    print(f"{len(tasks)} tasks: bare loop {bare.seconds:.1f} s, cold {cold.seconds:.1f} s, again {again.seconds:.2f} s")
    met = show("Cold run / bare loop", cold.seconds / bare.seconds, at_most=1.05)
    met &= show("Cold run / repeated run", cold.seconds / again.seconds, at_least=20)

    singles = write_groups(folder / "singles.json", [[task] for task in tasks])
    naive = timed(*loop, singles, limit=STOP_AT * cold.seconds, **quiet)
    done = len(seconds_of("call", naive.output))
    print(f"An agent for each task: {done} of {len(tasks)} tasks in {naive.seconds:.0f} s")
    met &= show("That time / cold run", naive.seconds / cold.seconds, at_least=3)

    # The loop's own clock ran on while it was paused.
    binding, calling = (sum(seconds_of(kind, bare.output)) for kind in ("bind", "call"))
    awake = bare.seconds / (binding + calling)
    bind, call = awake * binding / sum(len(group[0].tools) for group in groups), awake * calling / len(tasks)
    full = toolcall_data.load("full")
    alone = cost(full, bind, call)
    print(f"Binding {bind:.2f} s a tool, a call {call:.2f} s. The full suite's tasks on one node: {alone:.0f} s")
    for nodes in (4, 16):
        slowest = max(cost(shard, bind, call) for shard in split(full, nodes))
        print(f"On paper, {nodes} nodes: {slowest:.0f} s, {alone / slowest:.1f} times faster")
    return met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(Path(scratch)) else 1)
