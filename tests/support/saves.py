"""Save files as docs/saves.md describes them, written and read without the firmware."""

import binascii
import json


def envelope(value, serial=1, version=1):
    body = f"{serial} {json.dumps(value)}\n".encode()
    return f"SNAKE {version} {binascii.crc32(body):08x} ".encode() + body


def stored_value(data):
    return json.loads(data.split(b" ", 4)[4])


def tables_of(scores):
    return {name: scores.table(name) for name in scores.names()}


def saves_in(player):
    folder = player.runtime.root / "saves"
    return {path.name: path.read_bytes() for path in folder.glob("*")}


def plant(root, files):
    (root / "saves").mkdir(exist_ok=True)
    for name, data in files.items():
        (root / "saves" / name).write_bytes(data)
    return root
