"""`blackbox init` and `blackbox schema`: files for a project and its editor."""

from pathlib import Path
from typing import Annotated

import typer

from blackbox.files import shown_path
from blackbox.report.console import echo


def init(
    folder: Annotated[
        Path,
        typer.Argument(metavar="[DIR]", help="The project's folder. Default: this one.", show_default=False),
    ] = Path(),
) -> None:
    """Start a project: a config, an example and editor schemas."""
    from blackbox.authoring.scaffold import scaffold

    changes = []
    for change in scaffold(folder):
        echo(f"{change.verdict:<8}{shown_path(change.path)}")
        changes.append(change)
    config, example, *_ = changes
    # The example is for the demo server, whatever the user's own config says.
    needs_demo = config.verdict == "Kept" and example.verdict == "Created"
    where = "" if folder.resolve() == Path.cwd().resolve() else f", in {shown_path(folder)}"
    echo(f"\nNext{where}:\n  blackbox run{' scenarios/shop.yaml --server demo' if needs_demo else ''}")


def schema(
    config: Annotated[
        bool, typer.Option("--config", help="Print the schema of blackbox.yaml instead.")
    ] = False,
) -> None:
    """Print the JSON Schema of scenarios, for editors."""
    from blackbox.authoring.editor_schema import as_json, config_schema, scenario_schema

    echo(as_json(config_schema() if config else scenario_schema()))
