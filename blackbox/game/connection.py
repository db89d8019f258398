"""Getting a player into a world and out of it."""

import re
import time
from collections.abc import Callable
from typing import NamedTuple

from blackbox.client.endpoint import Endpoint
from blackbox.errors import Disconnected, StepFailed, TargetLost
from blackbox.game.player import Player
from blackbox.text import plain, quoted

Sleep = Callable[[float], None]

JOIN_SECONDS = 30.0  # The mod's own limit.
_POLL_SECONDS = 0.05
_FEWEST_ACTIONS_AFTER_1_12 = 120
_PAUSE_BETWEEN_LOGINS = 1.0
_THROTTLE_SECONDS = 4.5  # Bukkit's default is 4 s, and each try starts it again.
# The game shows a server that it cannot reach on the same screen as one that says no.
_UNREACHABLE = re.compile(
    r"^Connection (refused|timed out)|ConnectException|^Unknown host|disconnect\.(genericReason|unknownHost)"
)
_NOT_YET = re.compile("server is still starting|connection throttled", re.IGNORECASE)


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class LoginRefused(Disconnected):
    def __init__(self, address: Address, reason: str) -> None:
        super().__init__(
            f"The server at {address} refused the player",
            seen=quoted(reason) if reason else "the client gives no reason",
            hint="Check the whitelist, bans and the game version. "
            "A headless player needs `online-mode=false` in server.properties, or `auth: microsoft`.",
        )
        self.reason = reason


def greet(endpoint: Endpoint) -> Player:
    """The player behind an endpoint, with what `/status` gives away about its client."""
    status = endpoint.status()
    platform = str(status.get("platform", "relay"))
    player = Player(
        endpoint, platform, username=status.get("username"), version=status.get("minecraftVersion")
    )
    if platform == "forge" and isinstance(status.get("actions"), int):
        player.version = "1.12.2" if status["actions"] < _FEWEST_ACTIONS_AFTER_1_12 else "1.20.1"
    return player


def join(player: Player, address: Address, sleep: Sleep, seconds: float = JOIN_SECONDS) -> None:
    """Connect once. The mod gives up on its reply after 10 s and misses a refusal, so the game decides."""
    deadline = time.monotonic() + seconds
    player.send("close_screen")  # An old disconnect screen would read as this login's refusal.
    reply = player.execute("connect_to_server", {"ip": address.host, "port": address.port}, patience=seconds)
    if reply.message.startswith("Cannot reach"):
        raise _no_server(address, reply.message)
    while not player.in_world():
        screen = player.screen()
        if screen.type == "disconnected":
            reason = plain(screen.reason)
            raise (
                _no_server(address, reason) if _UNREACHABLE.search(reason) else LoginRefused(address, reason)
            )
        if not (reply.succeeded or reply.timed_out) or time.monotonic() > deadline:
            raise StepFailed(
                f"The player did not get into a world on {address}",
                seen=reply.message,
                hint="Look at the game's window and the server's log: some clients cannot report a refusal.",
            )
        sleep(_POLL_SECONDS)


def _no_server(address: Address, seen: str) -> TargetLost:
    return TargetLost(
        f"No server answers at {address}",
        seen=seen,
        hint="Start the server, and check the address against `server-port` in its server.properties.",
    )


def join_when_ready(
    player: Player, address: Address, sleep: Sleep, patience: float, seconds: float = JOIN_SECONDS
) -> None:
    """For `patience` seconds, try again where the server only says "not yet". That is no refusal."""
    deadline = time.monotonic() + patience
    while True:
        try:
            return join(player, address, sleep, seconds)
        except LoginRefused as refusal:
            if not _NOT_YET.search(refusal.reason):
                raise
            if time.monotonic() > deadline:
                raise StepFailed(
                    f"The server at {address} was not ready for the player within {patience:g}s",
                    seen=quoted(refusal.reason),
                ) from None
            sleep(_THROTTLE_SECONDS if "throttled" in refusal.reason.lower() else _PAUSE_BETWEEN_LOGINS)


def leave(player: Player, sleep: Sleep, seconds: float = JOIN_SECONDS) -> None:
    reply = player.execute("leave_world", patience=seconds)
    if not (reply.succeeded or reply.timed_out):
        raise player.refusal("leave_world", reply)
    if not wait_until(lambda: not player.in_world(), sleep, seconds):
        raise StepFailed(f"The player was still in the world {seconds:g}s after leaving it")


def close_screens(player: Player) -> bool:
    """Whether one was open. `close_container` leaves the pause menu, and `close_screen` tells no server."""

    def has_menu() -> bool:
        return bool(player.query("query_container_state", lambda state: state["open"]))

    screen = player.screen().type
    if has_menu() or screen == "player_inventory":  # The server then gives back what the cursor holds.
        player.send("close_container")
        # A plugin may answer with its next menu, which must not be closed behind the server's back.
        if player.screen().type != "none" and not has_menu():
            player.send("close_screen")
        return True
    if screen != "none":
        player.send("close_screen")
    return screen != "none"


def wait_until(condition: Callable[[], bool], sleep: Sleep, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        sleep(_POLL_SECONDS)
    return True
