"""What a model may do. Whatever is not listed here is refused."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from blackbox.client import catalogue
from blackbox.errors import InvalidInput
from blackbox.scenario.model import Step
from blackbox.scenario.schema import verb_keys
from blackbox.scenario.values import as_text, seconds
from blackbox.scenario.variables import has_references

PROGRAM_SECONDS = 30.0
LONGEST_STEP_SECONDS = 600.0

_LOOKING_AND_TALKING = ("expect", "never", "wait", "say", "find_block", "repeat", "eventually", "together")
_SWITCHES = {"console": "console", "restart": "console", "run": "shell"}
_NOT_FOR_MODELS = ("include", "screenshot")
# They act with the server's own rights.
_CONSOLE_ACTIONS = (
    "stop_server",
    "run_test",
    "germ_gui_part_dos",
    "update_command_block",
    "update_command_block_minecart",
    "update_structure_block",
)
# They reach other hosts, or the client's disk.
_FORBIDDEN_ACTIONS = (*catalogue.ENTERS_A_WORLD, "screenshot", "screenshot_tooltip")


@dataclass(frozen=True, slots=True)
class Permissions:
    control: bool = False
    console: bool = False
    shell: bool = False
    workspace: Path | None = None  # The one folder whose files it may use.
    config: Path | None = None  # A file that it may not, wherever that lies.

    @property
    def verbs(self) -> list[str]:
        return [verb for verb in verb_keys() if verb == "action" or self._has(_switch_for_verb(verb))]

    def check(self, step: Step, timeout: float, *, in_file: bool = False) -> None:
        """Raise for the first thing in it, or in the steps inside it, that is not allowed.

        `timeout` is the one that it inherits. A scenario file may have includes and screenshots.
        Where a variable hides what a step does, the most is asked.
        """
        arguments = step.arguments or step.written
        needs = () if in_file and step.verb in _NOT_FOR_MODELS else _needs(step.verb, arguments)
        for what, switch in needs:
            if not self._has(switch):
                hint = "A model may never do this." if switch == "nobody" else f"It needs --allow-{switch}."
                raise InvalidInput(f"{what} is not allowed", step.position, hint=hint)
        if "timeout" in arguments:
            timeout = math.inf if has_references(arguments["timeout"]) else seconds(arguments["timeout"])
        if step.verb == "run" and timeout > PROGRAM_SECONDS:
            hint = f"Give this step a `timeout` of {PROGRAM_SECONDS:g}s or less."
            raise InvalidInput(f"A program may take at most {PROGRAM_SECONDS:g}s", step.position, hint=hint)
        if not in_file and sum(_durations(step.verb, arguments)) > LONGEST_STEP_SECONDS:
            raise InvalidInput(f"This {step.verb} may take at most {LONGEST_STEP_SECONDS:g}s", step.position)
        for child in step.children:
            self.check(child, timeout, in_file=in_file)

    def _has(self, switch: str | None) -> bool:
        granted = {None: True, "control": self.control, "console": self.console, "shell": self.shell}
        return granted.get(switch, False)


def _switch_for_verb(verb: str) -> str | None:
    if verb in _NOT_FOR_MODELS:
        return "nobody"
    return None if verb in _LOOKING_AND_TALKING else _SWITCHES.get(verb, "control")


def _needs(verb: str, arguments: Mapping[str, Any]) -> Iterator[tuple[str, str | None]]:
    if verb == "action":
        yield from _action_needs(arguments)
        return
    yield f"'{verb}'", _switch_for_verb(verb)
    if verb in ("expect", "never") and "log" in arguments[verb]:
        yield "Reading the server's log", "console"
    # A server trims control characters, and may then find a slash.
    if verb == "say" and not (text := as_text(arguments[verb])).isprintable():
        yield "A control character in chat", "nobody"
    elif verb == "say" and "${" in text.replace("${player}", ""):
        yield "Saying a variable", "control"


def _action_needs(call: Mapping[str, Any]) -> Iterator[tuple[str, str | None]]:
    action = call["action"]
    is_hidden = action == "batch" and has_references(call.get("params"))
    if action not in catalogue.actions() or action in _FORBIDDEN_ACTIONS or "custom" in call or is_hidden:
        yield f"The action {action}", "nobody"
        return
    if not catalogue.is_query(action):
        yield f"The action {action}", "console" if action in _CONSOLE_ACTIONS else "control"
    for entry in call.get("params", {}).get("actions", ()) if action == "batch" else ():
        yield from _action_needs(entry)


def _durations(verb: str, arguments: Mapping[str, Any]) -> Iterator[float]:
    value = arguments.get(verb)
    inside = value.get("for") if isinstance(value, dict) else value if verb == "wait" else None
    for duration in (inside, *map(arguments.get, ("timeout", "for", "pace", "delay"))):
        if isinstance(duration, str):
            yield seconds(duration)
        elif isinstance(duration, int):  # A delay in milliseconds.
            yield duration / 1000
    if arguments.get("action") == "wait":
        yield seconds(f"{arguments.get('params', {}).get('ticks', 0)}t")
    for entry in arguments["params"]["actions"] if arguments.get("action") == "batch" else ():
        yield from _durations("action", entry)
