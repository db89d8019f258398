"""Scalars that remember their spelling: `1.20` is a number where one is needed, and `1.20` as text."""

import json
import re
from typing import Any, Self

from blackbox.text import quoted, shortened

_INTEGER = re.compile(r"[-+]?[0-9]{1,30}")
_DECIMAL = re.compile(
    r"[-+]?([0-9]{1,30}\.[0-9]{1,30}|\.[0-9]{1,30}|[0-9]{1,30}(?=[eE]))([eE][-+]?[0-9]{1,2})?"
)
_GROUPED = re.compile(r"[-+]?[0-9]{1,3}(,[0-9]{3})+(\.[0-9]+)?")
_DURATION = re.compile(r"([0-9.]+) ?(ms|s|m|t)?")
_UNIT_SECONDS = {"ms": 0.001, "s": 1.0, "m": 60.0, "t": 0.05, None: 0.0}


class TypedInt(int):
    """An integer with the text that the user typed, such as `007`."""

    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number.text = text
        return number


class TypedFloat(float):
    """A decimal number with the text that the user typed, such as `1.20`."""

    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number.text = text
        return number


class Unknown(str):
    """Text with a variable whose value only the run will give."""


def scalar(text: str) -> Any:
    """Read an unquoted YAML scalar. Dates, octal and base 60 are not recognised, and `no` is a word."""
    if text in ("true", "false"):
        return text == "true"
    if text in ("", "~", "null"):
        return None
    if text[0] not in "+-.0123456789":
        return text
    if _INTEGER.fullmatch(text):
        return TypedInt(text)
    return TypedFloat(text) if _DECIMAL.fullmatch(text) else text


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def as_number(value: Any) -> int | float | None:
    if is_number(value):
        return int(value) if isinstance(value, int) else float(value)
    if not isinstance(value, str):
        return None
    text = value.strip()
    number = scalar(text.replace(",", "") if _GROUPED.fullmatch(text) else text)
    return as_number(number) if is_number(number) else None


def as_flag(value: Any) -> bool | None:
    if isinstance(value, str):
        return {"true": True, "false": False}.get(value.lower())
    return value if isinstance(value, bool) else None


def as_text(value: Any) -> str:
    if isinstance(value, TypedInt | TypedFloat):
        return value.text
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def seconds(duration: str) -> float:
    """Convert a duration that the schema has accepted, such as `500ms` or `20t`, to seconds."""
    found = _DURATION.fullmatch(duration.strip())
    assert found, duration
    return float(found[1]) * _UNIT_SECONDS[found[2]]


def format_duration(length: float) -> str:
    if length >= 100:  # Three significant digits would turn into an exponent.
        return f"{length:.0f}s"
    return f"{length:.3g}s" if length >= 1 else f"{length * 1000:.0f}ms"


def format_value(value: Any) -> str:
    """Format a value for a message, much as YAML would write it on one line."""
    if isinstance(value, dict):
        return shortened(
            "{" + ", ".join(f"{key}: {format_value(part)}" for key, part in value.items()) + "}", 1000
        )
    if isinstance(value, list | tuple):
        return shortened("[" + ", ".join(map(format_value, value)) + "]", 1000)
    return quoted(value) if isinstance(value, str) else as_text(value)


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
