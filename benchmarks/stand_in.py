"""The least that answers like the mod, so that a benchmark times the caller. It prints its port.

Every reply is a player's state, with the few keys that say that no screen is open.
"""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

STATE = json.loads(Path(__file__).with_name("player_state.json").read_bytes())


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self._answer({"status": "running", "platform": "neoforge"})

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self._answer({"id": request["id"], "status": "success", "data": STATE})

    def _answer(self, reply: object) -> None:
        body = json.dumps(reply).encode()
        head = f"HTTP/1.0 200 OK\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        self.wfile.write(head.encode() + body)


if __name__ == "__main__":
    server = HTTPServer(("127.0.0.1", 0), Handler)
    print(server.server_port, flush=True)
    server.serve_forever()
