"""The bundled demo server."""

from blackbox.errors import InvalidInput
from blackbox.launch.dependencies import Progress
from blackbox.launch.node_program import NodeProgram

VERSIONS = ("1.12.2", "1.20.1", "1.21.1", "1.21.11")
DEFAULT_VERSION = "1.21.1"


class DemoServer(NodeProgram):
    def __init__(self, progress: Progress, version: str | None = None) -> None:
        self.version = version or DEFAULT_VERSION
        if self.version not in VERSIONS:
            raise InvalidInput(
                f"The demo server does not run Minecraft {self.version}",
                hint=f"Choose one of {', '.join(VERSIONS)}.",
            )
        super().__init__("The demo server", "demo/main.js", ["--mc-version", self.version], progress)
