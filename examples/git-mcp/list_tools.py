"""Prints the tools of an MCP server that speaks over stdio: python list_tools.py COMMAND [ARGUMENT]..."""

import json
import subprocess
import sys

HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "list_tools", "version": "1"}}

with subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server:

    def send(**message):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

    def ask(number, method, params):
        send(id=number, method=method, params=params)
        return next(reply for reply in map(json.loads, server.stdout) if reply.get("id") == number)["result"]

    ask(1, "initialize", HELLO)
    send(method="notifications/initialized")
    print(json.dumps(ask(2, "tools/list", {}), indent=2))
