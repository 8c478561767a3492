"""A board without MicroPython: Chromium and the real esptool-js, against the ROM loader's mock."""

import threading
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from host_sim.portable.hardware.wiring import S3, V1
from tests.support import rom_loader as rom
from tests.support.board_files import files_on
from tests.support.cable import Cable
from tests.support.esp_images import OFFSETS, firmware, flash_with
from tests.tools.board.blank.test_image import BAD, FLASHES, GOOD, flipped
from tools.board.chips import CHIPS
from tools.web.server import HOST, open_server
from tools.web.site import build_site

pytestmark = pytest.mark.slow

YES = "Yes, erase the board"
UNCHANGED = "Nothing on the board was changed"
START = """async () => {
  const { installMicroPython } = await import(new URL("blank.js", document.baseURI));
  document.querySelector("#blank")?.remove();
  document.body.insertAdjacentHTML("beforeend", "<dialog id=blank><div></div><output></output>");
  const [container, outcome] = blank.children;
  blank.showModal();
  installMicroPython(fakePort, container).then(() => "Done.", (error) => error.message)
    .then((text) => (outcome.value = text));
}"""


def demo(chip):
    """The flash of a board as it is sold."""
    return flash_with(firmware(chip, text=b"A demo \xc0\xdb"), chip)


class Owner:
    """Has a board on a cable, which comes out once the command `pull_after` has gone through."""

    def __init__(self, page, board):
        self.page, self.board, self.cable = page, board, Cable(page, board)
        self.downloads, self.pull_after = [], None
        self.cable.on_write = self._on_write
        page.on("download", lambda download: self.downloads.append(download))

    def _on_write(self, data):
        is_command = len(data) > 8  # Shorter packets acknowledge a read.
        if is_command and data[:2] == b"\xc0\0" and data[2] == self.pull_after:
            self.cable.is_pulled, self.pull_after = True, None
        return data

    def plug_in_again(self):
        assert self.cable.is_pulled, "that step was never reached"
        self.cable.is_pulled = False
        self.board.press_reset()

    def start(self):
        self.page.evaluate(START)

    def choose(self, image):
        file = {"name": "<b>my.bin", "mimeType": "application/octet-stream", "buffer": image}
        self.page.get_by_label("MicroPython's .bin").set_input_files(file)

    def press(self, name):
        self.page.get_by_role("button", name=name).locator("visible=true").click()

    def sees(self, text):
        expect(self.page.locator("dialog[open]")).to_contain_text(text)

    def install(self):
        self.start()
        self.choose(firmware(self.board.chip))
        self.press(YES)
        return self.outcome()

    def outcome(self):
        outcome = self.page.locator("#blank output")
        expect(outcome).not_to_be_empty()
        assert not self.page.evaluate("fakePort.isOpen")
        return outcome.text_content()

    def saved_flash(self):
        return Path(self.downloads[0].path()).read_bytes()

    def is_untouched(self):
        return not {rom.ERASE, rom.FLASH_BEGIN, rom.DEFLATE_BEGIN} & set(self.board.commands)


@pytest.fixture
def plug_in(visit):
    with ExitStack() as stack:

        def plug_in(chip="ESP32", flash=None, **options):
            board = stack.enter_context(rom.RomLoader(chip, flash or demo(chip), **options))
            owner = Owner(visit().page, board)
            stack.callback(owner.cable.close)
            return owner

        yield plug_in


@pytest.mark.parametrize("chip", CHIPS)
def test_the_flash_is_downloaded_and_erased_only_after_a_yes(plug_in, chip):
    owner = plug_in(chip)
    owner.start()
    owner.choose(firmware(chip))
    owner.sees(f"erases everything on this {chip}")
    assert owner.saved_flash() == demo(chip)
    assert owner.is_untouched()
    owner.press(YES)
    assert owner.outcome() == "Done."
    assert owner.board.flash == flash_with(firmware(chip), chip)


