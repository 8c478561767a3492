"""Install: Chromium, a fake navigator.serial, and a virtual board at its far end."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.board_files import FOREIGN, boots, files_on, put
from tests.support.cable import Cable
from tools.board.install.kit import kit_for
from tools.board.storage import digest

pytestmark = pytest.mark.slow

QUICK = {"read_us": 0, "erase_ms": 0}
OLED = (
    b'{"panel": {"type": "ssd1306"}, "stick": null, '
    b'"dpad": {"up": 13, "right": 14, "down": 4, "left": 15}}\n'
)
OWN_WIRING = {"/deck.json": b'{"speaker": null}'}
RUNS = b"print('boots new')\nprint('MatriXDeck Snake 0 is running: title')\n"


class Installer:
    def __init__(self, page, board):
        self.page, self.board, self.cable = page, board, Cable(page, board)
        self.downloads = []
        page.on("download", lambda download: self.downloads.append(download))
        page.click("#open-install")

    def open_file(self, data):
        self.page.get_by_label("open a deck.json").check()
        file = {"name": "deck.json", "mimeType": "application/json", "buffer": data}
        self.page.set_input_files("#install-file", file)

    def install(self, build=None, answer="go on"):
        if build:
            self.page.get_by_label(build).check()
        self.page.click("#install-start")
        ended = "#install-start:visible, #install-done:visible"
        expect(self.page.locator(f"{ended}, #install-go-on:visible")).to_be_visible(timeout=120_000)
        if self.page.is_visible("#install-go-on"):
            self.page.get_by_role("button", name=answer).click()
            expect(self.page.locator(ended)).to_be_visible(timeout=120_000)
        if self.page.is_visible("#install-done"):
            self.page.click("#install-done")
            self.page.click("#open-install")
        assert not self.page.evaluate("fakePort.isOpen")
        return self.page.text_content("#install-status")


@pytest.fixture
def plug_in(visit, new_board, site):
    """With `main`, the site carries a tiny game that has this main.py."""
    installers = []

    def plug_in(files, main=None, **model):
        board = new_board(**QUICK | model)
        put(board, files)
        page = visit().page
        if main:
            kit = kit_for({"main.py": main, "snake/__init__.py": b""})
            pack = {"file": "tiny.pack", "bytecode": None, "manifest": kit.manifest}
            tiny = json.loads(next(site.rglob("install.json")).read_bytes())
            tiny |= {"packs": [pack], "modules": kit.modules}
            page.route("**/install.json", lambda route: route.fulfill(json=tiny))
            page.route("**/tiny.pack", lambda route: route.fulfill(body=kit.parts["pack"]))
        installers.append(Installer(page, board))
        return installers[-1]

    yield plug_in
    for installer in installers:
        installer.cable.close()


def test_the_board_ends_up_file_for_file_as_after_flash(plug_in, new_board, run, tmp_path):
    used = OWN_WIRING | {"/main.py": FOREIGN + b"\n# caf\xe9" * 300, "/saves/mine": b"1"}
    installer = plug_in(used)
    said = installer.install("An OLED and five buttons")
    assert re.match(r"Snake \S+ is running on the board", said)

    flashed = new_board(**QUICK)
    put(flashed, used)
    (tmp_path / "oled.json").write_bytes(OLED)
    assert run("flash", flashed, "--config", tmp_path / "oled.json")[0] == 0
    assert files_on(installer.board) == files_on(flashed)

    assert len(installer.downloads) == 2
    for download in installer.downloads:
        download.save_as(tmp_path / download.suggested_filename)
        assert run("restore", flashed, tmp_path / download.suggested_filename)[0] == 0
    restored = files_on(flashed)
    assert all(restored[path[1:]] == digest(data) for path, data in used.items())


def test_nothing_is_assumed_and_the_boards_wiring_is_kept(plug_in):
    installer = plug_in({}, RUNS)
    assert "has no deck.json, so nothing was changed" in installer.install()
    assert "is an ESP32, so it is no MatriXDeck S3" in installer.install("MatriXDeck S3")
    installer.open_file(b'{"panle": {}}')
    assert "deck.json: panle is no key" in installer.install()
    installer.open_file(b'{"board": "matrixdeck-s3"}')
    assert re.search(r"pin \d+ .* on an ESP32\. Mend", installer.install())
    assert files_on(installer.board) == {}

    typed = b'\xef\xbb\xbf{"speaker": null}\r\n'
    installer.open_file(typed)
    assert "is running" in installer.install()
    assert "is running" in installer.install("It has Snake")
    assert not installer.downloads
    assert "Cancelled" in installer.install("MAX7219", answer="Cancel")
    assert files_on(installer.board)["deck.json"] == digest(typed)


def test_a_cable_pulled_at_each_step_leaves_the_old_program_or_the_new(plug_in):
    installer = plug_in({"/main.py": FOREIGN}, RUNS)
    for step in "facts", "plan", "read", "begin", "open", "write", "check", "switch":

        def pull(data, call=step):
            if re.search(rb'(dumps\(|^)install_%s\([*"]' % call.encode(), data):
                installer.cable.on_write = unplugged
                raise OSError
            return data

        installer.cable.on_write = pull
        assert "connection was lost. Check the cable" in installer.install("MAX7219"), step
        assert boots(installer.board) == ["mine"], step
    installer.cable.on_write = lambda data: unplugged(data) if data == b"\x02" else data
    assert "is installed, but was not seen to start" in installer.install()
    assert boots(installer.board) == ["new"]
    assert files_on(installer.board)["matrixdeck-snake/owners-main.py"] == digest(FOREIGN)


def unplugged(_data):
    raise OSError


def test_a_game_that_does_not_start_is_reported_in_the_boards_words(plug_in):
    said = plug_in(OWN_WIRING, b"raise ValueError('invalid <b>pin')").install()
    assert said.startswith("Snake is installed, but is not running.")
    assert said.endswith("ValueError: invalid <b>pin")
