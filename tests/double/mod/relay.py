"""The server plugin's port, which passes most requests on to one mod."""

import contextlib
import http.client
import json

from .replies import failure, success
from .wire import VERSION, Endpoint


class Relay(Endpoint):
    def __init__(self, mod, *, mode="dual", response_timeout=10.0, port=0):
        super().__init__(port)
        self.mod, self.mode, self.response_timeout = mod, mode, response_timeout
        self.test_results = {"query_player_state": "passed", "jump": "passed", "pick_entity": "skipped"}
        self.test_error = None

    def status(self):
        return {
            "version": VERSION,
            "mode": self.mode,
            "httpPort": self.port,
            "modHttpAddress": self.mod.url,
            "ready": True,
        }

    def execute(self, command):
        action = command["action"]
        if action == "run_test":
            return self._run_test(command.get("params") or {})
        if action == "stop_server":
            self.mod.server.after(1, self.mod.server.stop)
            return success("Server stop initiated")
        if action == "germ_gui_part_dos":
            return failure("GermPlugin is not available")
        if self.mode == "server_only":
            return failure("server_only mode: no client actions available")
        return self._forward(command) if self.mode == "dual" else failure(f"Unknown test mode: {self.mode}")

    def _forward(self, command):
        connection = http.client.HTTPConnection("127.0.0.1", self.mod.port, timeout=self.response_timeout + 2)
        try:
            with contextlib.closing(connection):
                connection.request("POST", "/execute", json.dumps(command).encode())
                body = connection.getresponse().read()
            return json.loads(body) if body else failure("Empty response from mod")
        except ConnectionRefusedError:
            return failure("Mod relay failed: Connection refused")
        except TimeoutError:
            return failure("Mod relay failed: Read timed out")
        except (OSError, ValueError, http.client.HTTPException):
            return failure("Mod relay failed: Unexpected end of file from server")

    def _run_test(self, params):
        name = params.get("player")
        if name is None:
            return failure("Missing param: player")
        if name not in self.mod.server.players:
            return failure(f"Player not online: {name}")
        message = f"Test '{'smoke' if params.get('scope') == 'smoke' else 'full'}' completed"
        if self.test_error:
            return success(message, {"error": self.test_error})
        statuses = list(self.test_results.values())
        results = [
            {"action": action, "status": status, "message": f"{action} {status}"}
            for action, status in self.test_results.items()
        ]
        counts = {status: statuses.count(status) for status in ("passed", "failed", "skipped")}
        return success(
            message, counts | {"total": len(results), "totalMs": 50 * len(results), "results": results}
        )
