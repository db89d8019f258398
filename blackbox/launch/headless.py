"""The process that holds the headless players and answers for them as the mod would."""

from pathlib import Path

from blackbox.launch.dependencies import Progress, dependencies_dir, font_path
from blackbox.launch.node_program import NodeProgram


class HeadlessHost(NodeProgram):
    def __init__(self, progress: Progress, preload: str | None = None) -> None:
        """`preload` is a game version whose data it loads while the server is still starting."""
        arguments = ["--preload", preload] if preload else []
        super().__init__("The headless client", "client/main.js", arguments, progress)

    @property
    def font(self) -> Path:
        """The font for drawn screenshots. The file exists once `start` has returned."""
        return font_path(dependencies_dir())
