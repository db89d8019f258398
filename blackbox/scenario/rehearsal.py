"""Going through a scenario's steps without a game, to find what would go wrong before any request."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from blackbox.diagnostics import Diagnostic, Position
from blackbox.scenario import limits
from blackbox.scenario.arguments import checked_arguments, expanded
from blackbox.scenario.check_rules import captured_names, entries
from blackbox.scenario.findings import Findings
from blackbox.scenario.model import Step
from blackbox.scenario.tree import Path
from blackbox.scenario.values import Unknown, as_text
from blackbox.scenario.variables import LATER, RESERVED_NAMES, BadReference, Variables
from blackbox.secrets import Secrets
from blackbox.text import did_you_mean

_UNPORTABLE_NAME = re.compile(
    r'[<>:"/\\|?*\x00-\x1f]|^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)', re.IGNORECASE
)
_LONGEST_NAME_BYTES = 150
# Verbs that end only when the game shows their result.
_PROVING_VERBS = (
    "expect",
    "never",
    "walk_to",
    "dig",
    "place",
    "open",
    "join",
    "respawn",
    "run",
    "console",
    "click",
)


class TooManySteps(Exception):
    pass


class Rehearsal:
    def __init__(
        self,
        values: Mapping[str, Any],
        roles: Sequence[str],
        secrets: Secrets,
        findings: Findings,
        client: str | None,
    ) -> None:
        self.uses: set[str] = set()
        self.screenshots: dict[str, Position] = {}
        self.unset_environment: list[Diagnostic] = []
        self.proves_something = False
        self.played = 0
        self._roles = roles
        self._findings = findings
        self._client = client
        self._unset: list[BadReference] = []
        self._screenshots_by_folded_name: dict[str, str] = {}
        usernames = dict.fromkeys(roles, lambda: LATER)
        self.variables = Variables((dict(values),), usernames, secrets, self._unset.append)

    def go_through(
        self, steps: Iterable[Step], variables: Variables, role: str, times: int = 1, depth: int = 0
    ) -> None:
        for step in steps:
            self.played += times
            if self.played > limits.STEPS or depth > limits.NESTING:
                raise TooManySteps
            arguments = self._arguments(step, variables, role)
            own_role = self._role(step, arguments, role)
            self._note(step, arguments)
            inner = (
                variables.including(_mapping(arguments.get("with"))) if step.verb == "include" else variables
            )
            repeats = arguments.get("repeat")
            inner_times = times * (repeats if isinstance(repeats, int) else 1)
            if arguments:
                self.go_through(step.children, inner, own_role, inner_times, depth + 1)
            self._define(step, arguments or step.written, variables)

    def note_unset(self, position_of: Callable[[Path], Position]) -> None:
        self.unset_environment += [
            Diagnostic(bad.title, position_of(bad.path), hint=bad.hint) for bad in self._unset
        ]
        self._unset.clear()

    def _arguments(self, step: Step, variables: Variables, role: str) -> Mapping[str, Any]:
        if step.verb == "invalid" or (step.arguments is not None and self._client is None):
            return step.arguments or {}
        values = expanded(step.written, variables, role, self._findings)
        self.note_unset(step.written.locate)
        return (
            values and checked_arguments(step.verb, values, step.written, self._findings, self._client)
        ) or {}

    def _role(self, step: Step, arguments: Mapping[str, Any], inherited: str) -> str:
        role: str = arguments.get("as", inherited)
        return role if self._is_player(role, step, ("as",)) else inherited

    def _is_player(self, role: str, step: Step, path: Path) -> bool:
        if role not in self._roles and not isinstance(role, Unknown):
            hint = did_you_mean(role, self._roles) or "List it in `players` at the top of the scenario."
            self._findings.error(f"There is no player '{role}'", step.written.locate(path), hint)
        return role in self._roles

    def _define(self, step: Step, arguments: Mapping[str, Any], variables: Variables) -> None:
        names = [*_mapping(arguments.get("save")), *captured_names(arguments)]
        for name in set(names) & set(RESERVED_NAMES):
            hint = "Give the group another name."
            self._findings.error(
                f"${{{name}}} is built in, and cannot be captured", step.written.locate(), hint
            )
        variables.define(dict.fromkeys(names, LATER))

    def _note(self, step: Step, arguments: Mapping[str, Any]) -> None:
        self.uses.add(step.verb)
        self.proves_something |= step.verb in _PROVING_VERBS or "check" in arguments or "fails" in arguments
        value = arguments.get(step.verb)
        if step.verb in ("expect", "never"):
            if isinstance(value, Unknown):
                title = "What to check must be known before the run"
                self._findings.error(
                    title, step.position, "Name the checks here, and use variables for their values."
                )
            for name, spec, path in entries(_mapping(value), (step.verb,)):
                self.uses |= {name, *(_mapping(spec).keys() & {"gained"})}
                for index, role in enumerate(_mapping(spec).get("of", ())):
                    self._is_player(role, step, (*path, "of", index))
        elif step.verb == "screenshot" and value is not None:
            self._note_screenshot(value if isinstance(value, dict) else {"name": value}, step)

    def _note_screenshot(self, options: Mapping[str, Any], step: Step) -> None:
        position = step.written.locate(("screenshot", "name"))
        name = options["name"]
        if isinstance(name, Unknown) or self.variables.secrets.mask(as_text(name)) != as_text(name):
            hint = "It names a baseline's file. Use only variables from `vars`, `cases` or `with`."
            self._findings.error("A screenshot's name must be known before the run", position, hint)
            return
        name = as_text(name)
        check_file_name(name, "screenshot", position, self._screenshots_by_folded_name, self._findings)
        if options.get("compare") is not False:
            self.proves_something = True
            self.screenshots.setdefault(name, position)


def check_file_name(
    name: str, what: str, position: Position, taken: dict[str, str], findings: Findings
) -> None:
    """Baselines are committed, so a name must be a file of its own on every system."""
    if not name or _UNPORTABLE_NAME.search(name) or len(name.encode(errors="replace")) > _LONGEST_NAME_BYTES:
        findings.error(
            f"The {what} name '{name}' cannot be a file name on every system",
            position,
            'Leave out < > : " / \\ | ? *, dots and spaces at the ends, '
            f"and names that Windows reserves, such as con. Keep it under {_LONGEST_NAME_BYTES} bytes.",
        )
    first = taken.setdefault(unicodedata.normalize("NFC", name).casefold(), name)
    if first != name:
        title = f"The {what} names '{first}' and '{name}' would be one file on Windows and macOS"
        findings.error(title, position, "Make them differ in more than case.")


def _mapping(value: Any) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}
