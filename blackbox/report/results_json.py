"""results.json: the fields of `blackbox.results` as they are, under a format number."""

import json
from collections.abc import Callable
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from blackbox.errors import InvalidInput
from blackbox.files import shown_path
from blackbox.results import RunResult

# It rises only when a field changes its meaning. Readers pass over fields that they do not know.
FORMAT = 1


def render_results(run: RunResult) -> bytes:
    document = {"generator": "blackbox", "format": FORMAT, **_fields(run)}
    # Half of a surrogate pair has no UTF-8; Python's escape for it is also JSON's.
    return (json.dumps(document, ensure_ascii=False, default=_fields) + "\n").encode(
        errors="backslashreplace"
    )


def read_results(path: Path) -> RunResult:
    name = shown_path(path)
    try:
        document = json.loads(path.read_bytes())
        version = _exactly(int, _exactly(dict, document).get("format"))
        if version > FORMAT:
            raise InvalidInput(
                f"{name} was written by a newer blackbox",
                expected=f"format {FORMAT}",
                seen=f"format {version}",
                hint="Upgrade blackbox.",
            )
        run: RunResult = _reader(RunResult)(document)
    except OSError as error:
        raise InvalidInput(
            f"Cannot read {name}: {error.strerror}", hint="Name a folder that `blackbox run` wrote."
        ) from error
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise InvalidInput(
            f"{name} is damaged, or is not blackbox's", seen=str(error), hint="Run the scenarios again."
        ) from error
    return run


def _fields(result: Any) -> dict[str, Any]:
    return {name: getattr(result, name) for name in result.__dataclass_fields__}


def _exactly(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}, found {value!r:.60}")
    return value


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    """A function that turns JSON into that type of the results, or raises TypeError or ValueError."""
    origin = get_origin(kind)
    if origin is dict:
        return lambda value: _exactly(dict, value)
    if origin is UnionType:
        present = _reader(get_args(kind)[0])
        return lambda value: None if value is None else present(value)
    if origin is list:
        entry = _reader(get_args(kind)[0])
        return lambda value: [entry(each) for each in _exactly(list, value)]
    if origin is tuple:
        parts = [_reader(part) for part in get_args(kind)]
        return lambda value: tuple(
            read(each) for read, each in zip(parts, _exactly(list, value), strict=True)
        )
    if issubclass(kind, Enum):
        return lambda value: kind(value)
    if is_dataclass(kind):
        return _dataclass_reader(kind)
    if kind is float:
        return lambda value: float(value) if type(value) is int else _exactly(float, value)
    return lambda value: _exactly(kind, value)


def _dataclass_reader(kind: Any) -> Callable[[Any], Any]:
    readers = {name: _reader(hint) for name, hint in get_type_hints(kind).items()}

    def read(value: Any) -> Any:
        fields = _exactly(dict, value).items()
        return kind(**{name: readers[name](each) for name, each in fields if name in readers})

    return read
