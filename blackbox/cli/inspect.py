"""`blackbox inspect`: what the player sees, and an `expect` for it."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from blackbox.cli.target_options import NO_FLAGS, TargetOptions, takes_target_flags
from blackbox.errors import InvalidInput
from blackbox.report.console import echo
from blackbox.report.progress_lines import ProgressLines
from blackbox.report.terminal import Terminal

if TYPE_CHECKING:
    from blackbox.authoring.inspection import Inspection
    from blackbox.runner.project import Project


@takes_target_flags
def inspect(
    command: Annotated[
        list[str] | None,
        typer.Option("--command", metavar="COMMAND", help="Send this first, such as /shop. May be repeated."),
    ] = None,
    step: Annotated[
        list[str] | None,
        typer.Option(
            "--step", metavar="STEP", help='Play this first, such as "click: diamond". May be repeated.'
        ),
    ] = None,
    steps: Annotated[Path | None, typer.Option(metavar="FILE", help="Play this scenario first.")] = None,
    username: Annotated[str | None, typer.Option(metavar="NAME", help="The headless player's name.")] = None,
    colors: Annotated[
        bool, typer.Option("--colors", help="Show and check the exact colours of text.")
    ] = False,
    target: TargetOptions = NO_FLAGS,
) -> None:
    """Show what the player sees, with an `expect` to paste."""
    from blackbox.authoring import inspection
    from blackbox.game.connection import JoinOptions

    commands = command or []
    _refuse_wrong_flags(commands, step or [], steps, username)
    project = target.project()
    if username and project.has_real_clients:
        raise InvalidInput(
            "--username is for a headless player", hint="A game client has the name of its account."
        )
    if step or steps:
        _inspect_after_steps(project, step or [], steps, commands, username, colors)
        return
    join, options = bool(commands) or not project.has_real_clients, JoinOptions(stops_at_dialog=not commands)
    with project.player(join=join, username=username, options=options) as player:
        seen = inspection.inspect(player, commands, project.config.settings)
    _show(project, [seen], colors)
    _suggest(project, [seen], colors, "" if commands else "the steps that lead here")
    if not (project.has_real_clients or commands or seen.snapshot.dialog):
        echo("\nThis headless player has only just joined. To open a menu, add --command /shop.", error=True)


def _refuse_wrong_flags(
    commands: list[str], steps: list[str], file: Path | None, username: str | None
) -> None:
    for typed in commands:
        if not typed.strip("/ ") or not typed.replace("\u3000", " ").isprintable():
            raise InvalidInput(f"--command {typed!r} is not a command", hint="Write one line, such as /shop.")
    if steps and (file or commands):
        other, spelling = ("--steps", "include: FILE") if file else ("--command", "command: /shop")
        raise InvalidInput(
            f"--step and {other} cannot be combined, because their order would be lost",
            hint=f'Write --step "{spelling}" in its place.',
        )
    if username is not None and not re.fullmatch(r"\S{1,16}", username):
        raise InvalidInput(
            f"--username {username!r} is not a name", hint="Write 1 to 16 characters, and no spaces."
        )


def _inspect_after_steps(
    project: "Project",
    steps: list[str],
    file: Path | None,
    commands: list[str],
    username: str | None,
    colors: bool,
) -> None:
    from blackbox.authoring import inspected_steps
    from blackbox.report.wording import rendered

    suite = inspected_steps.load_file(project, file) if file else inspected_steps.load_steps(project, steps)
    project.mask_config_variables()
    run, seen = inspected_steps.play(project, suite, commands, username, ProgressLines(Terminal(sys.stderr)))
    [result] = run.scenarios
    _show(project, seen, colors)
    if run.exit_code:
        for problem in [*(failure.diagnostic for failure in result.failures), *run.gaps]:
            echo(f"\n{rendered(problem)}", error=True)
        raise typer.Exit(run.exit_code)
    if not seen:
        raise InvalidInput(f"The steps were not played: {result.reason}")
    _suggest(
        project,
        seen,
        colors,
        f"the steps of {result.file}" if file else "",
        inspected_steps.step_lines(steps),
    )


def _show(project: "Project", seen: "Sequence[Inspection]", colors: bool) -> None:
    from blackbox.authoring.snapshot_text import snapshot_lines

    for number, each in enumerate(seen):
        snapshot = project.mask_snapshot(each.snapshot)
        heading = ["\n" * bool(number) + f"== {snapshot.player} =="] if snapshot.player else []
        echo("\n".join([*heading, *snapshot_lines(snapshot, with_colours=colors)]))


def _suggest(
    project: "Project", seen: "Sequence[Inspection]", colors: bool, after: str, played: Sequence[str] = ()
) -> None:
    from blackbox.authoring import expectation

    heading = f"\n# Paste under `steps:`{after and f', after {after}'}. Keep the lines that matter."
    suggested = expectation.steps(seen, project.secrets.mask, with_colours=colors)
    echo(project.mask("\n".join([heading, *played, *suggested])))
