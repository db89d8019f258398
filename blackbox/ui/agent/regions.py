"""Draw the regions of the Agent tab. One thread does it, so that the agent never waits for the page."""

import threading
from collections.abc import Iterable
from typing import Any

from blackbox.agent.goal import GoalRun
from blackbox.diagnostics import Diagnostic
from blackbox.report.player_view import render_view
from blackbox.text import visible
from blackbox.ui.agent.model_settings import ModelSettings
from blackbox.ui.agent.open_conversation import OpenConversation
from blackbox.ui.agent.prompt_templates import PromptTemplates
from blackbox.ui.agent.saving import Saving
from blackbox.ui.agent.switches import Switches
from blackbox.ui.agent.work import Work
from blackbox.ui.app import App
from blackbox.ui.play.panel import PlayPanel
from blackbox.ui.texts import _


class Regions:
    def __init__(
        self,
        app: App,
        work: Work,
        model: ModelSettings,
        switches: Switches,
        templates: PromptTemplates,
        conversation: OpenConversation,
        saving: Saving,
    ) -> None:
        self.shown_role = ""
        self._app, self._work, self._model, self._conversation = app, work, model, conversation
        self._parts = {
            "work": work,
            "model": model,
            "switches": switches,
            "templates": templates,
            "conversation": conversation,
            "saving": saving,
        }
        self._lock = (
            threading.Lock()
        )  # A region is drawn from the newest state, so none may overtake another.

    def show_conversation(self) -> None:
        with self._lock:
            defaults, typed = self._model.defaults, self._model.typed
            secrets, model_name = self._app.project.secrets, typed.get("model", defaults.model)
            player = self._work.player

            def masked(problems: Iterable[Diagnostic]) -> list[Diagnostic]:
                return list(map(secrets.mask_diagnostic, problems))

            values: dict[str, Any] = {
                **self._parts,
                "entries": self._conversation.current.transcript.entries,
                "tasks": self._work.tasks,
                "progress": player.live.engine.progress if player and player.live else None,
                "defaults": defaults,
                "typed": typed,
                "model_name": model_name,
                "has_model": bool(model_name and typed.get("base_url", defaults.base_url)),
                "shown": lambda text: visible(secrets.mask(text).replace("\r\n", "\n")),
                "mask": secrets.mask,
                "masked": masked,
                "cost": _cost,
            }
            for part in ("conversations", "log", "tasks", "state", "send", "settings"):
                self._app.show(f"agent-{part}", f"agent/{part}.html.jinja", **values)
            self._app.show("badge-agent", "agent/badge.html.jinja", **values)

    def show_player(self) -> None:
        with self._lock:
            player, view = self._work.player, None
            snapshots = player.snapshots if player else {}
            role = self.shown_role if self.shown_role in snapshots else next(iter(snapshots), "")
            if player and player.live and snapshots:
                picture = self._app.panel(PlayPanel).pictures_for(player.live.engine).url
                name = self._app.project.mask(player.names.get(role, role))
                view = render_view(snapshots[role], picture=picture, translate=_, heading=name)
            values = {"work": self._work, "view": view, "roles": list(snapshots), "role": role}
            for part in ("view", "players"):
                self._app.show(f"agent-{part}", f"agent/{part}.html.jinja", **values)


def _cost(goal_run: GoalRun) -> str:
    return _("cycles: {cycles}, tokens: {tokens}", cycles=goal_run.cycles, tokens=f"{goal_run.tokens:,}")
