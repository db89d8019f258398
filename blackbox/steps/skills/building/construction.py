"""Carrying out the tasks of a build, each confirmed by the server."""

from collections import Counter
from collections.abc import Iterable, Sequence

from blackbox.errors import StepFailed
from blackbox.game import game_data
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.skills.building.blueprints import ANY_CUBE
from blackbox.steps.skills.building.materials import spare_rubble, supplies
from blackbox.steps.skills.building.obstacles import naming_obstacles
from blackbox.steps.skills.building.order import Action, Task
from blackbox.steps.skills.building.standpoints import stand_at
from blackbox.steps.skills.footing import face_towards, place_footing
from blackbox.steps.skills.inventory import hold_item
from blackbox.steps.skills.tools import break_block, can_harvest
from blackbox.steps.skills.walking import block_of, walking
from blackbox.steps.verbs.block_change import BlockChange
from blackbox.steps.verbs.blocks import dig_at, is_replaceable
from blackbox.steps.verbs.keys import sneaking_if


def materials_for(tasks: Iterable[Task]) -> Counter[str]:
    """The blocks that the tasks take. The rubble of a tower comes back when the player descends."""
    needed: Counter[str] = Counter()
    rubble = 0
    for task in tasks:
        if task.block == ANY_CUBE and task.action is not Action.DIG:
            rubble += -1 if task.action is Action.DESCEND else 1
            needed[ANY_CUBE] = max(needed[ANY_CUBE], rubble)
        elif task.action is Action.PLACE:
            needed[task.block] += 1
    return needed


def carry_out(step: StepContext, tasks: Sequence[Task]) -> None:
    total = sum(not task.is_scaffolding for task in tasks)
    done = 0
    for index, task in enumerate(tasks):
        step.progress(f"changed {done} of {total} blocks")
        try:
            stand_at(step, task.feet)
            if task.action in (Action.DIG, Action.DESCEND):
                _dig(step, task)
            else:
                item = _item_for(step, task, tasks[index:])
                with naming_obstacles(step, item, task.place):
                    _place(step, task, item)
        except StepFailed as error:
            raise error.retitled(f" (changed {done} of {total} blocks{_left(tasks[:index])})") from None
        done += not task.is_scaffolding


def _left(done: Iterable[Task]) -> str:
    last = {task.place: task.action for task in done if task.is_scaffolding}
    left = [str(place) for place, action in last.items() if action in (Action.PLACE, Action.RISE)]
    return f", and left scaffolding at {'; '.join(left)}" if left else ""


def _item_for(step: StepContext, task: Task, remaining: Sequence[Task]) -> str:
    def rubble() -> str:
        # The drops of the last tower may not have been picked up yet.
        if block := next(iter(spare_rubble(supplies(step), materials_for(remaining))), None):
            return block
        raise ConditionNotMet("The player has run out of rubble, such as dirt or cobblestone")

    return step.wait_for(rubble) if task.block == ANY_CUBE else task.block


def _place(step: StepContext, task: Task, item: str) -> None:
    assert task.support
    if not is_replaceable(before := step.player.block(task.place)):
        raise StepFailed(f"A block has come in the way at {task.place}", seen=before.id)
    if task.action is Action.RISE:
        with walking(step):
            if not place_footing(step, item, task.support, task.place):
                raise StepFailed(f"Something keeps the player from placing a block at {task.place}")
        return
    if is_replaceable(support := step.player.block(task.support)):
        raise StepFailed(f"The block at {task.support} is gone, so there is nothing to place against")
    hold_item(step, item)
    with sneaking_if(step, game_data.takes_a_click(support.id)):
        step.do.right_click_block(task.support, face_towards(task.support, task.place))
    BlockChange(step, task.place, before).check_outcome()


def _dig(step: StepContext, task: Task) -> None:
    def has_landed() -> None:
        if block_of(step.player.position()) != task.place or not step.player.facts()["on_ground"]:
            raise ConditionNotMet(f"The player did not come down to {task.place}")

    if (block := step.player.block(task.place)).is_air:
        return  # A plant goes with the block that it stood on.
    if task.is_scaffolding and not can_harvest(step, block.id):
        dig_at(step, task.place)
    else:
        break_block(step, block.id, task.place)
    if task.action is Action.DESCEND:
        step.wait_for(has_landed)
