"""The page in a real browser, after its folder has been moved."""

import shutil

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from blackbox.report.folder import write_reports
from tests.report.samples import PICTURES, every_outcome

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page") / "reports"
    write_reports(every_outcome(), folder)
    for name in PICTURES.values():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (352, 336), "gray").save(folder / name)
    moved = folder.rename(folder.with_name("moved 报告"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page()
        page.goto((moved / "index.html").as_uri())
        yield page
        browser.close()


def test_failures_come_first_and_are_open(page):
    statuses = page.locator(".scenario > summary .status").all_inner_texts()
    assert statuses == ["FAIL", "FAIL", "ERROR", "FLAKY", "PASS", "SKIP", "NOT RUN"]
    assert page.locator(".scenario[open]").count() == 4
    first = page.locator(".scenario").first.inner_text()
    for text in ("command: /shop", "shop.yaml:9:7", "expected: Coins: 400", "Price: 150 coins"):
        assert text in first


def test_the_three_pictures_load_and_say_how_they_were_made(page):
    pictures = page.locator(".picture")
    assert pictures.locator("figcaption").all_inner_texts() == ["Expected", "Actual", "Difference"]
    width = "async image => { image.loading = 'eager'; await image.decode(); return image.naturalWidth; }"
    assert [image.evaluate(width) for image in pictures.locator("img").all()] == [352] * 3
    assert "Drawn from the headless client's state" in pictures.inner_text()
    assert "blackbox approve --report-dir" in pictures.inner_text()


def test_game_text_stays_text_in_its_colours(page):
    assert page.locator("script, steve, style, [style]").count() == 0
    assert (
        r"<script>alert(1)</script> <Steve> [/shop] \x1b[31m\x00"
        in page.locator(".sight").nth(1).inner_text()
    )
    bought = page.get_by_text("You bought").first
    assert bought.evaluate("text => getComputedStyle(text).color") == "rgb(85, 255, 85)"


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
