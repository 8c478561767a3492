"""A board without MicroPython: Chromium and the real esptool-js, against the ROM loader's mock."""

import os
import termios
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import rom_loader as rom
from tests.support.cable import Cable
from tests.support.esp_images import OFFSETS, firmware, flash_with
from tests.tools.board.blank.test_image import BAD, FLASHES, GOOD, flipped

pytestmark = pytest.mark.slow

CHIPS = "ESP32", "ESP32-S3"
YES = "Yes, erase the board"
UNCHANGED = "Nothing on the board was changed"
FOR_FLASHING = """() => {
  const open = fakePort.open.bind(fakePort);
  fakePort.open = async ({ baudRate }) => {
    await open({ baudRate: 115200 });
    await setBaudRate(baudRate);
  };
  const readText = cableRead;
  window.cableRead = async () => Array.from(await readText(), (char) => char.charCodeAt(0));
}"""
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


class FastCable(Cable):
    """Playwright takes long over a megabyte as lists of numbers, and this sends text."""

    def _read(self):
        data = bytearray()
        while piece := super()._read():
            data.extend(piece)
        return data.decode("latin-1")


class Owner:
    """Has a board on a cable, which comes out once the command `pull_after` has gone through."""

    def __init__(self, page, board):
        self.page, self.board, self.cable = page, board, FastCable(page, board)
        self.downloads, self.pull_after = [], None
        self.cable.on_write = self._on_write
        page.on("download", lambda download: self.downloads.append(download))
        page.expose_function("setBaudRate", self._set_baud_rate)
        page.evaluate(FOR_FLASHING)

    def _set_baud_rate(self, rate):
        port = os.open(self.board.port, os.O_RDWR | os.O_NOCTTY)
        settings = termios.tcgetattr(port)
        settings[4] = settings[5] = getattr(termios, f"B{rate}")
        termios.tcsetattr(port, termios.TCSAFLUSH, settings)
        os.close(port)

    def _on_write(self, data):
        if self.cable.mute:
            raise OSError
        if self.pull_after and data.startswith(bytes([0xC0, 0, self.pull_after])):
            self.pull()
        return data

    def pull(self):
        self.cable.mute, self.pull_after = True, None
        self.page.evaluate("fakePort.lineErrors.push('NetworkError')")

    def plug_in_again(self):
        self.cable.mute = False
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
