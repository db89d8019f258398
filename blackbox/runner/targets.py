"""Where players come from: a pool of real clients, or headless players made on demand."""

import re
import secrets
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress

from blackbox.client.endpoint import CONNECT_SECONDS, Endpoint
from blackbox.errors import TargetLost
from blackbox.game import connection
from blackbox.game.player import Player
from blackbox.launch.dependencies import Progress
from blackbox.launch.headless import HeadlessHost
from blackbox.runner.servers import Server, server_for
from blackbox.scenario.model import ClientSpec, TargetSpec

Roles = Mapping[str, str | None]  # Each role's username, where it is fixed.
Lease = AbstractContextManager[dict[str, Player]]


class Target(ABC):
    kind: str  # As `requires.client` spells it.
    capacity: int | None = None  # How many players it can give at once.

    def __init__(self, server: Server) -> None:
        self.server = server
        self._changed = threading.Condition()

    @property
    @abstractmethod
    def description(self) -> str: ...

    @abstractmethod
    def start(self) -> None: ...

    def stop(self) -> None:
        self.server.stop()

    @abstractmethod
    def lease(self, roles: Roles) -> Lease:
        """A player for each role, all or none, once they are free. They need not be in a world."""


class RealClients(Target):
    kind = "mod"

    def __init__(self, clients: tuple[ClientSpec, ...], server: Server) -> None:
        super().__init__(server)
        self.capacity = len(clients)
        self._clients = clients
        self._players: list[Player] = []
        self._busy: set[Player] = set()

    @property
    def description(self) -> str:
        endpoints = ", ".join(client.endpoint for client in self._clients)
        server = f", on {self.server.description}" if self.server.is_known else ""
        return f"the game client{'s' * (len(self._clients) > 1)} at {endpoints}{server}"

    def start(self) -> None:
        self._players = [self._greet(client) for client in self._clients]
        self.server.start()
        self.server.wait_ready()

    def _greet(self, client: ClientSpec) -> Player:
        player = connection.greet(Endpoint(client.endpoint))
        player.game_dir = client.game_dir
        player.username = client.name or player.username
        player.version = client.version or player.version
        return player

    @contextmanager
    def lease(self, roles: Roles) -> Iterator[dict[str, Player]]:
        with self._changed:
            self._changed.wait_for(lambda: len(self._players) - len(self._busy) >= len(roles))
            free = [player for player in self._players if player not in self._busy]
            leased: dict[str, Player] = {}
            # A real client cannot change its name, so a role gets the client that has it, where one does.
            for role, username in roles.items():
                if namesake := next(
                    (player for player in free if player.username == (username or role)), None
                ):
                    free.remove(namesake)
                    leased[role] = namesake
            leased = {role: leased.get(role) or free.pop(0) for role in roles}
            self._busy.update(leased.values())
        try:
            yield leased
        finally:
            with self._changed:
                self._busy.difference_update(leased.values())
                self._changed.notify_all()


class HeadlessPlayers(Target):
    kind = "headless"

    def __init__(self, server: Server, progress: Progress) -> None:
        super().__init__(server)
        self._host = HeadlessHost(progress, preload=server.version)
        self._usernames_in_use: set[str] = set()

    @property
    def description(self) -> str:
        return f"headless players on {self.server.description}"

    def start(self) -> None:
        self.server.start()
        self._host.start()
        self.server.wait_ready()
        self._host.wait_ready()

    def stop(self) -> None:
        try:
            self._host.stop()
        finally:
            super().stop()

    @contextmanager
    def lease(self, roles: Roles) -> Iterator[dict[str, Player]]:
        # A second login under one name kicks the first, so scenarios that share a username take turns.
        fixed = {username.lower() for username in roles.values() if username}
        with self._changed:
            self._changed.wait_for(lambda: not fixed & self._usernames_in_use)
            self._usernames_in_use |= fixed
        players: dict[str, Player] = {}
        try:
            for role, username in roles.items():
                players[role] = self._new_player(username or _new_username(role))
            yield players
        finally:
            for player in players.values():
                with suppress(TargetLost):
                    player.endpoint.call("DELETE", "", seconds=CONNECT_SECONDS)
            with self._changed:
                self._usernames_in_use -= fixed
                self._changed.notify_all()

    def _new_player(self, username: str) -> Player:
        url = f"http://127.0.0.1:{self._host.wait_ready()}"
        hint = (
            "The headless client has stopped or is stuck. Run again; if it happens again, report it as a bug."
        )
        request = {"username": username} | ({"version": self.server.version} if self.server.version else {})
        created = Endpoint(url, hint).call("POST", "/players", request)
        endpoint = Endpoint(f"{url}/players/{created['id']}", hint)
        return Player(endpoint, "headless", username, version=self.server.version, font=self._host.font)


def _new_username(role: str) -> str:
    """One that the server has never seen, so that the player starts with nothing."""
    return f"{re.sub('[^A-Za-z0-9]', '', role)[:7] or 'player'}_{secrets.token_hex(4)}"


def target_for(spec: TargetSpec, progress: Progress) -> Target:
    server = server_for(spec.server, progress)
    return RealClients(spec.clients, server) if spec.clients else HeadlessPlayers(server, progress)
