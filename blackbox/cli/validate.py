"""`blackbox validate`: load and check, and contact nothing."""

from blackbox.cli import options
from blackbox.errors import InvalidInput
from blackbox.report import github
from blackbox.report.console import echo


def validate(
    paths: options.Paths = None,
    client: options.Client = None,
    var: options.Vars = None,
    config: options.ConfigFile = None,
) -> None:
    """Check scenarios and their config, without playing them."""
    from blackbox.runner.selection import Selection, select
    from blackbox.scenario.config import FILE_NAME
    from blackbox.scenario.loader import LoadOptions, load

    options.check_client(client)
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
    github.annotate("warning", suite.warnings)
    count = "1 scenario is" if len(scenarios) == 1 else f"{len(scenarios)} scenarios are"
    echo(f"{count} valid{f' for {client}' if client else ''}.")
