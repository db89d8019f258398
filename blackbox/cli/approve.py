"""`blackbox approve`: turn candidates into baselines."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from blackbox.errors import InvalidInput
from blackbox.files import shown_path
from blackbox.report.console import echo
from blackbox.visual import approval, candidates

_REASONS = {"missing": "new", "different": "changed", "resized": "changed in size"}


def approve(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...",
            help="Screenshots or scenario files whose candidates to approve. Without any: all.",
            show_default=False,
        ),
    ] = None,
    report_dir: Annotated[
        Path, typer.Option(help="The report folder of the run, also one downloaded from CI.")
    ] = Path("reports"),
    list_only: Annotated[
        bool, typer.Option("--list", help="Show the candidates and change nothing.")
    ] = False,
) -> None:
    """Accept new or changed screenshots as the baselines."""
    # Before the first run the default folder does not exist, and that is no mistake.
    if not report_dir.is_dir() and report_dir != Path("reports"):
        raise InvalidInput(
            f"There is no report folder {shown_path(report_dir)}",
            hint="Pass the --report-dir of the run. Unpack a downloaded archive first.",
        )
    chosen = approval.select(candidates.waiting(report_dir), names or [])
    if not chosen:
        echo(f"Nothing to approve in {shown_path(report_dir)}.")
    elif list_only:
        _list(chosen)
    else:
        for promotion in approval.plan(chosen):
            promotion.carry_out()
            echo(f"Approved {shown_path(promotion.baseline)}")


def _list(chosen: Sequence[candidates.Candidate]) -> None:
    for candidate in chosen:
        reason = _REASONS.get(candidate.record.reason, candidate.record.reason)
        echo(f"{candidate.name}  ({reason})  {shown_path(candidate.picture)}")
