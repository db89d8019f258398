import pytest
from PIL import Image, ImageChops

from tests.double import Item


def shoot(mod):
    with Image.open(mod.game_dir / mod.call("screenshot")["data"]["filePath"]) as image:
        return image.copy()


def changed(before, after, box):
    return ImageChops.difference(before.crop(box), after.crop(box)).getbbox() is not None


def test_files_are_numbered_up_to_999(start, tmp_path):
    mod = start()
    path = mod.call("screenshot", testId="商店", prefix="a b")["data"]["filePath"]
    assert path == "screenshots/blackboxpro/Steve/__/001_a_b.png"
    (tmp_path / path).with_name("999.png").touch()
    assert (
        mod.call("screenshot", testId="__")["message"] == "Screenshot index overflow (max 999) for testId=__"
    )


def test_the_world_moves_around_a_still_menu(start):
    mod = start()
    mod.display.lag = 0
    mod.player.open_menu("Shop", {0: Item("stick", enchantments={"sharpness": 1}), 11: Item("dirt", 16)})
    first, second = shoot(mod), shoot(mod)
    # At scale 2 the menu lies at (250, 72) and is 352 x 336.
    assert changed(first, second, (250, 72, 252, 74)), "corner"
    assert changed(first, second, (300, 406, 500, 408)), "last row"
    assert changed(first, second, (266, 108, 298, 140)), "glint"
    assert not changed(first, second, (300, 72, 594, 406))
    mod.player.menu[11] = Item("dirt", 18)
    assert changed(first, shoot(mod), (338, 144, 370, 176)), "count"


def test_a_shot_can_predate_the_last_action(start):
    mod = start()
    mod.display.still, mod.display.lag = True, 3600
    before = shoot(mod)
    mod.call("open_inventory")
    assert shoot(mod) == before
    mod.display.lag = 0
    assert shoot(mod) != before


def test_picture_faults(start):
    mod = start(window=(1920, 1080))
    assert mod.call("query_cursor_state")["data"]["scaledWidth"] == 480
    mod.display.black = True
    black = shoot(mod)
    assert (black.size, black.getbbox()) == ((1920, 1080), None)
    mod.display.corrupt = True
    with pytest.raises(OSError):
        shoot(mod)
    mod.display.file_path = "../elsewhere.png"
    assert mod.call("screenshot")["data"]["filePath"] == "../elsewhere.png"
