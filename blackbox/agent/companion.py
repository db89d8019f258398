"""A player that stays on the server, and takes goals and questions from its owners in chat."""

import re
import threading
import time
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from blackbox.agent.chat_voice import ChatVoice
from blackbox.agent.event_detector import EventDetector
from blackbox.agent.goal import GoalOutcome
from blackbox.agent.loop import Agent
from blackbox.agent.side_requests import SideRequests
from blackbox.agent.tasks import Task, TaskCommand, TaskState
from blackbox.agent.triggers import Triggers
from blackbox.agent.worker import (
    QuestionAnswered,
    TaskAdded,
    TaskEnded,
    TaskFailed,
    TaskReplaced,
    Worker,
    WorkerEvent,
)
from blackbox.errors import BlackboxError, InvalidInput
from blackbox.game.feed import History
from blackbox.game.model import Line
from blackbox.runner import readiness
from blackbox.scenario import limits
from blackbox.scenario.patterns import regular_expression
from blackbox.text import plain, shortened

LISTEN_SECONDS = 0.1
_REACTION_GAP_SECONDS = 20.0
# The words with which an owner gives each command.
_COMMANDS = {
    **dict.fromkeys(("tasks", "任务", "progress", "进度"), TaskCommand.LIST),
    **dict.fromkeys(("pause", "暂停"), TaskCommand.PAUSE),
    **dict.fromkeys(("resume", "继续"), TaskCommand.RESUME),
    **dict.fromkeys(("cancel", "取消"), TaskCommand.CANCEL),
}
_DONE = {TaskCommand.PAUSE: "paused", TaskCommand.RESUME: "resumed", TaskCommand.CANCEL: "cancelled"}
_TASK_COMMAND = re.compile(rf"({'|'.join(_COMMANDS)})\s*([0-9]{{1,6}})?")
_REPLACEMENT = re.compile(r"(instead\b|换任务)\W*\w")


@dataclass(frozen=True, slots=True)
class ListenOptions:
    prefixes: tuple[str, ...]
    obeys_anyone: bool
    template: str | None


