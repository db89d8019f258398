"""`blackbox doctor`: find what would stop a run."""

import sys
from textwrap import indent

import typer

from blackbox.cli import options
from blackbox.errors import ExitCode
from blackbox.report.terminal import Style, Terminal

_STYLES: dict[str, Style] = {"ok": "green", "note": "yellow", "FAULT": "red"}
_MARGIN = 7


def doctor(
    endpoint: options.Endpoints = None,
    game_dir: options.GameDirs = None,
    server: options.Server = None,
    mc_version: options.McVersion = None,
    config: options.ConfigFile = None,
) -> None:
    """Check the config and the target, with a fix for each fault."""
    from blackbox.authoring.doctor import examine
    from blackbox.authoring.stage import config_path

    terminal, faults = Terminal(sys.stdout), 0
    for finding in examine(config_path(config), options.target_flags(endpoint, game_dir, server, mc_version)):
        text = indent(finding.diagnostic.render(), " " * _MARGIN).lstrip()
        terminal.line((finding.level.ljust(_MARGIN), _STYLES[finding.level]), text)
        faults += finding.level == "FAULT"
    terminal.line(f"\n{faults or 'No'} fault{'s' * (faults != 1)} found.")
    raise typer.Exit(ExitCode.LOST if faults else ExitCode.PASSED)
