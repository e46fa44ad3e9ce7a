"""The page, driven in a real browser."""

import csv
import os
import shutil
import zlib
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from playwright.sync_api import sync_playwright

import gistmap
from gistmap.formats import write_map
from gistmap.records import Concept, Document, Remark
from gistmap.support.signature import is_own_output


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
    page = browser.new_page(offline=True, has_touch=True)
    page.set_default_timeout(10_000)
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    local = (path.as_uri(), "data:", "blob:")
    page.on("request", lambda r: r.url.startswith(local) or problems.append(r.url))

    def open_map(concept_map):
        write_map(concept_map, path)
        page.goto(path.as_uri())
        return page

    yield open_map
    page.close()
    assert not problems


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def select(page, label):
    page.locator("#map").get_by_label(label, exact=True).press("Enter")


def rename(page, label, new):
    select(page, label)
    page.get_by_label("New label").fill(new)
    press(page, "Rename")


def merge(page, label, other):
    select(page, label)
    page.get_by_label("Merge into").select_option(label=other)
    press(page, "Merge")


def mark(page, label, action):
    select(page, label)
    press(page, action)


def download(page, name, folder):
    with page.expect_download() as started:
        press(page, name)
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def rules(page, folder):
    page.click("#show-corrections")
    assert "--corrections corrections.csv" in page.text_content("pre")
    with download(page, "Download corrections.csv", folder).open(encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    assert header == ["\ufeffaction", "concept", "other"]
    return rows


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
    page.focus("#show-saving")
    for key in ["Tab"] * 5 + ["Enter"]:
        page.keyboard.press(key)
    assert "worker bees are bees Implied" in page.text_content("#details")
    page.keyboard.press("Escape")
    assert page.is_hidden("#panel")
    assert page.get_attribute(":focus", "aria-label") == "worker bees are bees"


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
        assert page.text_content("#details h2 .label") == relation.label
        assert page.text_content("blockquote") == relation.label
        assert page.text_content("figcaption").startswith(relation.label)
        assert page.locator("b").count() == 0
    for concept, group in zip(awkward.concepts, page.locator(".concept").all(), strict=True):
        group.press("Enter")
        assert page.text_content("#details h2") == concept.label
    press(page, "Files")
    assert page.locator("b").count() == 0


def test_text_fits_its_box_in_any_font(show, typical):
    page = show(typical(10))
    page.add_style_tag(content="svg { font-family: monospace }")
    fits = "text => text.getBBox().width < text.parentNode.querySelector('rect').getBBox().width"
    assert page.locator("text").evaluate_all(f"texts => texts.every({fits})")


def test_a_relation_counts_its_documents_and_shows_what_denies_it(show, bees):
    made, implied = bees.relations
    denial = Remark("bees", "do not make", "honey", made.evidence[:1])
    made = replace(made, documents=(4, 7, 8), contrary=(denial,))
    page = show(replace(bees, relations=(made, implied)))
    page.click(".disputed text")
    assert "Stated in 3 documents" in page.text_content("#details")
    assert "Sources disagreebees do not make honey" in page.text_content("#details")


def test_a_concept_shows_its_aliases_documents_and_what_did_not_fit(show, bees):
    more = (Remark("bees", "visit", "flowers", bees.relations[0].evidence[:1]),)
    first = replace(bees.concepts[0], documents=(4, 7), more=more)
    page = show(replace(bees, concepts=(first, *bees.concepts[1:])))
    page.click(".concept")
    for words in "honeybees", "2 documents", "hives.pdf":
        assert words in page.text_content("#details")
    page.get_by_text("bees visit flowers").click()
    assert page.is_visible("blockquote")


def test_search_reaches_aliases_sentences_and_the_larger_map(show, bees):
    larger = replace(bees, concepts=(*bees.concepts, Concept(1, "wax")))
    page = show(replace(bees, alternatives=(larger,)))
    page.keyboard.press("/")
    for query, lit in ("HONEYBÉES", ["bees"]), ("summer", ["make"]), ("wasp", []):
        page.fill("#search", query)
        assert page.locator(".lit").all_text_contents() == lit
    page.fill("#search", "wax")
    page.keyboard.press("Enter")
    assert page.text_content("#details h2") == "wax"
    assert page.locator(".concept").count() == 4
    press(page, "Show 3 concepts")
    assert page.locator(".concept").count() == 3


def test_the_outline_leads_to_the_sentences(show, bees):
    page = show(bees)
    press(page, "Outline")
    assert page.locator("#outline h2").all_text_contents() == ["bees", "honey", "worker bees"]
    page.click("#outline li button")
    assert page.locator("blockquote").count() == 2


def test_the_account_of_many_files_comes_in_batches(show, bees):
    many = tuple(Document(i, f"note-{i}.txt") for i in range(10, 20_010))
    page = show(replace(bees, documents=bees.documents + many))
    press(page, "Files")
    assert page.text_content("#details li") == "empty.txtno text"
    assert page.locator("#details li").count() == 21
    press(page, "Show more (19,982)")
    assert page.locator("#details li").count() == 221
    page.get_by_label("Filter the files").fill("note-19999")
    assert page.locator("#details li").count() == 1


def test_saved_pictures_are_whole(show, awkward, tmp_path):
    page = show(awkward)
    press(page, "Zoom in")
    press(page, "Save")
    svg = download(page, "SVG", tmp_path)
    root = ElementTree.parse(svg).getroot()
    assert root.get("viewBox") == f"0 0 {root.get('width')} {root.get('height')}"
    assert is_own_output(svg)
    saved = download(page, "PNG", tmp_path)
    assert is_own_output(saved)
    png = saved.read_bytes()
    assert zlib.crc32(png[37:67]) == int.from_bytes(png[67:71])
    assert int.from_bytes(png[16:20]) == 2 * int(root.get("width"))


def test_a_phone_starts_readable_pinches_and_prints_everything(show, typical):
    page = show(typical(25))
    page.set_viewport_size({"width": 375, "height": 700})
    page.reload()
    scale = "document.querySelector('svg').getScreenCTM().a"
    assert page.evaluate(scale) == pytest.approx(0.75)
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    touch = page.context.new_cdp_session(page)
    for kind, xs in ("touchStart", (150, 200)), ("touchMove", (100, 250)), ("touchEnd", ()):
        points = [{"x": x, "y": 400} for x in xs]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert page.evaluate(scale) > 1.5

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate(scale) < 0.5


def test_dark_mode_is_for_screens_only(show, bees):
    page = show(bees)
    ink = "getComputedStyle(document.querySelector('.relation text')).fill"
    light = page.evaluate(ink)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(ink) != light
    page.emulate_media(media="print")
    assert page.evaluate(ink) == light


def test_edits_show_on_the_map_and_can_be_undone(show, bees, tmp_path):
    page = show(bees)
    mark(page, "bees", "Split off")
    rename(page, "honey", '=SUM(A1), "蜜"')
    mark(page, "worker bees", "Pin")
    mark(page, "worker bees", "Drop")
    assert page.locator(".badge").last.text_content() == "dropped"
    page.click("#undo")
    assert page.locator(".badge").last.text_content() == "pinned"
    assert rules(page, tmp_path) == [
        ["apart", "honeybees", "bees"],
        ["rename", "honey", '\'=SUM(A1), "蜜"'],
        ["pin", "worker bees", ""],
    ]


def test_later_edits_replace_the_rules_that_they_contradict(show, bees, tmp_path):
    earlier = [["drop", "wasps", ""], ["merge", "Honeybee", "bee"], ["rename", "mel", "honey"]]
    page = show(replace(bees, settings={"corrections": earlier}))
    mark(page, "bees", "Split off")
    rename(page, "honey", "nectar")
    merge(page, "bees", "worker bees")
    merge(page, "worker bees", "bees")
    assert rules(page, tmp_path) == [
        ["drop", "wasps", ""],
        ["rename", "mel", "honey"],
        ["apart", "honeybees", "bees"],
        ["rename", "honey", "nectar"],
        ["merge", "worker bees", "bees"],
    ]


def test_downloaded_corrections_change_the_next_run(show, tmp_path):
    texts = "Bees make honey. Bees collect nectar. Bees build combs. Bees fear wasps."
    page = show(gistmap.summarize(texts=texts, alternatives=False))
    rename(page, "honey", "=gold")
    mark(page, "wasps", "Drop")
    merge(page, "nectar", "combs")
    rules(page, tmp_path)
    after = gistmap.summarize(texts=texts, corrections=tmp_path / "corrections.csv")
    assert {concept.label.lower() for concept in after.concepts} == {"bees", "=gold", "combs"}


def test_a_relation_can_be_unlinked(show, tmp_path):
    texts = "Bees make honey. Bees collect nectar. Bees build combs."
    page = show(gistmap.summarize(texts=texts, alternatives=False))
    page.locator(".relation text", has_text="make").click()
    press(page, "Unlink")
    rules(page, tmp_path)
    after = gistmap.summarize(texts=texts, corrections=tmp_path / "corrections.csv")
    assert {relation.label for relation in after.relations} == {"collect", "build"}


def test_a_map_without_sources_offers_only_what_it_has(show, typical):
    page = show(typical(10))
    assert page.is_hidden("#show-files") and page.is_hidden("#sizes")
    page.locator(".relation text").first.click()
    assert "no sentences" in page.text_content("#details")
    page.click(".concept")
    assert page.locator("#details h3").all_text_contents() == ["On the map", "Correct"]
