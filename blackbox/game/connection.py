"""Getting a player into a world and out of it."""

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
        raise TargetLost(
            f"No server answers at {address}",
            seen=reply.message,
            hint="Start the server, and check the address against `server-port` in its server.properties.",
        )
    while not player.in_world():
        screen = player.screen()
        if screen.type == "disconnected":
            raise LoginRefused(address, plain(screen.reason))
        if not (reply.succeeded or reply.timed_out) or time.monotonic() > deadline:
            raise StepFailed(
                f"The player did not get into a world on {address}",
                seen=reply.message,
                hint="Look at the game's window and the server's log: some clients cannot report a refusal.",
            )
        sleep(_POLL_SECONDS)


def leave(player: Player, sleep: Sleep, seconds: float = JOIN_SECONDS) -> None:
    reply = player.execute("leave_world", patience=seconds)
    if not (reply.succeeded or reply.timed_out):
        raise player.refusal("leave_world", reply)
    if not wait_until(lambda: not player.in_world(), sleep, seconds):
        raise StepFailed(f"The player was still in the world {seconds:g}s after leaving it")


def close_screens(player: Player) -> bool:
    """Whether one was open. `close_container` leaves the pause menu, and `close_screen` tells no server."""
    had_menu: bool = player.query("query_container_state", lambda state: state["open"])
    if had_menu:
        player.send("close_container")
    had_screen = player.screen().type != "none"
    if had_screen:
        player.send("close_screen")
    return had_menu or had_screen


def wait_until(condition: Callable[[], bool], sleep: Sleep, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        sleep(_POLL_SECONDS)
    return True
