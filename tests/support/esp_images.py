"""Small images in ESP-IDF's format, laid out as MicroPython's makeimg.py does it."""

import hashlib
import struct
from functools import reduce
from operator import xor

IDS = {"ESP32": 0, "ESP32-S3": 9, "ESP32-C3": 5}
OFFSETS = {"ESP32": 0x1000, "ESP32-S3": 0, "ESP32-C3": 0}
MICROPYTHON = b"MicroPython v1.29.0 on 2026-08-24\0raw REPL; CTRL-B to exit\r\n"
FLASH_SIZE = 1 << 20


def program(chip, code, megabytes=1, digest=True):
    code += bytes(-len(code) % 4)
    size = megabytes.bit_length() - 1 << 4
    data = struct.pack("<BBBBIB3xHBHH4xB", 0xE9, 1, 2, size, 0, 0xEE, IDS[chip], 0, 0, 999, digest)
    data += struct.pack("<II", 0x3FFB0000, len(code)) + code
    data += bytes(15 - len(data) % 16) + bytes([reduce(xor, code, 0xEF)])
    return data + hashlib.sha256(data).digest() * digest


def application(chip, text=MICROPYTHON, digest=True):
    return program(chip, b"\x32\x54\xcd\xab" + text + bytes(range(256)) * 20, digest=digest)


def firmware(chip="ESP32", text=MICROPYTHON, megabytes=1, digest=True):
    table = struct.pack("<2sBBII16s4x", b"\xaa\x50", 1, 2, 0x9000, 0x6000, b"nvs")
    table += struct.pack("<2sBBII16s4x", b"\xaa\x50", 0, 0, 0x10000, 0x70000, b"factory")
    table += b"\xeb\xeb" + b"\xff" * 14 + hashlib.md5(table).digest()
    bootloader = program(chip, b"bootloader" * 9, megabytes, digest)
    return (
        bootloader.ljust(0x8000 - OFFSETS[chip], b"\xff")
        + table.ljust(0x8000, b"\xff")
        + application(chip, text, digest)
    )


def flash_with(image, chip="ESP32", files=False):
    flash = (b"\xff" * OFFSETS[chip] + image).ljust(0x80000, b"\xff")
    return (flash + (bytes(8) + b"littlefs") * files).ljust(FLASH_SIZE, b"\xff")
