"""What the player does with the item in hand, and to entities."""

from blackbox.steps.context import StepContext, Unmet
from blackbox.steps.items import describe_item
from blackbox.steps.locators import locate_entity, locate_slot
from blackbox.steps.look import Look
from blackbox.steps.verbs.menus import send_click

_HOTBAR_SLOTS = 9


def hold(step: StepContext) -> None:
    step.seat.ensure_well()
    window, slot, look = locate_slot(step, step.value, needs_menu=False)
    if slot.index < _HOTBAR_SLOTS and slot in look.carried:
        step.act("set_carried_item", {"slot": slot.index})
    else:
        send_click(step, window, slot.window_slot, f"key_{look.held.index + 1}")

    def in_hand() -> None:
        held = Look(step.player).held.item
        if (held.id, held.name) != (slot.item.id, slot.item.name):
            raise Unmet(
                "The item did not get into the player's hand",
                expected=describe_item(slot.item, {}),
                seen=describe_item(held, {}),
                hint="A plugin's menu cancels every click: close it first.",
            )

    step.wait_for(in_hand)


def use(step: StepContext) -> None:
    step.seat.ensure_well()
    step.session.settle()
    step.act("use_item", {"hand": "main_hand" if step.value == "hand" else "off_hand"})


def drop(step: StepContext) -> None:
    def holds_something() -> None:
        if not Look(step.player).held.item.count:
            raise Unmet("The player holds nothing to drop", hint="Take an item in hand with `hold` first.")

    step.wait_for(holds_something)
    step.act("drop_item" if step.value == "one" else "drop_item_stack")


def attack(step: StepContext) -> None:
    step.seat.ensure_well()
    step.act("attack", {"entityId": locate_entity(step, step.value).entity_id})


def interact(step: StepContext) -> None:
    step.seat.ensure_well()
    entity = {"entityId": locate_entity(step, step.value).entity_id}
    step.act("look_at_entity", entity)
    step.act("interact_entity", entity)