@pytest.mark.parametrize("chip", CHIPS)
def test_a_cable_pulled_at_each_step_says_so_and_the_next_try_finishes(plug_in, chip):
    owner = plug_in(chip)
    for step in rom.SYNC, rom.READ_REG, rom.MEM_DATA, rom.BAUD, rom.READ_FLASH:
        owner.pull_after = step
        owner.start()
        said = owner.outcome()
        assert "Check the cable" in said, step
        assert UNCHANGED in said, step
        owner.plug_in_again()
    assert owner.is_untouched()
    assert not owner.downloads

    for step in rom.ERASE, rom.DEFLATE_BEGIN:
        owner.pull_after = step
        said = owner.install()
        assert "connection was lost" in said, step
        assert "Installing again finishes it" in said, step
        owner.plug_in_again()
    assert owner.saved_flash() == demo(chip)

    owner.pull_after = rom.MD5
    assert "connection was lost" in owner.install()
    assert owner.board.flash == flash_with(firmware(chip), chip)


def test_a_wrong_image_is_refused_and_so_is_a_no(plug_in):
    owner = plug_in()
    owner.start()
    for cause, image in [*BAD.items(), ("cut off", GOOD[:-1]), ("damaged", flipped(GOOD, 0xF100))]:
        owner.choose(image)
        owner.sees(cause)
    owner.sees("<b>my.bin cannot go on this board")
    owner.choose(GOOD)
    owner.press("Cancel")
    assert owner.outcome() == f"MicroPython was not installed: you cancelled. {UNCHANGED}."
    assert owner.is_untouched()


@pytest.mark.parametrize("name", FLASHES)
def test_micropython_and_its_files_are_never_erased(plug_in, name):
    flash, starts_micropython, has_stranded_files = FLASHES[name]
    owner = plug_in(flash=flash)
    owner.start()
    if starts_micropython:
        assert "does have MicroPython" in owner.outcome()
    elif has_stranded_files:
        assert "This board has files" in owner.outcome()
    else:
        owner.sees("This ESP32 needs MicroPython")
    assert owner.is_untouched()


def test_a_noisy_line_is_read_again_more_slowly(plug_in):
    owner = plug_in(noisy=True)
    assert owner.install() == "Done."
    assert owner.saved_flash() == demo("ESP32")


def test_a_flash_that_does_not_keep_the_image_is_noticed(plug_in):
    owner = plug_in()
    owner.board.worn_address = OFFSETS["ESP32"] + 1
    said = owner.install()
    assert "The transfer failed (MD5" in said
    assert "half written" in said


def test_a_locked_chip_is_left_alone(plug_in):
    owner = plug_in("ESP32-S3")
    owner.board.security_flags = 1  # secure boot
    owner.start()
    assert "has secure boot" in owner.outcome()
    assert owner.is_untouched()


@pytest.fixture
def address_with_micropython(tmp_path, monkeypatch):
    def release_for(chip, _advice):
        path = tmp_path / f"{chip.build}.bin"
        path.write_bytes(firmware(chip.name))
        return path

    monkeypatch.setattr("tools.web.images.cached_release", release_for)
    build_site(tmp_path / "site", with_micropython=True)
    with open_server(tmp_path / "site", 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://{HOST}:{server.server_port}/"
        server.shutdown()


@pytest.mark.parametrize("chip", CHIPS)
def test_one_button_takes_a_blank_board_to_snake_on_an_oled(
    browser, address_with_micropython, new_board, chip
):
    deck = new_board(wiring=V1 if chip == "ESP32" else S3, read_us=0, erase_ms=0)
    with rom.RomLoader(chip, demo(chip), becomes=deck.port) as board, browser.new_context() as tab:
        page = tab.new_page()
        loaded = []
        page.on("request", lambda request: loaded.append(request.url))
        page.goto(address_with_micropython)
        owner = Owner(page, board)
        page.click("#open-install")
        page.get_by_label("An OLED and five buttons").check()
        assert not [url for url in loaded if "blank" in url or url.endswith(".bin")]
        owner.press("Connect and install")
        expect(page.get_by_role("button", name=YES)).to_be_visible(timeout=90_000)
        assert owner.is_untouched()
        owner.press(YES)
        status = page.locator("#install-status")
        expect(status).to_contain_text("is running on the board", timeout=120_000)
        assert owner.saved_flash() == demo(chip)
        owner.sees("All that was on the board is in your downloads")
        assert not page.evaluate("fakePort.isOpen")
        assert all(url.startswith((address_with_micropython, "blob:")) for url in loaded)
        owner.cable.close()
    assert "matrixdeck-snake/game.pack" in files_on(deck)
