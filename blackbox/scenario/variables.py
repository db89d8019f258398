"""`${name}`: where values come from, and filling them in."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from blackbox.scenario import limits
from blackbox.scenario.tree import Path
from blackbox.scenario.values import Unknown, as_text
from blackbox.secrets import Secrets
from blackbox.text import did_you_mean

_REFERENCE = re.compile(r"\$\$\{|\$\{([^{}]*)\}|\$\{")
NAME = re.compile(r"[^\W\d][\w-]*")
RESERVED_NAMES = ("player", "players", "env")
LATER = Unknown("${...}")  # Stands for a value that only the run will give.


class BadReference(Exception):
    def __init__(self, title: str, hint: str) -> None:
        super().__init__(title)
        self.title = title
        self.hint = hint
        self.path: Path = ()


@dataclass(frozen=True, slots=True)
class Template:
    """A value from `vars` or `cases`, which may use other variables. No other value is expanded."""

    value: Any


def has_references(value: Any) -> bool:
    if isinstance(value, dict):
        return any("${" in key or has_references(part) for key, part in value.items())
    if isinstance(value, list):
        return any(map(has_references, value))
    return isinstance(value, str) and "${" in value


def is_known(value: Any) -> bool:
    if isinstance(value, dict):
        return all(is_known(key) and is_known(part) for key, part in value.items())
    return all(map(is_known, value)) if isinstance(value, list) else not isinstance(value, Unknown)


@dataclass(frozen=True, slots=True)
class Variables:
    scopes: tuple[dict[str, Any], ...]  # The scenario's own, then the `with` of each include around the step.
    usernames: Mapping[str, Callable[[], str]]  # By role. A real client is asked for its name only on demand.
    secrets: Secrets
    # Called for an environment variable that is not set, in place of an error.
    on_unset: Callable[[BadReference], None] | None = None

    def including(self, values: Mapping[str, Any]) -> "Variables":
        return replace(self, scopes=(*self.scopes, dict(values)))

    def define(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            next((scope for scope in reversed(self.scopes) if name in scope), self.scopes[0])[name] = value

    def expand(self, value: Any, role: str) -> Any:
        return _Expansion(self, role).of(value, ())


class _Expansion:
    def __init__(self, variables: Variables, role: str) -> None:
        self._variables = variables
        self._role = role
        self._budget = limits.EXPANDED_CHARACTERS
        self._expanding: list[str] = []
        self._path: Path = ()

    def of(self, value: Any, path: Path) -> Any:
        if not self._expanding:
            self._path = path
        self._spend(len(value) + 10 if isinstance(value, str) else 10)
        if isinstance(value, dict):
            return {
                as_text(self.of(key, (*path, key))): self.of(part, (*path, key))
                for key, part in value.items()
            }
        if isinstance(value, list):
            return [self.of(part, (*path, index)) for index, part in enumerate(value)]
        if not isinstance(value, str) or "${" not in value:
            return value
        whole = _REFERENCE.fullmatch(value)
        if whole and whole[1] is not None:
            return self._look_up(whole[1].strip())
        return self._text(value, is_pattern=bool(path) and path[-1] == "matches")

    def _text(self, template: str, is_pattern: bool) -> str:
        values = []

        def fill(reference: re.Match[str]) -> str:
            if reference[0] == "$${":
                return "${"
            if reference[1] is None:
                raise self._bad(
                    "This '${' is never closed", "Close it with }, or write $${ for the text itself."
                )
            values.append(self._look_up(reference[1].strip()))
            text = as_text(values[-1])
            self._spend(len(text))
            return re.escape(text) if is_pattern else text

        text = _REFERENCE.sub(fill, template)
        return text if is_known(values) else Unknown(template)

    def _look_up(self, name: str) -> Any:
        namespace, _, member = name.partition(".")
        if name == "player" or namespace == "players":
            return self._username(member if namespace == "players" else self._role)
        if namespace == "env" and member:
            return self._environment(member)
        scope = next((scope for scope in reversed(self._variables.scopes) if name in scope), None)
        if scope is None:
            known = ["player", *(name for scope in self._variables.scopes for name in scope)]
            hint = (
                "Define it in `vars`, pass --var, or `save` it in an earlier step. "
                "Write $${ for the text itself."
            )
            if not NAME.fullmatch(name):
                hint = (
                    "There are no expressions: only a name can stand in ${...}. To add, use {equals, plus}."
                )
            raise self._bad(f"Nothing before this defines ${{{name}}}", did_you_mean(name, known) or hint)
        return self._template(name, scope[name].value) if isinstance(scope[name], Template) else scope[name]

    def _template(self, name: str, value: Any) -> Any:
        if name in self._expanding or len(self._expanding) >= limits.INCLUDE_DEPTH:
            chain = " -> ".join([*self._expanding, name])
            raise self._bad(
                f"These variables form a circle, or a chain of more than {limits.INCLUDE_DEPTH}: {chain}",
                "Give one of them a plain value.",
            )
        self._expanding.append(name)
        expanded = self.of(value, ())
        self._expanding.pop()
        return expanded

    def _username(self, role: str) -> str:
        usernames = self._variables.usernames
        if role not in usernames:
            raise self._bad(
                f"There is no player '{role}'", did_you_mean(role, usernames) or "List it in `players`."
            )
        return usernames[role]()

    def _environment(self, name: str) -> str:
        if value := os.environ.get(name):
            self._variables.secrets.add(value)
            return value
        # CI systems hand an empty text to a job that may not read a secret.
        unset = self._bad(
            f"The environment variable {name} is not set, or is empty", "Set it before running blackbox."
        )
        if self._variables.on_unset is None:
            raise unset
        self._variables.on_unset(unset)
        return LATER

    def _spend(self, characters: int) -> None:
        self._budget -= characters
        if self._budget < 0:
            title = (
                "With its variables filled in, "
                f"this is past the limit of {limits.EXPANDED_CHARACTERS:,} characters"
            )
            raise self._bad(title, "Make the variables smaller.")

    def _bad(self, title: str, hint: str) -> BadReference:
        error = BadReference(
            title + (f" (used by ${{{self._expanding[-1]}}})" if self._expanding else ""), hint
        )
        error.path = self._path
        return error
