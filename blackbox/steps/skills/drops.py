"""Breaking a block that is within reach, and picking up what falls."""

import time
from contextlib import suppress

from blackbox.game import game_data
from blackbox.game.block_scan import moved
from blackbox.game.model import Point
from blackbox.game.routes import Goal
from blackbox.steps.context import StepContext
from blackbox.steps.skills.arguments import SEARCH_RADIUS
from blackbox.steps.skills.inventory import carried
from blackbox.steps.skills.passages import walk_or_dig
from blackbox.steps.skills.spare_room import make_room_from_surplus
from blackbox.steps.skills.tools import break_block
from blackbox.steps.skills.travel import Hindered, travel
from blackbox.steps.skills.walking import Unreachable, block_of, go_near

_DROP_SPREAD = 3
_DETOUR = 16
_DROPS_BY_LUCK = {"gravel": ("flint",)}
_PICKUP_SECONDS = 0.8  # An item cannot be picked up for its first 10 ticks.


class NoDrop(Unreachable):
    """The block broke, but the player got nothing for it. A plugin may be the cause."""


def break_and_collect(
    step: StepContext, block: str, place: Point, *, may_dig: bool = True, may_make_room: bool = False
) -> None:
    """With `may_make_room`, a player whose inventory is full throws rubble away for the drop."""
    drop = _Drop(step, block, place)
    break_block(step, block, place)
    if drop.usual:
        drop.collect(may_dig=may_dig, may_make_room=may_make_room)


class _Drop:
    """What a block will drop. It must be made before the block breaks."""

    def __init__(self, step: StepContext, block: str, place: Point) -> None:
        self._step, self._place = step, place
        digging = game_data.digging(step.player, block)
        self.usual = (*digging.drops, *_DROPS_BY_LUCK.get(block, ())) if digging and digging.drops else ()
        self._before = carried(step.player)
        self._earlier_items: set[int] = set()
        self._earlier_items.update(self._lying())
        self._has_seen_an_item = False

    def is_gained(self) -> bool:
        """Whether the player has the usual drop, or what luck or a plugin has dropped instead."""
        lying = self._lying()
        self._has_seen_an_item |= bool(lying)
        gained = carried(self._step.player) - self._before
        return any(item in gained for item in self.usual) or bool(
            gained and self._has_seen_an_item and not lying
        )

    def collect(self, *, may_dig: bool, may_make_room: bool) -> None:
        """A server reports a falling or sliding item only now and then, so the player goes after it again."""
        patiences = (_PICKUP_SECONDS, _PICKUP_SECONDS, _PICKUP_SECONDS, self._step.timeout)
        for tries, patience in enumerate(patiences, 1):
            if may_make_room and not self.is_gained():  # Rubble that lies about may take the free slot.
                make_room_from_surplus(self._step)
            for position in self._lying().values():
                with suppress(Unreachable):
                    self._go_to(position, may_dig=may_dig, closely=tries > 2)
            end = time.monotonic() + patience
            while not self.is_gained() and time.monotonic() < end:
                self._step.session.sleep(0.05)
            if self.is_gained():
                return
        raise NoDrop(
            f"The player got nothing from the block at {self._place}",
            hint="The inventory is full, the drop is out of reach, a plugin takes it, "
            "or this is creative mode.",
        )

    def _go_to(self, item: Point, *, may_dig: bool, closely: bool) -> None:
        step, walk = self._step, walk_or_dig if may_dig else travel
        try:
            walk(step, Goal.touching(item), until=self.is_gained, detour=_DETOUR)
        except Hindered:
            go_near(step, block_of(item), 0, until=self.is_gained)
        if closely:  # Some servers hand over an item only from close by.
            travel(step, Goal.near(block_of(item)), until=self.is_gained, detour=_DETOUR)

    def _lying(self) -> dict[int, Point]:
        """The positions of the dropped items that may have come from this block, by entity id."""
        middle = moved(self._place, (0.5, 0, 0.5))
        return {
            item.entity_id: item.position
            for item in self._step.player.entities(SEARCH_RADIUS / 2)
            if item.type == "item"
            and item.entity_id not in self._earlier_items
            and item.position._replace(y=self._place.y).distance(middle) < _DROP_SPREAD
        }
