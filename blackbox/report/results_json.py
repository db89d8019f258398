"""The format of results.json, key by key, and the functions that write and read it.

Users keep these files and their scripts read them, so a key is never renamed or removed. A field of a result
class is stored only if it is listed here. schemas/results.schema.json states the same format for other tools.
"""

import json
from pathlib import Path

from blackbox import results
from blackbox.diagnostics import Diagnostic, Position
from blackbox.errors import InvalidInput
from blackbox.files import shown_path
from blackbox.report.snapshot_json import SNAPSHOT
from blackbox.report.stored_format import (
    ANY_OBJECT,
    BOOLEAN,
    INTEGER,
    NUMBER,
    TEXT,
    Codec,
    list_of,
    member_of,
    nullable,
    optional,
    record,
    tuple_of,
)
from blackbox.report.trace_json import TRACE, checked_attempt
from blackbox.results import RunResult

# The number rises only when a key changes its meaning, because readers ignore keys that they do not know.
FORMAT = 1

_OUTCOME = member_of(results.Outcome)
_POSITION = record(Position, file=TEXT, line=INTEGER, column=INTEGER, source=TEXT)
_DIAGNOSTIC = record(
    Diagnostic,
    title=TEXT,
    position=nullable(_POSITION),
    expected=TEXT,
    seen=TEXT,
    hint=TEXT,
    code=optional(TEXT),
)
# A failure's kind, a picture's verdict and a step's phase are plain text, since a later version may add some.
_FAILURE = record(results.Failure, kind=TEXT, diagnostic=_DIAGNOSTIC)
_EXCHANGE = record(
    results.Exchange, action=TEXT, params=ANY_OBJECT, reply=TEXT, seconds=NUMBER, times=INTEGER
)
_PICTURE = record(
    results.Picture,
    name=TEXT,
    verdict=TEXT,
    actual=nullable(TEXT),
    expected=nullable(TEXT),
    diff=nullable(TEXT),
    size=tuple_of(INTEGER, INTEGER),
    differing_pixels=INTEGER,
    areas=list_of(tuple_of(INTEGER, INTEGER, INTEGER, INTEGER)),
    candidate=nullable(TEXT),
    drawn=BOOLEAN,
    text=optional(TEXT),
    changes=optional(list_of(TEXT)),
    is_snapshot=optional(BOOLEAN),
)
_STEP = record(
    results.StepResult,
    phase=TEXT,
    verb=TEXT,
    title=TEXT,
    position=_POSITION,
    player=TEXT,
    depth=INTEGER,
    outcome=_OUTCOME,
    started=NUMBER,
    seconds=NUMBER,
    exchanges=list_of(_EXCHANGE),
    failure=nullable(_FAILURE),
    picture=nullable(_PICTURE),
    sights=list_of(SNAPSHOT),
    before=optional(list_of(INTEGER)),
    after=optional(list_of(INTEGER)),
    progress=optional(TEXT),
)
_ATTEMPT = record(
    checked_attempt,
    outcome=_OUTCOME,
    seconds=NUMBER,
    steps=list_of(_STEP),
    failures=list_of(_FAILURE),
    server_log=list_of(TEXT),
    trace=optional(TRACE),
    manual_steps=optional(list_of(TEXT)),
    paused_seconds=optional(NUMBER),
)
SCENARIO = record(
    results.ScenarioResult,
    file=TEXT,
    name=TEXT,
    case=nullable(TEXT),
    description=TEXT,
    tags=list_of(TEXT),
    outcome=_OUTCOME,
    reason=TEXT,
    attempts=list_of(_ATTEMPT),
    doubts=optional(list_of(_DIAGNOSTIC)),
    version=optional(TEXT),
)
_KEY = record(results.ScenarioKey, file=TEXT, case=nullable(TEXT), version=optional(TEXT))
_SERVER_LOG = record(results.ServerLogExcerpt, server=TEXT, period=TEXT, lines=list_of(TEXT))


def _hunt() -> Codec:
    """Only a hunt's results load it, so that a run starts sooner."""
    from blackbox.report.hunt_json import HUNT

    return HUNT


RUN = record(
    RunResult,
    target=TEXT,
    started=TEXT,
    seconds=NUMBER,
    scenarios=list_of(SCENARIO),
    warnings=list_of(_DIAGNOSTIC),
    interrupted=BOOLEAN,
    server_logs=optional(list_of(_SERVER_LOG)),
    strict=optional(BOOLEAN),
    gaps=optional(list_of(_DIAGNOSTIC)),
    shards=optional(list_of(record(results.ShardLabel, number=INTEGER, count=INTEGER, selection=TEXT))),
    pending=optional(list_of(_KEY)),
    matrix=optional(list_of(TEXT)),
    hunt=optional(Codec(lambda hunt: _hunt().write(hunt), lambda stored: _hunt().read(stored))),
)


def render_results(run: RunResult) -> bytes:
    """Return the content of results.json for a run."""
    return as_line({"generator": "blackbox", "format": FORMAT, **RUN.write(run)})


def as_line(document: object) -> bytes:
    # Half of a surrogate pair cannot be encoded as UTF-8. Python's escape for it is valid in JSON too.
    return (json.dumps(document, ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def read_results(path: Path) -> RunResult:
    """Read a results.json. Raise InvalidInput if the file is missing, damaged or of a newer format."""
    name = shown_path(path)
    try:
        document = ANY_OBJECT.read(json.loads(path.read_bytes()))
        version = INTEGER.read(document.get("format"))
        if version > FORMAT:
            raise InvalidInput(
                f"{name} was written by a newer blackbox",
                expected=f"format {FORMAT}",
                seen=f"format {version}",
                hint="Upgrade blackbox.",
            )
        run: RunResult = RUN.read(document)
    except OSError as error:
        raise InvalidInput(
            f"Cannot read {name}: {error.strerror}", hint="Name a folder that `blackbox run` wrote."
        ) from error
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise InvalidInput(
            f"{name} is damaged, or is not blackbox's", seen=str(error), hint="Run the scenarios again."
        ) from error
    return run