def _folded(text: str) -> str:
    """Normalise the full-width signs and the capitals that a Chinese keyboard or a phone may type."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


class Companion:
    def __init__(self, agent: Agent, options: ListenOptions) -> None:
        self._agent = agent
        self._live = agent.live
        self._player = agent.live.player
        self._settings = agent.settings
        self._side_requests = SideRequests(agent)
        self._options = options
        self._worker = Worker(agent, self._report)
        self._detector = EventDetector(self._player)
        self._voice = ChatVoice(self._player)
        self._triggers = Triggers(agent.settings.triggers, agent.log)
        self._reacted_at: dict[str, float] = {}
        self._silenced = threading.Event()  # It ends the replies that are under way. Then a new one is made.
        self._own_lines_fit = False  # Whether `chat_pattern` is known to fit what it says itself.
        self._leaving = threading.Event()

    def run(self) -> None:
        """Take goals from the chat until Ctrl-C, or until the server cannot be joined any more."""
        assert self._live.engine.actor.chat, "a live session follows every feed"
        self._live.engine.actor.chat.is_conversation = self._is_conversation
        history = History(self._player)
        history()  # This skips what was said before the companion joined.
        threading.Thread(target=self._watch_chat, args=[history], daemon=True).start()
        try:
            name, prefixes = self._player.find_name(), " or ".join(self._options.prefixes)
            self._agent.log(f"{name} is listening for {prefixes}. Ctrl-C stops.")
            self._worker.run(self._look_around)
        finally:
            self._leaving.set()
            self._silenced.set()

    def _look_around(self) -> None:
        if readiness.revive(self._player, time.sleep) or self._agent.has_respawned:
            self._agent.has_respawned = False
            self._notice("death", "You died.")
        for name, what in self._detector.new_events().items():
            self._notice(name, what)

    def _notice(self, event: str, what: str) -> None:
        if event != "chat":
            self._agent.events.append(what)
        now = time.monotonic()
        if event in self._settings.react and now - self._reacted_at.get(event, -1e9) > _REACTION_GAP_SECONDS:
            self._reacted_at[event] = now
            self._speak_up(lambda stop: self._side_requests.react(what, stop))

    def _speak_up(self, ask_model: Callable[[threading.Event], str]) -> None:
        """Say the model's reply to something that no owner has asked for, without holding up the task."""
        stop = self._silenced

        def speak() -> None:
            try:
                if words := ask_model(stop):
                    self._say(words, is_unasked=True)
            except BlackboxError as error:
                if not stop.is_set():
                    self._agent.log(error.diagnostic.render())

        threading.Thread(target=speak, daemon=True).start()

    def _report(self, event: WorkerEvent) -> None:
        match event:
            case TaskAdded(task):
                self._say(f"Task {task.number} noted.")
            case TaskEnded(_, ending) if ending.outcome is GoalOutcome.ANSWERED:
                self._say(ending.summary)
            case TaskEnded(task, ending):
                self._say(f"Task {task.number} {ending.outcome}: {ending.summary}")
            case TaskFailed(task):
                self._say(f"Task {task.number} failed: see my log.")
            case TaskReplaced(task, by):
                self._say(f"Task {by.number} replaces task {task.number}.")
            case QuestionAnswered(_, answer):
                self._say(answer)

    def _say(self, text: str, *, is_unasked: bool = False) -> None:
        words = self._voice.say(self._live.project.secrets.mask(text), is_unasked=is_unasked)
        self._agent.log(f"Says: {words}")

    def _watch_chat(self, history: History) -> None:
        """Read and answer the chat. It has its own thread, to hear "stop" during a step or a request."""
        while not self._leaving.wait(LISTEN_SECONDS):
            with suppress(BlackboxError):  # The working thread deals with a lost player.
                for line in history()[0]:
                    if line.channel == "chat":
                        self._handle_line(plain(line.text))
                self._voice.send_next_line()

    def _is_conversation(self, line: Line) -> bool:
        """Whether a line is an owner's message to it, or its reply. Neither may decide a task's check."""
        shown = plain(line.text)
        name, text = self._speaker_and_text(shown)
        return self._is_reply(shown) or (self._may_command(name) and bool(self._without_prefix(text)))

    def _is_reply(self, line: str) -> bool:
        name, text = self._speaker_and_text(line)
        if self._own_lines_fit:
            return name == self._player.find_name() and self._voice.has_said(text)
        return self._voice.may_have_said(line)

    def _speaker_and_text(self, line: str) -> tuple[str, str]:
        """Both are empty for a line that no player has said."""
        with suppress(TimeoutError):
            # The whole line must fit, so that nobody can quote an owner inside a message of their own.
            pattern = regular_expression(self._settings.chat_pattern)
            if heard := pattern.fullmatch(line, timeout=limits.PATTERN_SECONDS):
                return heard["name"] or "", (heard["text"] or "").strip()
        return "", ""

    def _may_command(self, name: str) -> bool:
        is_owner = name.lower() in map(str.lower, self._settings.owners)
        return bool(name) and (is_owner or self._options.obeys_anyone)

    def _handle_line(self, line: str) -> None:
        name, text = self._speaker_and_text(line)
        if name == self._player.find_name():
            self._own_lines_fit = True
            return
        may_command = self._may_command(name)
        order = self._without_prefix(text)
        if may_command and _folded(order or text).rstrip("!.。") in map(_folded, self._settings.stop_words):
            self._stop()
        elif may_command and order:
            self._agent.log(f"{name}: {order}")
            self._obey(name, order)
        elif not self._is_own(line) and (trigger := self._triggers.fire(line)):
            self._speak_up(lambda stop: self._side_requests.answer_line(trigger.prompt, line, stop))
        elif name:
            self._notice("chat", f"{name} said: {text}")

    def _is_own(self, line: str) -> bool:
        """Whether the line repeats its reply or a task's words, even if `chat_pattern` does not fit."""
        return self._is_reply(line) or self._live.echo_filter.is_echo(line, time.monotonic())

    def _without_prefix(self, text: str) -> str | None:
        for prefix in self._options.prefixes:
            rest = text[len(prefix) :]
            # "bot" is not the start of "bottle", but Chinese has no spaces between its words.
            runs_on = re.fullmatch("[a-z0-9]{2}", _folded(prefix[-1:] + rest[:1]))
            if _folded(text[: len(prefix)]) == _folded(prefix) and not runs_on:
                return rest.lstrip(" ,:，：\u3000")
        return None

    def _stop(self) -> None:
        self._silenced.set()
        self._silenced = threading.Event()
        self._worker.stop()
        self._say("Stopped.")

    def _obey(self, name: str, order: str) -> None:
        if command := _TASK_COMMAND.fullmatch(_folded(order)):
            self._say(self._apply(_COMMANDS[command[1]], int(command[2]) if command[2] else None))
            return
        goal = f"{name} says: {self._settings.goal_in_prompt(order, self._options.template)}"
        give = self._worker.replace if _REPLACEMENT.match(_folded(order)) else self._worker.tell
        try:
            give(order, goal)
        except InvalidInput as error:
            self._say(f"{error.diagnostic.title}.")

    def _apply(self, command: TaskCommand, number: int | None) -> str:
        if command is TaskCommand.LIST:
            return "; ".join(self._listed(*each) for each in self._worker.tasks()) or "No tasks."
        task = self._worker.apply(command, number)
        return f"Task {task.number} {_DONE[command]}." if task else f"There is no such task to {command}."

    def _listed(self, task: Task, state: TaskState) -> str:
        progress = self._live.engine.progress if state is TaskState.RUNNING else None
        note = f" ({progress.text})" if progress else ""
        return f"{task.number} ({state}): {shortened(task.words, 30)}{note}"
