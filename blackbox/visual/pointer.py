"""The mod's mouse pointer, which lights up the slot under it, and the GUI scale that is reported with it."""

from contextlib import suppress
from dataclasses import dataclass

from blackbox.errors import BlackboxError
from blackbox.game.player import Player
from blackbox.visual.geometry import automatic_gui_scale


@dataclass(eq=False)
class Pointer:
    """It only ever moves, and never clicks. A client that cannot do something is left as it is."""

    player: Player
    _home: dict[str, float] | None = None
    _screen_units: object = None

    def look(self) -> None:
        """Call before each shot, and before anything moves the pointer."""
        state = self.player.execute("query_cursor_state").data
        self._screen_units = state.get("scaledWidth")
        if self._home is None:
            if "mouseX" not in state:
                state = self.player.execute("query_tooltip_state").data
            if "mouseX" in state and "mouseY" in state:
                self._home = {"x": state["mouseX"], "y": state["mouseY"]}

    def gui_scale(self, size: tuple[int, int], configured: int | None) -> int:
        """How many pixels of a screenshot make one GUI unit."""
        if isinstance(self._screen_units, int) and self._screen_units > 0:
            return max(1, round(size[0] / self._screen_units))
        return configured or automatic_gui_scale(*size)

    def leave_menu(self) -> bool:
        return self.player.execute("move_mouse", {"x": 0, "y": 0}).succeeded

    def come_back(self) -> None:
        """Left outside the menu, a later mouse click would throw away the item on the cursor."""
        if self._home:
            with suppress(BlackboxError):  # The next step reports a lost client; this one has its verdict.
                self.player.execute("move_mouse", self._home)
