"""The verb `screenshot`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from blackbox.errors import Disconnected, Unsupported
from blackbox.files import shown_path
from blackbox.steps.context import StepContext, Unmet
from blackbox.steps.look import Look
from blackbox.visual.baselines import Baseline

if TYPE_CHECKING:
    from blackbox.visual.png import Png


def screenshot(step: StepContext) -> None:
    # Pillow is loaded by the first screenshot, so that runs without one start sooner.
    from blackbox.visual import capture, drawing
    from blackbox.visual.regions import View, is_part_of_menu
    from blackbox.visual.verdict import Judge, Limits

    player, settings = step.player, step.scenario.settings
    written: Mapping[str, Any] = step.value if isinstance(step.value, Mapping) else {"name": step.value}
    options = {**settings.screenshot, **written}
    area, masks = options.get("region", "auto"), written.get("mask", [])
    project_masks = settings.screenshot.get("mask", [])
    if "tooltip" in (*options, area, *masks, *project_masks):
        raise Unsupported(
            "blackbox cannot photograph or mask a tooltip",
            hint="Check the item's text with `expect: {slot: {name, lore}}`, or mask a rectangle.",
        )

    menu_required = any(map(is_part_of_menu, (area, *masks)))
    look = step.wait_for(lambda: _look(step, menu_required))
    menu = look.menu if look else None
    if player.headless:
        shot, scale = _draw(step, look), drawing.GUI_SCALE
    else:
        if menu and menu.type == "inventory" and player.screen().type == "creative_inventory":
            menu = replace(menu, type="creative_inventory")  # The same slots, on a screen of another shape.
        shot = capture.shoot(player, options["name"], offline=look is None)
        scale = capture.gui_scale(player, shot.image.size, settings.gui_scale) if menu else 1
    view = View(shot.image.size, scale, menu)
    # The project's masks apply wherever they can, while a step's own must fit.
    region = view.region(area, [*masks, *filter(view.shows, project_masks)])

    profile = settings.profile or ("headless" if player.headless else "mod")
    judge = Judge(
        Baseline(step.scenario.path, options["name"], profile, step.scenario.case),
        Limits(**{key: options[key] for key in ("tolerance", "max_pixels") if key in options}),
        step.session.report_dir,
        drawn=player.headless,
    )
    try:
        if not options.get("compare", True):
            step.result.picture = judge.attach(shot, region)
            return
        step.result.picture, problem = judge.conclude(judge.examine(shot, region))
    except OSError as error:
        raise Unsupported(
            f"The screenshot cannot be saved in {shown_path(judge.report_dir)}: {error.strerror}",
            hint="Check the folder's permissions and the free space, or choose another with --report-dir.",
        ) from error
    if problem:
        step.record_failure(problem)


def _look(step: StepContext, menu_required: bool) -> Look | None:
    """None when the scenario has taken the player out of the world."""
    look = Look(step.player)
    try:
        menu = look.menu
    except Disconnected:
        if menu_required or not step.seat.may_be_offline:
            raise
        return None
    if menu_required and menu is None:
        raise Unmet(
            "The screenshot's region or mask needs a menu",
            expected="an open menu",
            seen="no menu is open",
            hint="Open the menu in an earlier step, or use `region: screen`.",
        )
    return look


def _draw(step: StepContext, look: Look | None) -> "Png":
    from blackbox.visual.drawing import Scene, draw_screen
    from blackbox.visual.png import Png

    player = step.player
    if look is None:
        raise Unsupported("The headless client has no screen to draw while it is not in a world")
    if player.font is None:
        raise Unsupported(
            "blackbox draws screenshots only for the headless players that it starts itself",
            hint="Use --server instead of --endpoint.",
        )
    hotbar = [] if look.menu else [slot.item for slot in look.carried[:9]]
    return Png.encode(draw_screen(Scene(player.name, look.menu, player.sidebar(), hotbar), player.font))
