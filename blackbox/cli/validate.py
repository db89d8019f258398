"""`blackbox validate`: load and check, and contact nothing."""

from typing import Annotated

import typer

from blackbox.cli import options
from blackbox.errors import InvalidInput
from blackbox.report.console import echo
from blackbox.text import did_you_mean


def validate(
    paths: options.Paths = None,
    client: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Also check what this client can do, such as forge-1.12.2 or headless."
        ),
    ] = None,
    var: options.Vars = None,
    config: options.ConfigFile = None,
) -> None:
    """Check scenarios and their config, without playing them."""
    from blackbox.client import catalogue
    from blackbox.runner.selection import Selection, select
    from blackbox.scenario.config import FILE_NAME
    from blackbox.scenario.loader import LoadOptions, load

    if client is not None and client not in catalogue.clients():
        known = catalogue.clients()
        raise InvalidInput(
            f"There is no client '{client}'", expected=", ".join(known), hint=did_you_mean(client, known)
        )
    named = options.scenario_paths(paths)
    suite = load(named, LoadOptions(config, options.variables(var), client=client))
    if all(path.name == FILE_NAME for path in named):
        echo("The config is valid.")
        return
    scenarios = select(suite.scenarios, Selection())
    if unset := [
        problem for scenario in scenarios if not scenario.skip for problem in scenario.unset_environment
    ]:
        raise InvalidInput.of(unset)
    for warning in suite.warnings:
        echo(f"Warning: {warning.render()}\n")
    count = "1 scenario is" if len(scenarios) == 1 else f"{len(scenarios)} scenarios are"
    echo(f"{count} valid{f' for {client}' if client else ''}.")
