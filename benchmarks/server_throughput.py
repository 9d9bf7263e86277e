"""2,000 tasks with 15 tools to an instant loopback server, scored and stored: `toolcall run` against Inspect AI.

python -m venv inspect && inspect/bin/pip install inspect-ai openai
python benchmarks/server_throughput.py inspect/bin/python
"""

import asyncio
import dataclasses
import json
import re
import sys
import tempfile
import threading
from pathlib import Path

from timing import TOOLCALL, show, timed

import toolcall_data
from toolcall_metrics.rows import task_to_row

TASKS = 2000
AT_ONCE = 16


class InstantServer(asyncio.Protocol):
    def __init__(self, reply: bytes) -> None:
        self.reply = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n" % len(reply)
        self.reply += reply
        self.buffer = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.WriteTransport)
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        self.buffer += data
        head, ended, body = self.buffer.partition(b"\r\n\r\n")
        length = re.search(rb"(?i)content-length: *(\d+)", head)
        if ended and len(body) >= (int(length[1]) if length else 0):
            self.buffer = b""
            self.transport.write(self.reply)


def serve(name: str, arguments: dict[str, object]) -> str:
    """Start a server that answers every request with this call, and return its address."""
    call = {"id": "c1", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
    choice = {"index": 0, "finish_reason": "tool_calls", "message": {"role": "assistant", "tool_calls": [call]}}
    usage = {"prompt_tokens": 1500, "completion_tokens": 20, "total_tokens": 1520}
    reply = {"id": "r", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice], "usage": usage}
    loop = asyncio.new_event_loop()
    encoded = json.dumps(reply).encode()
    server = loop.run_until_complete(loop.create_server(lambda: InstantServer(encoded), "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"


def main(folder: Path, inspect_python: str) -> bool:
    pool = [task for task in toolcall_data.load("tasks") if len(task.tools) == 15]
    tasks = [dataclasses.replace(pool[n % len(pool)], id=str(n), intent=None, catalog=None) for n in range(TASKS)]
    task_file, tool_file = folder / "tasks.jsonl", folder / "tools.json"
    task_file.write_text("".join(json.dumps(task_to_row(task, with_tools=False)) + "\n" for task in tasks))
    tool_file.write_text(json.dumps([tool.for_model() for tool in pool[0].tools]))
    due = next(task.gold[0] for task in pool if task.gold)
    url = serve(due.name, due.arguments)

    files = ("--tasks", task_file, "--tools", tool_file, "--runs-dir", folder / "ours")
    ours = timed(*TOOLCALL, "run", "--model", "openai:m", "--base-url", url, "--concurrency", AT_ONCE, "--json", *files)
    peer = Path(__file__).with_name("server_throughput_inspect.py")
    theirs = timed(inspect_python, peer, url, AT_ONCE, task_file, tool_file, folder / "theirs")
    scored = json.loads(ours.output)["n"], int(theirs.output.split()[-1])
    if scored != (TASKS, TASKS):
        sys.exit(f"both must score {TASKS} tasks, but they scored {scored}")
    print(f"toolcall {ours.seconds:.1f} s, Inspect AI {theirs.output.split()[-2]} {theirs.seconds:.1f} s")
    return show("Inspect AI / toolcall", theirs.seconds / ours.seconds, at_least=10)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(Path(scratch), sys.argv[1]) else 1)
