"""Filling and emptying a bucket. The client predicts neither, so what it then shows is the server's word."""

from collections.abc import Callable, Sequence

from blackbox.errors import StepFailed
from blackbox.game.fluids import FLUIDS, fluid_of, source_of, sources_in_sight
from blackbox.game.model import Point
from blackbox.game.routes import Goal
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.locators import point_of
from blackbox.steps.skills.arguments import SEARCH_RADIUS, as_mapping
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.fluids.search import SIGHT_RADIUS, FluidSearch
from blackbox.steps.skills.inventory import carried, hold_item, inventory_error
from blackbox.steps.skills.travel import come_into_view, travel
from blackbox.steps.skills.walking import Unreachable, block_of
from blackbox.steps.verbs.refusal import REFUSAL_SECONDS, is_refusal_expected
from blackbox.steps.watch import watch

MOST_GOALS = 24
_MOST_AIMS = 4


@says_where_it_failed
def fill_bucket(step: StepContext) -> None:
    wanted = as_mapping(step, "fluid")
    _require(step, "bucket")
    if "x" in wanted:
        place = point_of(step.value)
        come_into_view(step, place)
        block = step.player.block(place)
        fluid = source_of(block)
        if fluid is None or fluid != wanted.get("fluid", fluid):
            seen = f"flowing {fluid_of(block)}" if fluid_of(block) and not fluid else block.id
            raise StepFailed(
                f"There is no source of {wanted.get('fluid', 'water or lava')} at {place}", seen=seen
            )
        fill_at(step, fluid, [place])
    elif "radius" in wanted or is_refusal_expected(step):
        fluid, radius = wanted["fluid"], wanted.get("radius", SEARCH_RADIUS)
        places = [source.place for source in sources_in_sight(step.player, fluid, radius)]
        if not places:
            raise StepFailed(f"No source of {fluid} is in sight within {radius} blocks")
        fill_at(step, fluid, places[:MOST_GOALS])
    else:
        fetch_fluid(step, wanted["fluid"])


@says_where_it_failed
def empty_bucket(step: StepContext) -> None:
    place = point_of(step.value)
    items = carried(step.player)
    fluids = [step.value["fluid"]] if "fluid" in step.value else [f for f in FLUIDS if f"{f}_bucket" in items]
    if len(fluids) != 1:
        what = "both water and lava" if fluids else "no water_bucket or lava_bucket"
        raise inventory_error(what, step.player, "Say which with `fluid`." if fluids else "")
    [fluid] = fluids
    _require(step, f"{fluid}_bucket")
    come_into_view(step, place)
    block = step.player.block(place)
    if source_of(block) == fluid:
        raise StepFailed(f"There is already a source of {fluid} at {place}")
    if not block.is_air and not fluid_of(block):
        hint = "`empty_bucket` names where the fluid goes, not the block to click."
        raise StepFailed(f"There is already a block at {place}", seen=block.id, hint=hint)
    empty_at(step, fluid, [place])


def fetch_fluid(step: StepContext, fluid: str) -> None:
    """Fill an empty bucket at the nearest source, and search for one if none is in sight."""
    _require(step, "bucket")
    if fluid == "water":
        _refuse_water_in_the_nether(step)
    search = FluidSearch(step, fluid)
    given_up: set[Point] = set()
    while True:
        sources = sources_in_sight(step.player, fluid, SIGHT_RADIUS)
        places = [source.place for source in sources if source.place not in given_up][:MOST_GOALS]
        if not places:
            search.go_on()
            continue
        try:
            fill_at(step, fluid, places, may_dig=True)
            return
        except Unreachable as miss:
            given_up.update(places)
            search.note_miss(miss)


def fill_at(step: StepContext, fluid: str, places: Sequence[Point], *, may_dig: bool = False) -> None:
    """Fill a bucket at whichever of these sources is the easiest to get to."""
    full = f"{fluid}_bucket"
    before = carried(step.player)
    # In creative mode the bucket may stay empty.
    is_creative = step.player.facts()["game_mode"] == "creative"
    place = _use(step, "bucket", places, Goal.filling, may_dig)

    def is_gone() -> bool:
        return source_of(step.player.block(place)) != fluid

    def is_filled() -> bool:
        return carried(step.player)[full] > before[full] or (is_creative and is_gone())

    def is_taken() -> bool:
        """A pool refills at once, and a full bucket that does not fit is dropped."""
        return is_gone() or carried(step.player)["bucket"] < before["bucket"]

    _check_outcome(step, f"take the {fluid} at {place}", is_filled, is_taken)
    step.progress("" if is_refusal_expected(step) else f"took the {fluid} at {place}")


def empty_at(step: StepContext, fluid: str, places: Sequence[Point], *, may_dig: bool = False) -> Point:
    """Empty a bucket into whichever of these places is the easiest to get to, and return that one."""
    if fluid == "water":
        _refuse_water_in_the_nether(step)
    place = _use(step, f"{fluid}_bucket", places, lambda place: Goal.pouring(fluid, place), may_dig)

    def is_there() -> bool:
        block = step.player.block(place)
        return source_of(block) == fluid or (fluid == "lava" and block.id == "obsidian")

    _check_outcome(step, f"pour {fluid} at {place}", is_there, is_there)
    return place


def _require(step: StepContext, bucket: str) -> None:
    if bucket not in carried(step.player):
        raise inventory_error("no empty bucket" if bucket == "bucket" else f"no {bucket}", step.player)


def _refuse_water_in_the_nether(step: StepContext) -> None:
    world = step.player.world()
    if world["has_ceiling"] and not world["has_sky_light"]:
        raise StepFailed("There can be no water in the Nether, where it evaporates")


def _use(
    step: StepContext, bucket: str, places: Sequence[Point], goal: Callable[[Point], Goal], may_dig: bool
) -> Point:
    """Go to where the bucket can be used on one of the places, use it, and return that place."""
    goals = [goal(place) for place in places]
    for _ in range(_MOST_AIMS):
        hold_item(
            step, bucket
        )  # Before the walk, so that no current has the time to move the player after it.
        try:
            index = travel(step, goals)
        except Unreachable:
            if not may_dig:
                raise
            index = travel(step, goals, dig=True, only_natural=True)
            hold_item(step, bucket)
        assert index is not None, "only `until` ends a walk early"
        if step.do.use_bucket(places[index]):
            return places[index]
        step.do.start_following([block_of(step.player.position())])
        step.pause(0.3)
    raise Unreachable(f"The player cannot aim the {bucket} at {places[0]}")


def _check_outcome(
    step: StepContext, what: str, is_done: Callable[[], bool], has_changed: Callable[[], bool]
) -> None:
    def ensure_done() -> None:
        if not is_done():
            if has_changed():
                lack = f"The server let the player {what}, but it got no full bucket"
                raise ConditionNotMet(lack, hint="The inventory is full, or a plugin takes the bucket.")
            hint = "Is the area protected, or the game mode adventure?"
            raise ConditionNotMet(f"The server did not let the player {what}", hint=hint)

    def ensure_refused() -> None:
        if is_done() or has_changed():
            raise StepFailed(f"The server let the player {what}", expected="a refusal")

    if is_refusal_expected(step):
        watch(step, ensure_refused, max(REFUSAL_SECONDS, step.scenario.settings.settle), reads_state=True)
        step.actor.raise_if_dead_or_kicked()
    else:
        step.wait_for(ensure_done, settled=False)
        step.session.settle(step.timeout)  # The block and the bucket arrive in packets of their own.
