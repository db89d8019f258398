"""Finding out whether the server let the player break or place a block.

A client shows its own prediction at once, and the server takes a refused change back a tick or two later.
So one reading of the block proves nothing.
"""

from dataclasses import dataclass

from blackbox.client.capabilities import Capability
from blackbox.errors import StepFailed
from blackbox.game.model import Block, Point
from blackbox.game.player import Player
from blackbox.game.server_clock import TICK_SECONDS
from blackbox.registry import VERBS
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.verbs.refusal import REFUSAL_SECONDS, is_refusal_expected
from blackbox.steps.watch import await_sign_of_life, watch

_CONFIRM_SECONDS = 0.3  # A change that lasts this long is more than the client's prediction.
# A server may take a prediction back only in the tick after it has handled the action.
_CORRECTION_SECONDS = 2 * TICK_SECONDS


def is_unloaded(player: Player, block: Block) -> bool:
    return player.can(Capability.LOADED_CHUNKS) and block.id == "void_air"


@dataclass(eq=False)
class BlockChange:
    """A change that the player has just begun to make."""

    step: StepContext
    place: Point
    before: Block
    dig_seconds: float | None = None  # How long the client expects to dig. It is None for placing.
    _prediction_is_over: bool = False

    def check_outcome(self) -> None:
        """Fail unless the server allows the change or, with `refused: true`, unless it refuses it."""
        if not is_refusal_expected(self.step):
            self._await_change()
            return
        if self.step.player.can(Capability.SERVER_CLOCK):
            self._watch_for_any_change()
        else:
            self._watch_for_lasting_change()
        self.step.actor.raise_if_dead_or_kicked()

    def _await_change(self) -> None:
        work_seconds = self.dig_seconds or 0
        if self._reports_end_of_dig:
            self.await_end_of_dig()
            work_seconds = 0
        self.step.wait_for(self._confirm_change, extra=work_seconds)
        # A frozen server takes no prediction back.
        if stall := await_sign_of_life(self.step, needs_ticks=False):
            self.step.wait_for(lambda: self.step.keep_watching(self._ensure_changed, stall))

    def _watch_for_any_change(self) -> None:
        """Fail at the first change after the prediction, since a plugin may soon restore the block."""

        def check_once_the_dig_has_ended() -> None:
            if not self._prediction_is_over:
                if self.step.player.is_digging(self.place):
                    return
                self.step.session.note_action()
                self._await_end_of_prediction()
            self._ensure_unchanged()

        if self._reports_end_of_dig:
            # A slow server puts off the break until it has counted the dig's ticks itself.
            self.step.keep_watching(check_once_the_dig_has_ended, self.dig_seconds or 0)
            if not self._prediction_is_over:
                self.await_end_of_dig()
        if not self._prediction_is_over:
            self._await_end_of_prediction()
        watch(self.step, self._ensure_unchanged, self._refusal_seconds, reads_state=True)

    def _watch_for_lasting_change(self) -> None:
        """Forgive a brief change, on a client that cannot tell when its own prediction is over."""

        def ensure_no_lasting_change() -> None:
            try:
                self._confirm_change()
            except ConditionNotMet:
                return
            raise self._not_refused(self.step.player.block(self.place))

        self.step.session.settle(self.step.timeout)
        duration = (self.dig_seconds or 0) + self._refusal_seconds
        watch(self.step, ensure_no_lasting_change, duration, reads_state=True)

    def await_end_of_dig(self) -> None:
        """The packet that ends a dig leaves after the client's reply, so it counts as another action."""

        def has_ended() -> None:
            if self.step.player.is_digging(self.place):
                raise ConditionNotMet(f"The player is still digging the block at {self.place}")

        self.step.wait_for(has_ended, settled=False, extra=(self.dig_seconds or 0) + REFUSAL_SECONDS)
        self.step.session.note_action()

    def _await_end_of_prediction(self) -> None:
        self.step.session.settle(self.step.timeout)
        if (rest := _CORRECTION_SECONDS - self.step.scenario.settings.settle) > 0:
            self.step.pause(rest)
        self._prediction_is_over = True

    def _confirm_change(self) -> None:
        self.step.keep_watching(self._ensure_changed, self._confirm_seconds)

    def _ensure_changed(self) -> None:
        if self._read_block().id == self.before.id:
            takes_refused = not VERBS[self.step.step.verb].skill
            raise ConditionNotMet(
                f"The server did not let the player {self._description}",
                seen=f"still {self.before.id}",
                hint="Is the area protected, or the game mode adventure?"
                + " To expect that, add `refused: true`." * takes_refused,
            )

    def _ensure_unchanged(self) -> None:
        if (block := self._read_block()).id != self.before.id:
            raise self._not_refused(block)

    def _read_block(self) -> Block:
        block = self.step.player.block(self.place)
        if is_unloaded(self.step.player, block):
            raise StepFailed(
                f"The block at {self.place} is no longer loaded, so there is no telling what became of it",
                hint="Did the server move the player far away, or to another world?",
            )
        return block

    def _not_refused(self, block: Block) -> StepFailed:
        seen = f"{self.before.id} became {block.id}"
        return StepFailed(f"The server let the player {self._description}", expected="a refusal", seen=seen)

    @property
    def _description(self) -> str:
        return f"{'place' if self.dig_seconds is None else 'break'} the block at {self.place}"

    @property
    def _reports_end_of_dig(self) -> bool:
        return self.dig_seconds is not None and self.step.player.can(Capability.DIG_PROGRESS)

    @property
    def _confirm_seconds(self) -> float:
        return max(_CONFIRM_SECONDS, self.step.scenario.settings.settle)

    @property
    def _refusal_seconds(self) -> float:
        return max(REFUSAL_SECONDS, self._confirm_seconds)
