"""Today's page opens the links and the storage that each release's page made."""

import json
from pathlib import Path

import pytest

from tests.host_sim.web.test_code import open_pane, play_until

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
BROWSER = HERE / "1.2.0/browser"
LINKS = {
    "1.1.0/level-link.txt": "1.1.0/level-link-level.txt",
    "1.2.0/links/cafe.link": "1.2.0/links/cafe.txt",
    "1.2.0/links/cyrillic.link": "1.2.0/links/cyrillic.txt",
}


def download(page, button="#download"):
    with page.expect_download() as event:
        page.click(button)
    return Path(event.value.path()).read_bytes()


def come_back(visit, storage):
    """Opens the page in a browser that has this file's items in its localStorage."""
    return visit(f"if (!localStorage.length) Object.assign(localStorage, {storage.read_text()})")


@pytest.mark.parametrize(("link", "level"), LINKS.items())
def test_a_level_link_gives_the_same_level(visit, address, link, level):
    page = visit().page
    page.goto(address + (HERE / link).read_text().strip())
    page.click("#edit-shared")
    assert download(page) == (HERE / level).read_bytes()


@pytest.mark.parametrize("storage", ["1.1.0/browser-storage.json", "1.2.0/browser/storage.json"])
def test_the_paused_game_resumes_and_the_scores_are_kept(visit, storage):
    visitor = come_back(visit, HERE / storage)
    assert visitor.state == "resume"
    visitor.wait(1000)
    visitor.press("Space")
    visitor.wait_for("play")
    stored = json.loads((HERE / storage).read_text())
    scores = {key: text for key, text in stored.items() if "scores" in key}
    assert scores.items() <= dict(visitor.stored_files).items()


def test_the_drawing_of_1_1_0_is_there_with_its_undo_steps(visit):
    level = (HERE / "1.1.0/level-link-level.txt").read_bytes()
    page = come_back(visit, HERE / "1.1.0/browser-storage.json").page
    page.click("#open-editor")
    assert download(page) == level
    page.click("#undo")
    assert download(page) != level


def test_the_drawing_its_steps_and_the_kept_levels_of_1_2_0_are_there(visit):
    visitor = come_back(visit, BROWSER / "storage.json")
    visitor.reload()  # whatever the first visit converted must have been stored
    page = visitor.page
    page.click("#open-editor")
    assert download(page) == (BROWSER / "drawing.txt").read_bytes()
    page.click("#redo")
    assert download(page) == (BROWSER / "drawing-redone.txt").read_bytes()
    page.click("#undo")
    page.click("#undo")
    assert download(page) == (HERE / "1.2.0/links/cyrillic.txt").read_bytes()
    kept = {"Café & Co #2": "links/cafe.txt", "first try": "browser/kept-first-try.txt"}
    for name, file in kept.items():
        choose(page, "#kept", name)
        assert download(page) == (HERE / "1.2.0" / file).read_bytes()


def test_each_game_of_1_2_0_is_there_with_its_own_save(visit):
    visitor = come_back(visit, BROWSER / "storage.json")
    open_pane(visitor)
    visitor.reload()
    page = open_pane(visitor)
    assert page.input_value("#code-name") == "tally"
    for name, count in ("flap", None), ("tally", 5), ("tally_two", 2):
        choose(page, "#code-choice", f"{name}.py")
        assert download(page, "#code-download") == (BROWSER / f"{name}.py.txt").read_bytes()
        if count:
            page.click("#code-run")
            play_until(page, f"readPanel().startsWith('{'#' * count}.')")


def choose(page, menu, words):
    label = page.locator(f"{menu} option", has_text=words).first.text_content()
    page.select_option(menu, label=label)
