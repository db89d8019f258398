"""`POST /execute` and `GET /status`: the only module that speaks HTTP to a client."""

import itertools
import json
import time
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx

from blackbox.errors import TargetLost
from blackbox.text import quoted

URL = httpx.URL

REPLY_LIMIT = 8 * 2**20
CONNECT_SECONDS = 2.0
# The mod gives up after 10 s and the relay after 12 s. Their own messages say more than our timeout would.
REPLY_SECONDS = 15.0

_RELAY_FAULTS = ("Mod relay failed", "Empty response from mod", "server_only mode", "Unknown test mode")
# Keep-alive costs 44 ms a request on the mod's JDK server; a fresh connection costs 2.5 ms.
_HEADERS = {"Content-Type": "application/json; charset=utf-8", "Connection": "close"}
_WHAT_TO_CHECK = (
    "Check that the game is running with the BlackBoxPro mod, and that this is its address "
    "(port 38081, or 38080 for the plugin's relay).\n"
    "`blackbox doctor` checks the set-up. To run without a game client, "
    "pass --server HOST:PORT or --server demo."
)


class Silence(TargetLost):
    """The client took a request, and did not answer it in time."""


@dataclass(frozen=True, slots=True)
class Reply:
    succeeded: bool
    message: str
    data: Mapping[str, Any]
    body: str

    @property
    def timed_out(self) -> bool:
        """The mod stopped waiting for the game. The action may still happen, so it must not be sent again."""
        return not self.succeeded and self.message.startswith("Timeout after ")


@cache
def _transport(secure: bool) -> httpx.HTTPTransport:
    # A bare transport reads no proxy from the environment, and plain HTTP needs no certificates loaded.
    return httpx.HTTPTransport(
        verify=secure, limits=httpx.Limits(max_connections=None, max_keepalive_connections=0)
    )


class Endpoint:
    """One client's address. Safe to share between threads."""

    def __init__(self, url: str, hint: str = _WHAT_TO_CHECK) -> None:
        self.url = url.rstrip("/")
        self._hint = hint
        base = httpx.URL(self.url)
        if base.host == "localhost":
            # Windows tries IPv6 first, and takes two seconds to learn that nothing listens there.
            base = base.copy_with(host="127.0.0.1")
        self._base = str(base)
        self._execute_url = httpx.URL(f"{self._base}/execute")
        self._transport = _transport(base.scheme == "https")
        # The mod routes answers by id, so a reused one could get another request's late answer.
        self._id_prefix = f"bb-{uuid.uuid4().hex[:12]}-"
        self._numbers = itertools.count(1)

    def execute(
        self, action: str, params: Mapping[str, Any], *, delay_ms: int = 0, patience: float = 0.0
    ) -> Reply:
        """Send an action once. `patience` is how long the caller knows that it may take, in seconds."""
        request_id = f"{self._id_prefix}{next(self._numbers)}"
        request: dict[str, Any] = {"id": request_id, "action": action, "params": params}
        if delay_ms:
            request["delay"] = delay_ms
        seconds = max(REPLY_SECONDS, patience + CONNECT_SECONDS) + delay_ms / 1000
        answer, body = self._exchange("POST", self._execute_url, request, seconds, action)
        status, data, message = answer.get("status"), answer.get("data") or {}, str(answer.get("message", ""))
        if status not in ("success", "failure") or not isinstance(data, dict):
            raise self._lost(
                f"answered {action} with something that is not a BlackBoxPro reply", quoted(body)
            )
        # A request that the mod could not read is refused with an empty id.
        if answer.get("id") != request_id and (status, answer.get("id")) != ("failure", ""):
            raise self._lost(f"answered {action} with the reply to another request", quoted(body))
        if status == "failure" and message.startswith(_RELAY_FAULTS):
            raise TargetLost(
                f"The plugin's relay at {self.url} cannot reach the game client",
                seen=message,
                hint="Start the game with the BlackBoxPro mod. The plugin's config.yml needs "
                "`test-mode: dual` and the client's address as `mod-http-address`.",
            )
        return Reply(status == "success", message, data, body)

    def status(self) -> dict[str, Any]:
        """It is answered even while the game is busy, so it may be quick to give up."""
        return self.call("GET", "/status", seconds=CONNECT_SECONDS)

    def call(
        self, method: str, path: str, payload: Mapping[str, Any] | None = None, seconds: float | None = None
    ) -> dict[str, Any]:
        url = httpx.URL(self._base + path)
        return self._exchange(method, url, payload, seconds or REPLY_SECONDS, path or method)[0]

    def _exchange(
        self, method: str, url: httpx.URL, payload: Mapping[str, Any] | None, seconds: float, what: str
    ) -> tuple[dict[str, Any], str]:
        request = httpx.Request(
            method,
            url,
            headers=_HEADERS,
            content=None if payload is None else json.dumps(payload).encode(),
            extensions={"timeout": {"connect": CONNECT_SECONDS, "read": seconds, "write": seconds}},
        )
        deadline = time.monotonic() + seconds
        try:
            response = self._transport.handle_request(request)
            try:
                body = self._read(response, deadline, what)
            finally:
                response.close()
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise TargetLost(f"No client answers at {self.url}", seen=str(error), hint=self._hint) from None
        except httpx.TimeoutException:
            raise Silence.of(self._lost(f"did not answer {what} within {seconds:g}s").diagnostics) from None
        except httpx.HTTPError as error:
            if isinstance(error, httpx.RemoteProtocolError) and str(error).startswith("illegal "):
                raise self._lost(f"answered {what} with something that is not HTTP", str(error)) from None
            raise self._lost(f"dropped the connection during {what}", str(error)) from None
        if not response.is_success:
            raise self._lost(f"answered {what} with HTTP {response.status_code}", quoted(body))
        try:
            answer = json.loads(body or "{}")
        except (ValueError, RecursionError):
            answer = None
        if not isinstance(answer, dict):
            raise self._lost(f"answered {what} with something that is not a JSON object", quoted(body))
        return answer, body

    def _read(self, response: httpx.Response, deadline: float, what: str) -> str:
        body = bytearray()
        for chunk in response.iter_raw():
            body += chunk
            if len(body) > REPLY_LIMIT:
                raise self._lost(f"answered {what} with more than the limit of {REPLY_LIMIT // 2**20} MiB")
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("the reply never ended")
        return body.decode(errors="replace")

    def _lost(self, problem: str, seen: str = "") -> TargetLost:
        return TargetLost(f"The client at {self.url} {problem}", seen=seen, hint=self._hint)
