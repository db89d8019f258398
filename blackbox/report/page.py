"""index.html and its style sheet: no scripts, no inline styles, and only relative links."""

import json
from functools import partial
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from blackbox.report import wording
from blackbox.results import Outcome, RunResult, ScenarioResult
from blackbox.text import COLOURS, plain, styled_runs, visible

_SOURCES = Path(__file__).with_name("page_files")


def render_page(run: RunResult, report_dir: Path) -> bytes:
    environment = Environment(
        loader=FileSystemLoader(_SOURCES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        approve_command=partial(wording.approve_command, report_dir),
        duration=wording.duration,
        json=json.JSONEncoder(ensure_ascii=False).encode,
        link=lambda path: quote(path.lstrip("/"), errors="replace"),
        plain=plain,
        rendered=wording.rendered,
        status_word=wording.status_word,
        styled_runs=styled_runs,
    )
    page = environment.get_template("index.html.jinja").render(
        run=run,
        scenarios=sorted(run.scenarios, key=_urgency),
        tally=wording.tally(run),
        status_words=wording.STATUS_WORDS,
    )
    return visible(page).encode()


def render_style_sheet() -> bytes:
    game_colours = "".join(f".mc-{name} {{ color: {value}; }}\n" for name, value in COLOURS.items())
    return (_SOURCES / "report.css").read_bytes() + game_colours.encode()


def _urgency(scenario: ScenarioResult) -> tuple[bool, bool]:
    """Failures first, then what was flaky; otherwise the order of the run."""
    return scenario.outcome not in (Outcome.FAILED, Outcome.ERROR), not scenario.flaky
