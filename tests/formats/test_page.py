"""The page, driven in a real browser."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from gistmap.formats import write_map


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def show(browser, tmp_path):
    """Open a map's page. Any console message, script error or request fails the test."""
    path = tmp_path / "map.html"
    page = browser.new_page(offline=True)
    page.set_default_timeout(10_000)
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("request", lambda r: r.url == path.as_uri() or problems.append(r.url))

    def open_map(concept_map):
        write_map(concept_map, path)
        page.goto(path.as_uri())
        return page

    yield open_map
    page.close()
    assert not problems


def test_a_click_shows_the_sentences_and_where_they_are_from(show, bees):
    page = show(bees)
    page.locator(".relation text").first.click()
    # The first sentence has emoji before its parts, and has its parts in reverse.
    assert page.locator("blockquote").first.text_content() == "🐝🐝 Honey is made by bees."
    assert page.locator("blockquote .source").all_text_contents() == ["bees", "Bees"]
    assert page.locator("blockquote .label").all_text_contents() == ["is made by", "make"]
    assert page.locator("blockquote .target").all_text_contents() == ["Honey", "honey"]
    assert page.locator("figcaption").all_text_contents() == [
        "Hives · hives.pdf · page 12",
        "notes.csv · row 2",
    ]
    page.click("#close")
    assert page.is_hidden("#panel")


def test_the_keyboard_opens_and_closes_a_relation(show, bees):
    page = show(bees)
    page.focus("#fit")
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    assert "worker bees are bees Implied" in page.text_content("#details")
    page.keyboard.press("Escape")
    assert page.is_hidden("#panel")


def test_pan_zoom_and_fit(show, bees):
    page = show(bees)
    label = page.locator(".relation rect").first
    home = label.bounding_box()
    page.mouse.move(home["x"] + 5, home["y"] + 5)
    page.mouse.down()
    page.mouse.move(home["x"] + 55, home["y"] + 5, steps=3)
    page.mouse.up()
    assert label.bounding_box()["x"] == pytest.approx(home["x"] + 50, abs=1)
    assert page.is_hidden("#panel"), "a drag is not a click"

    before = page.get_attribute("svg", "viewBox")
    page.mouse.wheel(0, -300)
    page.wait_for_selector(f"svg:not([viewBox='{before}'])")
    assert label.bounding_box()["width"] > 1.5 * home["width"]

    page.click("#fit")
    assert label.bounding_box() == pytest.approx(home)


def test_awkward_text_stays_text(show, awkward):
    page = show(awkward)
    for group, relation in zip(page.locator(".relation").all(), awkward.relations, strict=True):
        group.press("Enter")
        assert page.text_content("h2 .label") == relation.label
        assert page.text_content("blockquote") == relation.label
        assert page.text_content("figcaption").startswith(relation.label)
        assert page.locator("b").count() == 0


def test_text_fits_its_box_in_any_font(show, typical):
    page = show(typical(10))
    page.add_style_tag(content="svg { font-family: monospace }")
    fits = "text => text.getBBox().width < text.parentNode.querySelector('rect').getBBox().width"
    assert page.locator("text").evaluate_all(f"texts => texts.every({fits})")
