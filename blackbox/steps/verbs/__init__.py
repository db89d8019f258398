"""The functions of the verbs. `blackbox.registry` says which function belongs to which verb."""

from blackbox.registry import VERBS
from blackbox.steps.context import StepContext
from blackbox.steps.step_limits import within_limits


def perform(step: StepContext) -> None:
    """Call the function of the step's verb."""
    verb = VERBS[step.step.verb]
    with within_limits(step):
        if verb.skill:
            from blackbox.steps import skills  # Most runs use no skill, and need not wait for it.

            skills.play(step)
        else:
            verb.load()(step)
    # A skill opens and closes menus itself, and a later `never` must not count those.
    if verb.skill or not (step.has_acted or step.step.children):
        step.session.unwatched_since = None
