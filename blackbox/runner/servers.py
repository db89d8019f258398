"""The server behind a target, as far as blackbox has a hold on it."""

from blackbox.errors import Unsupported
from blackbox.game.connection import Address
from blackbox.game.feed import Source
from blackbox.launch.demo import DemoServer
from blackbox.launch.dependencies import Progress
from blackbox.scenario.model import ServerSpec


class Server:
    """One that somebody else runs. Real clients may be on one that blackbox knows nothing about."""

    def __init__(self, spec: ServerSpec | None) -> None:
        self._spec = spec
        self.version = spec.version if spec else None

    @property
    def is_known(self) -> bool:
        return self._spec is not None

    @property
    def description(self) -> str:
        return str(self.address())

    def start(self) -> None:
        """Begin starting it, without waiting."""

    def wait_ready(self) -> None:
        pass

    def stop(self) -> None:
        pass

    def address(self) -> Address:
        if self._spec is None or self._spec.host is None:
            raise Unsupported(
                "blackbox does not know which server to join",
                hint="Pass --server HOST:PORT beside --endpoint, or set `server` in blackbox.yaml.",
            )
        return Address(self._spec.host, self._spec.port)

    def console(self, command: str) -> str:
        raise Unsupported(
            "blackbox has no console on this server", hint="Send it as a `command` of an operator."
        )

    def restart(self) -> None:
        raise Unsupported("blackbox can restart only a server that it has started")

    def log(self) -> Source:
        raise Unsupported("blackbox cannot read this server's log")


class Demo(Server):
    def __init__(self, spec: ServerSpec, progress: Progress) -> None:
        super().__init__(spec)
        self._program = DemoServer(progress, spec.version)
        self.version = self._program.version

    @property
    def description(self) -> str:
        return f"the demo server (Minecraft {self.version})"

    def start(self) -> None:
        self._program.start()

    def wait_ready(self) -> None:
        self._program.wait_ready()

    def stop(self) -> None:
        self._program.stop()

    def address(self) -> Address:
        return Address("127.0.0.1", self._program.wait_ready())


def server_for(spec: ServerSpec | None, progress: Progress) -> Server:
    return Demo(spec, progress) if spec and spec.host is None else Server(spec)
