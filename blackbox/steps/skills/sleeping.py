"""Lying down in a bed, waiting for the morning, and getting up."""

from contextlib import suppress

from blackbox.errors import StepFailed
from blackbox.game.body import own_body
from blackbox.game.model import Point
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.locators import point_of
from blackbox.steps.skills.arguments import as_mapping
from blackbox.steps.skills.beds import BEDS, go_beside, go_to_a_bed
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.inventory import close_screens
from blackbox.steps.skills.travel import come_into_view
from blackbox.steps.verbs.refusal import REFUSAL_SECONDS, is_refusal_expected
from blackbox.steps.watch import watch
from blackbox.text import plain

_NIGHT = range(12542, 23460)  # The times of day at which the game lets a player sleep in clear weather.
_FALLING_ASLEEP_SECONDS = 5.0
_MOST_QUOTED_LINES = 3


@says_where_it_failed
def sleep(step: StepContext) -> None:
    wanted = as_mapping(step, "when")
    _refuse_explosion(step)
    if own_body(step.player).sleeping:
        raise StepFailed("The player is in bed already", hint="Get up with `get_up: now` first.")
    if is_refusal_expected(step) and not _is_bedtime(step):
        hint = "Set the time to night first."
        raise StepFailed("Nobody could sleep now even if the server allowed it", seen=_time(step), hint=hint)
    bed = (
        _go_to_named_bed(step)
        if "x" in wanted
        else go_to_a_bed(step, may_place=not is_refusal_expected(step))
    )
    close_screens(step)
    _refuse_explosion(step)  # The server may have moved the player on the way.
    evening = step.player.world()["time_of_day"]
    _lie_down(step, bed)
    if not is_refusal_expected(step) and wanted.get("until", "morning") == "morning":
        _await_morning(step, evening)


@says_where_it_failed
def get_up(step: StepContext) -> None:
    if not own_body(step.player).sleeping:
        raise StepFailed("The player is not in bed")
    _leave_bed(step)


def _leave_bed(step: StepContext) -> None:
    step.do.leave_bed()
    step.wait_for(lambda: _ensure_up(step, "The server did not let the player get up"))


def _refuse_explosion(step: StepContext) -> None:
    world = step.player.world()
    if not world["has_sky_light"]:
        raise StepFailed(
            "A bed would explode here, so the player does not touch one", seen=world["dimension"]
        )


def _is_bedtime(step: StepContext) -> bool:
    world = step.player.world()
    return bool(world["time_of_day"] in _NIGHT or world["thundering"])


def _time(step: StepContext) -> str:
    return f"the time of day is {step.player.world()['time_of_day']}"


def _go_to_named_bed(step: StepContext) -> Point:
    place = point_of(step.value)
    come_into_view(step, place)
    if (block := step.player.block(place).id) not in BEDS:
        raise StepFailed(f"There is no bed at {place}", seen=block)
    return go_beside(step, [place])


def _lie_down(step: StepContext, bed: Point) -> None:
    """A server may end the night in the tick in which it puts the player to bed, so the times are counted."""
    earlier_times = own_body(step.player).times_in_bed
    last_line = max((line.number or 0 for line in step.player.history("query_chat_history")), default=0)

    def answer() -> str:
        lines = (line for line in step.player.history("query_chat_history") if (line.number or 0) > last_line)
        texts = list(dict.fromkeys(filter(None, (plain(line.text) for line in lines))))[:_MOST_QUOTED_LINES]
        return f"the server said: {' | '.join(texts)}" if texts else f"no answer, and {_time(step)}"

    def ensure_lain_down() -> None:
        if own_body(step.player).times_in_bed == earlier_times:
            raise ConditionNotMet(f"The server did not let the player sleep in the bed at {bed}", seen=answer)

    def ensure_refused() -> None:
        if own_body(step.player).times_in_bed != earlier_times:
            raise StepFailed(f"The server let the player sleep in the bed at {bed}", expected="a refusal")

    if step.player.facts()["sneaking"]:
        raise StepFailed("The player sneaks, so its click would not use the bed")
    step.do.right_click_block(bed)
    if is_refusal_expected(step):
        watch(step, ensure_refused, max(REFUSAL_SECONDS, step.scenario.settings.settle), reads_state=False)
        step.actor.raise_if_dead_or_kicked()
    else:
        step.wait_for(ensure_lain_down)


def _await_morning(step: StepContext, evening: int) -> None:
    def ensure_morning() -> None:
        now = step.player.world()["time_of_day"]
        # In a thunderstorm a player may lie down by day, and then the clock must have jumped.
        if now in _NIGHT or evening <= now < _NIGHT.start:
            hint = "Was it woken, or does the server's time stand still? `until: in_bed` only lies down."
            raise ConditionNotMet(
                "The player is up again, but no morning has come", seen=_time(step), hint=hint
            )

    hint = "Are other players awake? To only lie down, write `sleep: {until: in_bed}`."
    try:
        step.wait_for(lambda: _ensure_up(step, "The night did not end", hint), extra=_FALLING_ASLEEP_SECONDS)
    except StepFailed:
        with suppress(StepFailed):
            _leave_bed(step)  # The next step could do nothing in bed.
        raise
    step.session.note_action()  # The timeout starts again, as the time of day is sent only once a second.
    step.wait_for(ensure_morning)


def _ensure_up(step: StepContext, complaint: str, hint: str = "") -> None:
    if own_body(step.player).sleeping:
        raise ConditionNotMet(complaint, seen=lambda: f"the player is in bed, and {_time(step)}", hint=hint)
