"""The real esptool, against a mock of the ROM loader."""

import argparse
import io
import re
import sys
from pathlib import Path

import pytest

from host_sim.portable.hardware.wiring import S3
from tests.support.esp_images import FLASH_SIZE, firmware, flash_with
from tools.board import link, ports
from tools.board.blank import loader, offer
from tools.board.blank.offer import add_arguments, offer_micropython
from tools.board.chips import CHIPS
from tools.board.ports import Port
from tools.common.errors import UserError

pytestmark = pytest.mark.slow

rom = pytest.importorskip("tests.support.rom_loader", reason="needs a pty")
OLD = flash_with(firmware(text=b"The maker's demo"), files=True)


@pytest.fixture(autouse=True)
def quick(site, monkeypatch):
    site.body = firmware()
    monkeypatch.setattr(loader, "_ATTEMPTS", 1)
    monkeypatch.setattr(loader, "_BY_HAND_S", 0)


@pytest.fixture
def identified(monkeypatch):
    """Saves two runs of esptool in tests that are about neither."""
    monkeypatch.setattr(
        loader, "identify", lambda _: loader.Board(CHIPS["ESP32"], FLASH_SIZE, False)
    )
    monkeypatch.setattr(loader, "restart", lambda _: None)


def run(board, *arguments):
    parser = argparse.ArgumentParser()
    add_arguments(parser)
    return offer_micropython(Port(board.port), parser.parse_args(arguments))


def type_in(monkeypatch, answer):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: answer)


def backups():
    return [path.read_bytes() for path in Path().glob("board-backups/*.bin")]


def test_without_a_terminal_nothing_is_offered(flash, tiny_game, monkeypatch):
    monkeypatch.setattr(link, "_ATTEMPT_SECONDS", 0)
    with rom.RomLoader() as board:
        code, said = flash(board)
    assert (code, board.commands, "in a terminal" in said) == (1, [], True)


@pytest.mark.parametrize(
    ("old", "cause"),
    [
        (flash_with(firmware("ESP32-S3", text=b"A demo"), "ESP32-S3"), "takes no input"),
        (b"\xff" * FLASH_SIZE, "comes and goes"),
    ],
    ids=["demo", "empty"],
)
def test_an_s3_on_native_usb_reaches_the_game(
    flash, tiny_game, new_board, usb_ports, site, monkeypatch, old, cause
):
    site.body = firmware("ESP32-S3")
    monkeypatch.setattr(offer, "_FIRST_BOOT_S", 0.1)
    monkeypatch.setattr(ports, "RETURN_SECONDS", 2)
    monkeypatch.setattr(link, "_REPLY_SECONDS", 2)
    monkeypatch.setattr("esptool.loader.DEFAULT_SERIAL_WRITE_TIMEOUT", 1)
    said, presses = [], []

    def owner(text="", **_):
        said.append(text)
        if text.startswith(("No answer yet", "Now press RESET")):
            presses.append("hold BOOT" in text)
            board.press_reset(holding_boot=presses[-1])

    monkeypatch.setattr("builtins.print", owner)
    afterwards = new_board(wiring=S3)
    usb_ports.append(rom.usb_port("another board"))
    with rom.NativeS3(old, usb_ports, afterwards.port) as board:
        code, _ = flash(board, "--yes")
    assert (code, cause in said[0], presses) == (0, True, [True, False]), said
    assert said[-2] == f"Snake is running on {afterwards.port}."
    assert (backups(), board.flash) == ([old], flash_with(site.body, "ESP32-S3"))


def test_a_typed_yes_saves_the_flash_and_installs_even_on_a_noisy_line(monkeypatch, capsys):
    type_in(monkeypatch, " Yes")
    monkeypatch.setattr(sys, "__stdout__", terminal := io.StringIO())
    with rom.RomLoader(flash=OLD, noisy=True) as board:
        assert run(board)
    assert backups() == [OLD]
    assert board.flash == flash_with(firmware())
    said = capsys.readouterr().out
    assert "lower speed" in said
    bars = re.findall(r"(Saving the flash|writing MicroPython).*100%", terminal.getvalue())
    assert set(bars) == {"Saving the flash", "writing MicroPython"}
    assert "BOOT" not in said


def test_an_s3_without_reset_lines_needs_each_button_once(monkeypatch, site):
    Path("s3.bin").write_bytes(firmware("ESP32-S3"))
    monkeypatch.setattr(offer, "_FIRST_BOOT_S", 0.1)
    presses = []

    def owner(text="", **_):
        if "RESET" in text:
            presses.append("hold BOOT" in text)
            board.press_reset(holding_boot=presses[-1])

    monkeypatch.setattr("builtins.print", owner)
    with rom.RomLoader("ESP32-S3", wired=False) as board:
        assert run(board, "--yes", "--micropython", "s3.bin")
    assert (presses, site.requests) == ([True, False], [])
    assert board.flash == flash_with(firmware("ESP32-S3"), "ESP32-S3")


def test_a_port_without_a_loader_is_not_ours_to_explain():
    with rom.RomLoader(wired=False) as board:
        assert not run(board, "--yes")


def test_another_chip_is_refused_by_name():
    with rom.RomLoader("ESP32-C3") as board, pytest.raises(UserError, match="has an ESP32-C3"):
        run(board, "--yes")
    assert rom.ERASE not in board.commands


@pytest.mark.parametrize(
    ("flash", "answer", "cure"),
    [
        (OLD, "y", "takes the answer `yes`"),
        (flash_with(firmware()), "yes", "asleep"),
        (flash_with(firmware()[:-99], files=True), "yes", "write-flash 0x1000"),
    ],
    ids=["declined", "silent-micropython", "damaged-micropython"],
)
def test_what_is_not_erased(identified, monkeypatch, flash, answer, cure):
    monkeypatch.setattr(loader, "read_flash", lambda port, size: flash)
    type_in(monkeypatch, answer)
    with rom.RomLoader(flash=flash) as board, pytest.raises(UserError, match=cure) as caught:
        run(board)
    assert "Nothing on the board was changed" in str(caught.value)
    assert "erase" not in str(caught.value).lower().replace(Path.cwd().name, "")
    assert board.flash == flash


@pytest.mark.parametrize("cause", ["cut off", "could not be saved"])
def test_no_erasing_without_an_image_and_a_whole_backup(identified, monkeypatch, site, cause):
    if cause == "cut off":
        site.cut_at = 5000
    else:
        Path("board-backups").touch()
    with rom.RomLoader() as board, pytest.raises(UserError, match=cause):
        run(board, "--yes")
    assert (board.commands, backups()) == ([], [])


@pytest.mark.parametrize(
    ("during", "state", "saved"),
    [(rom.READ_FLASH, "Nothing on the board", []), (rom.ERASE, "write-flash 0x0 .*flash-", [OLD])],
    ids=["saving", "writing"],
)
def test_ctrl_c_says_how_the_board_is_left(identified, monkeypatch, during, state, saved):
    if saved:
        monkeypatch.setattr(loader, "read_flash", lambda port, size: OLD)

    def interrupt(*_, **__):
        if during in board.commands:
            raise KeyboardInterrupt

    monkeypatch.setattr(loader._ProgressOnly, "progress_bar", interrupt)
    with rom.RomLoader(flash=OLD) as board, pytest.raises(KeyboardInterrupt, match=state):
        run(board, "--yes")
    assert backups() == saved
