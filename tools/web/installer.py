"""What the site carries for its install view: all that `flash` sends, and the builds to choose."""

import base64
import json
import re
from collections.abc import Collection
from typing import Any

from tools import firmware
from tools.board import build
from tools.board.chips import CHIPS
from tools.board.install.kit import kit_for
from tools.formats import deck_file

_DOCS = build.FIRMWARE.parent / "docs"
# A section of the manual that has a picture and a deck.json, and says how to power it.
_BUILD = re.compile(
    r"(?P<name>.+)\n\n(?P<about>[^!]+)!\[.*\]\((?P<picture>.+)\)\s+```json\n(?P<file>.+)\n```"
    r"[\s\S]*(?P<power>\*\*Power:[\s\S]+)"
)
_ON_AN_S3 = {"board": "matrixdeck-s3", "stick2": None}  # what the manual says to add
_MATRIXDECKS = {
    "ESP32": ("MatriXDeck V1 (ESP32)", "matrixdeck-v1"),
    "ESP32-S3": ("MatriXDeck S3 (ESP32-S3)", "matrixdeck-s3"),
}


def installer_files(published: Collection[str]) -> dict[str, bytes]:
    """`published` names the files of firmware/ that belong to the game: no other is packed."""
    sources = build.read_files(build.FIRMWARE)
    editions = {"install-source.pack": sources}  # for a MicroPython that reads other bytecode
    if firmware.HAS_COMPILER:
        editions = {"install.pack": build.compiled_files(), **editions}
    kits = {file: kit_for(_only(published, files)) for file, files in editions.items()}
    common = kits["install-source.pack"]
    description = {
        "script": common.script,
        "launcher": _base64(common.parts["launcher"]),
        "libDeck": _base64(common.parts["lib_deck"]),
        "modules": common.modules,
        "packs": [
            {"file": file, "bytecode": kit.bytecode, "manifest": kit.manifest}
            for file, kit in kits.items()
        ],
        "builds": _home_builds() + _matrixdecks(),
        "chips": list(CHIPS),
        "maxDeckBytes": deck_file.MAX_BYTES,
    }
    packs = {file: kit.parts["pack"] for file, kit in kits.items()}
    return {"install.json": json.dumps(description).encode(), **packs}


def _only(published: Collection[str], files: dict[str, bytes]) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if name.replace(".mpy", ".py") in published}


def _home_builds() -> list[dict[str, Any]]:
    sections = (_DOCS / "build-your-own.md").read_text("utf-8").split("\n## ")
    return [_home_build(found) for found in map(_BUILD.match, sections) if found]


def _home_build(section: re.Match[str]) -> dict[str, Any]:
    overrides = json.loads(section["file"])
    on_an_s3 = json.dumps(overrides | _ON_AN_S3)
    notes = [
        _plain(section["about"]),
        _plain(section["power"]),
        f"The picture shows an ESP32. On an ESP32-S3 the pins are: {_pins(on_an_s3)}.",
    ]
    if "dpad" not in overrides:
        notes.insert(0, "Feed the stick 3.3 V, whatever its label says: 5 V harms the ESP32.")
    return {
        "name": section["name"],
        "picture": "data:image/png;base64," + _base64((_DOCS / section["picture"]).read_bytes()),
        "notes": notes,
        "files": {"ESP32": section["file"] + "\n", "ESP32-S3": on_an_s3 + "\n"},
    }


def _matrixdecks() -> list[dict[str, Any]]:
    builds = []
    for chip, (name, board) in _MATRIXDECKS.items():
        file = json.dumps({"board": board}) + "\n"
        note = f"The ready-made handheld needs no wiring. Its pins are: {_pins(file)}."
        builds.append({"name": name, "notes": [note], "files": {chip: file}})
    return builds


def _pins(file: str) -> str:
    pins = firmware.load("deck.config_file").pins_in_use(deck_file.parse(file.encode()))
    return ", ".join(f"{key.replace('buttons', 'button')} {pin}" for key, pin, _ in pins)


def _plain(markdown: str) -> str:
    """Without its links, bold and code marks."""
    return " ".join(re.sub(r"\]\([^)]*\)|[\[`*]", "", markdown).split())


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
