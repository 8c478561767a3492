from pathlib import Path

import pytest
from esptool.bin_image import LoadFirmwareImage

from tests.support.esp_images import FLASH_SIZE, MICROPYTHON, application, firmware, flash_with
from tools.board.blank.image import find_image, has_stranded_files, starts_micropython
from tools.board.blank.loader import Board
from tools.board.chips import CHIPS
from tools.common.errors import UserError

ESP32 = Board(CHIPS["ESP32"], FLASH_SIZE, single_core=False)
GOOD = firmware()
OTHER = firmware(text=b"A clock, ported from MicroPython")


def flipped(image, at):
    return image[:at] + bytes([image[at] ^ 1]) + image[at + 1 :]


def test_esptool_agrees_with_the_images_of_these_tests():
    image = LoadFirmwareImage("esp32s3", application("ESP32-S3"))
    assert (image.chip_id, image.checksum) == (9, image.calculate_checksum())
    assert image.stored_digest == image.calc_digest


BAD = {
    "is empty": b"",
    "a web page": b"\n<!DOCTYPE html>",
    "not a .bin": b"UF2\n" * 999,
    "for an ESP32-S3": firmware("ESP32-S3"),
    "for an ESP32-C3": firmware("ESP32-C3"),
    ".app-bin": application("ESP32"),
    "not MicroPython": OTHER,
    "needs 1.23": firmware(text=MICROPYTHON.replace(b"1.29", b"1.9")),
    "needs 4 MB": firmware(megabytes=4),
}


@pytest.mark.parametrize(
    ("cause", "image"),
    [
        *BAD.items(),
        *(("cut off", GOOD[:end]) for end in (1, 30, 0x7010, 0xF000, 0xF01A, -33, -1)),
        *(("damaged", flipped(GOOD, at)) for at in (50, 0x7005, 0xF100)),
        ("damaged", flipped(firmware(digest=False), 0xF100)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_with_its_cause(cause, image):
    Path("my.bin").write_bytes(image)
    with pytest.raises(UserError, match=cause):
        find_image(ESP32, Path("my.bin"))


def test_a_missing_file_is_named():
    with pytest.raises(UserError, match=r"my\.bin cannot be read"):
        find_image(ESP32, Path("my.bin"))


def test_the_release_is_downloaded_once_and_again_if_the_cache_is_damaged(site):
    site.body = GOOD
    find_image(ESP32, None)
    find_image(ESP32, None).write_bytes(GOOD[:-1])
    assert site.requests == ["/ESP32_GENERIC-20260824-v1.29.0.bin"]
    assert find_image(ESP32, None).read_bytes() == GOOD


def test_a_chip_with_one_core_gets_its_own_build(site):
    site.body = GOOD
    assert "-UNICORE-" in find_image(ESP32._replace(single_core=True), None).name


@pytest.mark.parametrize(
    ("body", "cut_at", "cause"),
    [(GOOD, 62000, "cut off"), (b"<html>Log in", None, "web page"), (None, None, "Not Found")],
    ids=["cut", "portal", "404"],
)
def test_a_bad_download_is_not_kept(site, body, cut_at, cause):
    site.body, site.cut_at = body, cut_at
    with pytest.raises(UserError, match=f"{cause}.*--micropython FILE"):
        find_image(ESP32, None)
    assert not list(Path().glob("cache/*"))


FLASHES = {
    "blank": (flash_with(b""), False, False),
    "micropython": (flash_with(GOOD), True, False),
    "header edited by esptool": (flash_with(flipped(GOOD, 3)), True, False),
    "other firmware over its remains": (flash_with(OTHER + MICROPYTHON, files=True), False, False),
    "half written": (flash_with(GOOD[:-999]), False, False),
    "at the wrong offset": (flash_with(GOOD, "ESP32-S3"), False, False),
    "damaged, with files": (flash_with(GOOD[:-999], files=True), False, True),
}


@pytest.mark.parametrize("name", FLASHES)
def test_what_a_flash_holds(name):
    flash, *expected = FLASHES[name]
    chip = ESP32.chip
    assert [starts_micropython(flash, chip), has_stranded_files(flash, chip)] == expected
