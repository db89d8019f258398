"""`run --watch`."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

import typer
import watchfiles

from blackbox.errors import ExitCode, InvalidInput
from blackbox.report.console import echo, show_error
from blackbox.scenario.config import nearest_config

_WATCHED_SUFFIXES = (".yaml", ".yml", ".json", ".png")
_WAKE_MILLISECONDS = 200


def run_on_every_change(once: Callable[[], ExitCode], paths: Sequence[Path], report_dir: Path) -> NoReturn:
    folders = {path.resolve() if path.is_dir() else path.resolve().parent for path in paths}
    # Includes and baselines live anywhere in the project, which the config's folder marks.
    folders |= {config.parent for folder in folders if (config := nearest_config(folder))}
    if missing := [folder for folder in folders if not folder.is_dir()]:
        raise InvalidInput(f"{missing[0]} does not exist, so it cannot be watched")
    reports = f"{report_dir.resolve()}{os.sep}"
    ignoring_tool_folders = watchfiles.DefaultFilter()

    def matters(change: watchfiles.Change, path: str) -> bool:
        is_ours = path.lower().endswith(_WATCHED_SUFFIXES) and not path.startswith(reports)
        return is_ours and ignoring_tool_folders(change, path)

    # The first wake-up, with no change, shows that the watch is on: an edit during the first run is not lost.
    wake_ups = watchfiles.watch(
        *folders, watch_filter=matters, yield_on_timeout=True, rust_timeout=_WAKE_MILLISECONDS
    )
    for number, changes in enumerate(wake_ups):
        if number and not changes:
            continue
        try:
            if once() is ExitCode.INTERRUPTED:
                break
        except InvalidInput as error:
            show_error(error)
        echo("\nWatching for changes. Ctrl-C stops.\n")
    raise typer.Exit(ExitCode.INTERRUPTED)
