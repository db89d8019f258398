import pytest

from blackbox.errors import StepFailed
from blackbox.game.model import EMPTY, Menu
from blackbox.visual.geometry import Rect, automatic_gui_scale, layout_of
from blackbox.visual.regions import View

WINDOW = (854, 480)


def menu(size=27, kind="chest"):
    return Menu(1, 0, "Shop", kind, (EMPTY,) * (size + 36), size)


@pytest.mark.parametrize(
    ("size", "scale", "rows", "area"),
    [
        (WINDOW, 2, 3, (250, 72, 352, 336)),
        (WINDOW, 2, 6, (250, 18, 352, 444)),
        (WINDOW, 1, 1, (339, 174, 176, 132)),
        ((1920, 1080), 4, 3, (608, 204, 704, 672)),
        ((1366, 768), 3, 3, (420, 132, 528, 504)),  # 1366 / 3 is rounded up to 456 units.
    ],
)
def test_a_chest_is_centred_in_gui_units(size, scale, rows, area):
    assert View(size, scale, menu(rows * 9)).region().area == area


@pytest.mark.parametrize(
    ("size", "scale"), [(WINDOW, 2), ((1920, 1080), 4), ((2560, 700), 2), ((200, 100), 1)]
)
def test_the_automatic_gui_scale(size, scale):
    assert automatic_gui_scale(*size) == scale


@pytest.mark.parametrize(("slot", "corner"), [(11, (338, 144)), (27, (266, 242)), (62, (554, 358))])
def test_a_slot_as_the_region(slot, corner):
    assert View(WINDOW, 2, menu()).region({"slot": slot}).area == (*corner, 32, 32)


@pytest.mark.parametrize(
    ("kind", "own"),
    [("chest", 54), ("shulker_box", 27), ("hopper", 5), ("dispenser", 9), ("furnace", 3), ("anvil", 3),
     ("crafting_table", 10), ("inventory", 10)],
)  # fmt: skip
def test_every_slot_of_a_known_menu_has_a_place_of_its_own(kind, own):
    layout = layout_of(menu(own, kind))
    assert len(layout.slots) == own + 36
    for slot in layout.slots:
        assert Rect(0, 0, 176, layout.height).overlap(slot) == slot
        assert [other for other in (*layout.slots, *layout.animated) if other.overlap(slot)] == [slot]


@pytest.mark.parametrize("shown", [None, menu(3, "merchant")])
def test_auto_is_the_screen_without_a_known_menu(shown):
    region = View(WINDOW, 2, shown).region()
    assert (region.area, region.ignored) == ((0, 0, *WINDOW), [])


def test_only_the_corners_and_the_last_row_of_a_menu_are_ignored():
    ignored = View(WINDOW, 2, menu()).region().ignored

    def is_ignored(x, y):
        return any(part.overlap(Rect(x, y, 1, 1)) for part in ignored)

    assert all(is_ignored(*at) for at in [(0, 0), (7, 7), (344, 7), (7, 328), (351, 335), (100, 334)])
    assert not any(is_ignored(*at) for at in [(8, 0), (0, 8), (343, 0), (100, 333), (100, 100)])
    assert View(WINDOW, 2, menu()).region("screen").ignored == []


def test_masks_are_in_pixels_of_the_whole_screenshot_and_clipped_to_the_region():
    masks = [
        {"x": 0, "y": 0, "width": 110, "height": 120},
        {"x": 900, "y": 0, "width": 5, "height": 5},
        {"slot": 0},
    ]
    region = View(WINDOW, 2, menu()).region({"x": 100, "y": 100, "width": 400, "height": 100}, masks)
    assert region.ignored == [(0, 0, 10, 20), (164, 6, 36, 36)]


def test_a_part_is_described_as_the_mask_that_would_hide_it():
    region = View(WINDOW, 2, menu()).region()
    assert region.describe(Rect(90, 74, 4, 4)) == "{slot: 11}"
    assert region.describe(Rect(16, 12, 30, 9)) == "{x: 266, y: 84, width: 30, height: 9}"


@pytest.mark.parametrize(
    ("view", "area", "masks", "problem"),
    [
        (View(WINDOW, 2), {"x": 850, "y": 0, "width": 5, "height": 5}, [], "outside the screenshot"),
        (View(WINDOW, 4, menu()), "auto", [], "outside the screenshot"),
        (View(WINDOW, 2), "menu", [], "needs a menu"),
        (View(WINDOW, 2, menu(3, "merchant")), "auto", [{"slot": 0}], "needs a menu"),
        (View(WINDOW, 2, menu()), {"slot": 63}, [], "no slot 63"),
        (View(WINDOW, 2, menu()), "auto", [{"slot": -1}], "no slot -1"),
    ],
)
def test_a_region_or_mask_that_is_not_there_is_an_error(view, area, masks, problem):
    with pytest.raises(StepFailed, match=problem):
        view.region(area, masks)


@pytest.mark.parametrize(
    ("kind", "own", "first"), [("chest", 27, 27), ("hopper", 5, 5), ("inventory", 10, 9)]
)
def test_named_masks_cover_their_part_and_no_other_slot(kind, own, first):
    region = View(WINDOW, 2, menu(own, kind)).region("screen", ["inventory", "title"])
    inventory, title = region.ignored
    touched = {index for index, slot in region.slots.items() if inventory.overlap(slot)}
    covered = {index for index, slot in region.slots.items() if inventory.overlap(slot) == slot}
    assert touched == covered == set(range(first, first + 36))
    assert not any(title.overlap(slot) for slot in region.slots.values())
