"""The HTTP side that the mod and the plugin have in common, and the ways to break it."""

import json
import socket
import socketserver
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .replies import failure

DROP = object()
GSON_ESCAPES = {ord(char): f"\\u{ord(char):04x}" for char in "<>=&'"}
VERSION = "2.2.4"


def gson(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).translate(GSON_ESCAPES)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def _serve(self):
        endpoint = self.server.endpoint
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        code, kind = 200, "application/json; charset=utf-8"
        if self.path.startswith("/execute"):
            reply = endpoint.receive(self.command, body)
        elif self.path.startswith("/status"):
            reply = endpoint.overridden("/status", {}, endpoint.status)
        else:
            code, kind, reply = 404, "text/html", b"<h1>404 Not Found</h1>No context found for request"
        if reply is DROP or endpoint.stopped:
            self.close_connection = True
            return
        payload = reply if isinstance(reply, bytes) else gson(reply).encode()
        self.send_response(code)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload)

    do_GET = do_POST = do_PUT = do_DELETE = _serve

    def handle(self):
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True

    def log_message(self, *_):
        pass


class _Listener(ThreadingHTTPServer):
    request_queue_size = 128
    # HTTPServer's own version looks up the host's name, which can take seconds.
    server_bind = socketserver.TCPServer.server_bind


def _parse(body):
    command = json.loads(body.decode("utf-8", "replace").strip() or "null")
    if command is None:
        raise ValueError("null command")
    if not isinstance(command, dict) or not isinstance(command.get("params", {}), dict):
        raise ValueError("Expected a com.google.gson.JsonObject")
    if float(str(command.get("delay") or 0)) % 1:
        raise ValueError(f"Expected a long but was {command['delay']}")
    return command


class Endpoint:
    """Subclasses supply `status()` and `execute(command)`."""

    body_limit = 1 << 20

    def __init__(self, port):
        self.port = port
        self.requests = []
        self.stopped = True
        self._overrides = {}
        self._overrides_lock = threading.Lock()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        self._listener = _Listener(("127.0.0.1", self.port), _Handler)
        self._listener.endpoint = self
        self.port, self.stopped = self._listener.server_address[1], False
        self._thread = threading.Thread(target=self._accept, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def _accept(self):
        while not self.stopped:
            self._listener.handle_request()

    def stop(self):
        """Close the port, as when the program has quit."""
        if not self.stopped:
            with socket.socket() as knock:
                self.stopped = True
                knock.connect(("127.0.0.1", self.port))  # Wakes the accepting thread, so it need not poll.
            self._thread.join()
            self._listener.server_close()

    def sent(self, action):
        """The params of every request for `action` so far."""
        return [
            request.get("params")
            for request in list(self.requests)
            if isinstance(request, dict) and request.get("action") == action
        ]

    def override(self, action, reply, *, times=None):
        self._overrides[action] = [reply, float("inf") if times is None else times]

    def restore(self):
        self._overrides.clear()

    def garbage(self, action="*", *, times=None):
        self.override(action, b"\xff\xfe<html>not JSON", times=times)

    def huge(self, action="*", megabytes=64, *, times=None):
        def reply(request, _run):
            head = gson({"id": request.get("id"), "status": "success"})[:-1].encode()
            return head + b',"message":"' + b"x" * (megabytes << 20) + b'"}'

        self.override(action, reply, times=times)

    def drop(self, action="*", *, times=None):
        """The action runs, but the connection closes in place of its reply."""
        self.override(action, lambda _request, run: (run(), DROP)[1], times=times)

    def overridden(self, action, request, run):
        with self._overrides_lock:
            entries = (self._overrides.get(action), self._overrides.get("*"))
            entry = next((entry for entry in entries if entry and entry[1] > 0), None)
            if entry:
                entry[1] -= 1
        if entry is None:
            return run()
        return entry[0](request, run) if callable(entry[0]) else entry[0]

    def receive(self, method, body):
        if self.stopped:
            return DROP
        if method != "POST":
            return {"id": ""} | failure("Method not allowed, use POST")
        try:
            if self.body_limit and len(body) > self.body_limit:
                self.requests.append(body)
                return {"id": ""} | failure(f"Request body too large: {len(body)} bytes")
            command = _parse(body)
        except ValueError as error:
            self.requests.append(body)
            return {"id": ""} | failure(f"Parse error: {error}")
        self.requests.append(command)
        if command.get("id") is None or not isinstance(command.get("action"), str):
            return DROP
        reply = self.overridden(command["action"], command, lambda: self.execute(command))
        return {"id": str(command["id"])} | reply if isinstance(reply, dict) else reply
