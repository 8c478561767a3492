"""Today's page opens the link and the storage that release 1.1.0's page made."""

import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

RELEASE = Path(__file__).with_name("1.1.0")
LEVEL = (RELEASE / "level-link-level.txt").read_bytes()


def download(page):
    with page.expect_download() as event:
        page.click("#download")
    return Path(event.value.path()).read_bytes()


def test_a_level_link_gives_the_same_level(visit, address):
    page = visit().page
    page.goto(address + (RELEASE / "level-link.txt").read_text().strip())
    page.click("#edit-shared")
    assert download(page) == LEVEL


def test_the_stored_game_score_and_drawing_are_all_there(visit):
    stored = json.loads((RELEASE / "browser-storage.json").read_text())
    visitor = visit(f"if (!localStorage.length) Object.assign(localStorage, {json.dumps(stored)})")
    assert visitor.state == "resume"
    visitor.wait(600)
    visitor.press("Space")
    visitor.wait_for("play")
    scores = {key: text for key, text in stored.items() if "scores" in key}
    assert scores.items() <= dict(visitor.stored_files).items()
    visitor.page.click("#open-editor")
    assert download(visitor.page) == LEVEL
    visitor.page.click("#undo")
    assert download(visitor.page) != LEVEL
