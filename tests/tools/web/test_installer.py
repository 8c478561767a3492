import json

import pytest

from tools.board import build
from tools.formats import deck_file
from tools.web.installer import installer_files


@pytest.fixture(scope="module")
def files():
    return installer_files(build.read_files(build.FIRMWARE).keys() - {"levels/12-castle.txt"})


def test_every_build_of_the_manual_is_offered_and_suits_its_chips(files):
    builds = json.loads(files["install.json"])["builds"]
    manual = (build.FIRMWARE.parent / "docs/build-your-own.md").read_text("utf-8")
    assert sum("picture" in offer for offer in builds) == manual.count("```json") == len(builds) - 2
    for offer in builds:
        for chip, text in offer["files"].items():
            config = deck_file.parse(text.encode(), chip)
            assert (config["board"] == "matrixdeck-s3") == (chip == "ESP32-S3")


def test_only_published_files_are_packed(files):
    for pack in json.loads(files["install.json"])["packs"]:
        assert b"11-spiral.txt" in files[pack["file"]]
        assert b"12-castle.txt" not in files[pack["file"]]
