"""One player outside any scenario, for the commands that look at a target."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from blackbox.errors import BlackboxError
from blackbox.game.player import Player
from blackbox.launch.dependencies import Progress
from blackbox.runner import readiness
from blackbox.runner.targets import target_for
from blackbox.scenario.config import Config, TargetFlags, chosen_target, nearest_config, read_config
from blackbox.scenario.findings import Findings
from blackbox.scenario.model import DEFAULT_ROLE
from blackbox.secrets import Secrets


def config_path(named: Path | None) -> Path | None:
    """The one that `blackbox run` would use here."""
    return named or nearest_config(Path("scenarios"))


@dataclass(frozen=True, slots=True)
class Stage:
    config: Config
    secrets: Secrets

    @classmethod
    def read(cls, path: Path | None) -> "Stage":
        secrets, findings = Secrets(), Findings()
        with _masking(secrets):
            config = read_config(path, secrets, findings) if path else Config()
            findings.raise_problems()
        return cls(config, secrets)

    def aimed(self, flags: TargetFlags) -> "Stage":
        return replace(self, config=replace(self.config, target=chosen_target(self.config.target, flags)))

    @contextmanager
    def player(self, progress: Progress, *, join: bool) -> Iterator[Player]:
        """The first real client, or a new headless player. With `join`, it is in a world."""
        spec = self.config.target
        spec = replace(
            spec, clients=spec.clients[:1], server=spec.server if join or not spec.clients else None
        )
        target = target_for(spec, progress)
        with _masking(self.secrets):
            try:
                target.start()
                with target.lease({DEFAULT_ROLE: None}) as players:
                    player = players[DEFAULT_ROLE]
                    if join and not player.in_world():
                        readiness.bring_into_world(player, target.server, time.sleep)
                        time.sleep(self.config.settings.settle)
                    yield player
            finally:
                target.stop()

    @property
    def is_headless(self) -> bool:
        return not self.config.target.clients


@contextmanager
def _masking(secrets: Secrets) -> Iterator[None]:
    try:
        yield
    except BlackboxError as error:
        error.diagnostics = [secrets.mask_diagnostic(diagnostic) for diagnostic in error.diagnostics]
        raise
