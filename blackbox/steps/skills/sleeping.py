"""Lying down in a bed, waiting for the morning, and getting up."""

import re
from contextlib import suppress

from blackbox.errors import StepFailed
from blackbox.game.body import own_body
from blackbox.game.model import Line, Point
from blackbox.steps.context import ConditionNotMet, StepContext
from blackbox.steps.locators import point_of
from blackbox.steps.skills.arguments import as_mapping
from blackbox.steps.skills.beds import go_beside, go_to_a_bed, is_bed, is_whole
from blackbox.steps.skills.failure_place import says_where_it_failed
from blackbox.steps.skills.inventory import close_screens
from blackbox.steps.skills.travel import come_into_view
from blackbox.steps.verbs.refusal import REFUSAL_SECONDS, is_refusal_expected
from blackbox.steps.watch import watch
from blackbox.text import plain

_NIGHT = range(12542, 23460)  # The times of day at which the game lets a player sleep in clear weather.
_FALLING_ASLEEP_SECONDS = 5.0
_MOST_QUOTED_LINES = 3
# The game's own reasons. Some servers, such as Cuberite, send the English text in place of its key.
_RULE_KEY = re.compile(
    r'"(tile\.bed\.(noSleep|notSafe|occupied|tooFarAway)'
    r'|block\.minecraft\.bed\.(no_sleep|not_safe|obstructed|occupied|too_far_away))"'
)
_RULE_TEXT = re.compile(
    r"You may not rest now[,;] |This bed is (occupied|obstructed)$|You can (only sleep|sleep only) at night"
)
_NO_SLEEP_ANYWAY = "Nobody could sleep now even if the server allowed it"


@says_where_it_failed
def sleep(step: StepContext) -> None:
    wanted = as_mapping(step, "when")
    _refuse_explosion(step)
    if own_body(step.player).sleeping:
        raise StepFailed("The player is in bed already", hint="Get up with `get_up: now` first.")
    if is_refusal_expected(step) and not _is_bedtime(step):
        raise StepFailed(_NO_SLEEP_ANYWAY, seen=_time(step), hint="Set the time to night first.")
    bed = (
        _go_to_named_bed(step)
        if "x" in wanted
        else go_to_a_bed(step, may_place=not is_refusal_expected(step))
    )
    if is_refusal_expected(step) and not is_whole(step, bed):
        hint = "`/setblock` makes one half of a bed. Set the other too, or use `place`."
        raise StepFailed(_NO_SLEEP_ANYWAY, seen=f"half a bed at {bed}", hint=hint)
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
    if not is_bed(block := step.player.block(place)):
        raise StepFailed(f"There is no bed at {place}", seen=block.id)
    return go_beside(step, [place])


def _lie_down(step: StepContext, bed: Point) -> None:
    """A server may end the night in the tick in which it puts the player to bed, so the times are counted."""
    earlier_times = own_body(step.player).times_in_bed
    last_line = max((line.number or 0 for line in step.player.recent_lines()), default=0)

    def new_lines() -> list[Line]:
        return [line for line in step.player.recent_lines() if (line.number or 0) > last_line]

    def answer() -> str:
        said = (plain(line.text) for line in new_lines())
        texts = list(dict.fromkeys(filter(None, said)))[:_MOST_QUOTED_LINES]
        return f"the server said: {' | '.join(texts)}" if texts else f"no answer, and {_time(step)}"

    def ensure_lain_down() -> None:
        if own_body(step.player).times_in_bed == earlier_times:
            raise ConditionNotMet(f"The server did not let the player sleep in the bed at {bed}", seen=answer)

    def ensure_refused() -> None:
        if own_body(step.player).times_in_bed != earlier_times:
            raise StepFailed(f"The server let the player sleep in the bed at {bed}", expected="a refusal")
        if rule := next(filter(_states_a_rule, new_lines()), None):
            hint = "That is the game's own rule, which holds without any plugin."
            raise StepFailed(_NO_SLEEP_ANYWAY, seen=f"the server said: {plain(rule.text)}", hint=hint)

    if step.player.facts()["sneaking"]:
        raise StepFailed("The player sneaks, so its click would not use the bed")
    step.do.right_click_block(bed)
    if is_refusal_expected(step):
        watch(step, ensure_refused, max(REFUSAL_SECONDS, step.scenario.settings.settle), reads_state=False)
        step.actor.raise_if_dead_or_kicked()
    else:
        step.wait_for(ensure_lain_down)


def _states_a_rule(line: Line) -> bool:
    return bool(_RULE_KEY.search(line.component) or _RULE_TEXT.match(plain(line.text)))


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
