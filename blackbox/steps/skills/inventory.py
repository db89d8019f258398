"""Counting and moving the player's items. Each click must show its effect before the next is sent."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from blackbox.client.capabilities import Capability
from blackbox.errors import BlackboxError, StepFailed
from blackbox.game.closing import close_screens as close_any_screen
from blackbox.game.ids import item_variants
from blackbox.game.model import Item, Menu
from blackbox.game.player import Player
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.player_state import PlayerState, Slot
from blackbox.steps.verbs.items import take_in_hand
from blackbox.steps.verbs.menus import send_click


def with_variant(player: Player, item: Item, window_slot: int | None) -> Item:
    """The item with its modern id. The mod for 1.12.2 tells oak from spruce only in the tooltip."""
    is_unsure = item.variant is None and len(item_variants(item.legacy_id or "")) > 1
    return player.detailed(item, window_slot) if is_unsure and window_slot is not None else item


def carried(player: Player) -> Counter[str]:
    counts: Counter[str] = Counter()
    for slot in PlayerState(player).carried:
        counts[with_variant(player, slot.item, slot.window_slot).id] += slot.item.count
    return +counts


def inventory_error(
    what: str, player: Player, hint: str = "", *, kind: type[StepFailed] = StepFailed
) -> StepFailed:
    """The failure for something that the player lacks, with a list of what it carries."""
    seen = ", ".join(f"{count} {item}" for item, count in carried(player).items()) or "an empty inventory"
    return kind(f"The player has {what}", seen=seen, hint=hint)


def slot_of(state: PlayerState, item: str) -> Slot:
    for slot in (state.held, *state.carried):
        if item in (with_variant(state.player, slot.item, slot.window_slot).id, slot.item.legacy_id):
            return slot
    raise inventory_error(f"no {item}", state.player)


def close_screens(step: StepContext) -> None:
    step.begin_acting()
    if close_any_screen(step.player):
        step.session.note_action()
        step.session.settle()


def hold_item(step: StepContext, item: str) -> None:
    close_screens(step)
    state = PlayerState(step.player)
    if (slot := slot_of(state, item)) != state.held:
        take_in_hand(step, state, slot, may_rearrange=True)


@contextmanager
def closing(step: StepContext) -> Iterator[None]:
    """Close the menu on the way out, so that the server returns what the cursor and the grid hold."""
    try:
        yield
    except BlackboxError:
        with suppress(BlackboxError):
            close_screens(step)
        raise
    close_screens(step)


def open_inventory(step: StepContext) -> None:
    close_screens(step)
    # In creative mode the game would show the palette. The server takes the clicks without any screen.
    if not step.player.can(Capability.GAME_WINDOW) or step.player.facts()["game_mode"] != "creative":
        step.do.open_inventory()


def click(step: StepContext, slot: int, kind: str = "left") -> Menu:
    """Click a slot, wait for the effect, and return the window as the server has left it."""
    before = step.player.window()[0]
    send_click(step, before, slot, kind)

    def answered() -> Menu:
        now = step.player.window()[0]
        if now.window_id != before.window_id:
            raise StepFailed("The server closed or replaced the menu")
        if now.slots == before.slots if kind in ("shift", "drop_stack") else now.cursor == before.cursor:
            hint = "The inventory is full, or a plugin cancels the click."
            raise ConditionNotMet(f"The click on slot {slot} did nothing", hint=hint)
        return now

    return step.wait_for(answered)


def distribute(step: StepContext, item: str, slots: Sequence[int]) -> None:
    """Put one of the item into each of these slots of the open menu. A slot may be named more than once."""
    left = list(slots)
    while left:
        source = slot_of(PlayerState(step.player), item).window_slot
        assert source is not None, "a crafting grid and a furnace show the whole inventory"
        window = click(step, source)
        while left and (count := window.cursor.count):
            takes_all = left[:count] == [left[0]] * count
            window = click(step, left[0], "left" if takes_all else "right")
            del left[: count if takes_all else 1]
        if window.cursor.count:
            click(step, source)
