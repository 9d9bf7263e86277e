"""A chat completions server on loopback that answers as a test tells it to. It is no model."""

import contextlib
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG, DROP, TRICKLE, HALF = "hang", "drop", "trickle", "half"


@dataclass
class Reply:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


def refusal(status, message, headers=None, **details):
    return Reply({"error": {"message": message, **details}}, status, headers or {})


def completion(name=None, arguments="{}", *, content=None, finish=None, usage=None, **choice):
    message = {"role": "assistant", "content": content}
    if name:
        message["tool_calls"] = [{"id": "x1", "type": "function", "function": {"name": name, "arguments": arguments}}]
    body = {"choices": [{"message": message, "finish_reason": finish or ("tool_calls" if name else "stop"), **choice}]}
    if usage:
        body["usage"] = {"prompt_tokens": usage[0], "completion_tokens": usage[1]}
    return Reply(body)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self._send(self.server.props or refusal(404, "not found"))

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.heads.append((self.path, dict(self.headers)))
        reply = self.server.answer(request)
        if isinstance(reply, Reply):
            self._send(reply)
            return
        self.close_connection = True
        if reply in (TRICKLE, HALF):
            self.wfile.write(b'HTTP/1.1 200 OK\r\nContent-Length: 100000\r\n\r\n{"choices"')
        with contextlib.suppress(OSError):
            while reply in (HANG, TRICKLE) and not self.server.stopping.wait(0.02):
                self.wfile.write(b" " if reply == TRICKLE else b"")

    def _send(self, reply):
        data = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(data), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


class ChatServer(ThreadingHTTPServer):
    """`answer` takes a request's body and gives a Reply or one of the faults above. `props` makes it llama.cpp."""

    request_queue_size = 64

    def __init__(self, answer=None, props=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.props = answer, props
        self.requests, self.heads = [], []
        self.stopping = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.stopping.set()
        self.shutdown()
        self.server_close()
