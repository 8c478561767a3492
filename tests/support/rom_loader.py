"""An ESP32's ROM loader and esptool's flasher stub on a pty, for the real esptool to talk to."""

import hashlib
import os
import select
import struct
import termios
import threading
import time
import tty
import zlib
from contextlib import suppress

from serial.tools.list_ports_common import ListPortInfo

from tests.support.esp_images import FLASH_SIZE, IDS, OFFSETS

FLASH_BEGIN, FLASH_END, MEM_BEGIN, MEM_END, MEM_DATA, SYNC, WRITE_REG, READ_REG = 2, *range(4, 11)
SET_PARAMS, ATTACH, BAUD, DEFLATE_BEGIN, DEFLATE_DATA, DEFLATE_END = 11, 13, 15, 16, 17, 18
MD5, SECURITY_INFO, ERASE, READ_FLASH = 0x13, 0x14, 0xD0, 0xD2
ACKNOWLEDGED = (FLASH_BEGIN, MEM_BEGIN, MEM_DATA, SET_PARAMS, ATTACH, DEFLATE_END)


class RomLoader:
    """A context manager. Open `port`, and look at `flash` and `commands`.

    A pty has no DTR or RTS. A `wired` board acts as if they had done their work: it is in its
    loader, and restarts after a write. Any other needs its buttons. Once restarted, it gives
    a bare prompt if it holds MicroPython. `noisy` corrupts reads above 115200 baud.

    Given the port of a virtual board as `becomes`, it is that board once it starts MicroPython.
    """

    def __init__(
        self, chip="ESP32", flash=b"\xff" * FLASH_SIZE, wired=True, noisy=False, becomes=None
    ):
        self.chip, self.wired, self.noisy = chip, wired, noisy
        self.flash = bytearray(flash)
        self.commands = []
        self._output = bytearray()
        self.security_flags = 0
        self.worn_address = None  # of a byte that no write changes
        self._becomes = becomes
        self._written = self._closing = False
        self._restart("rom" if wired else "program")
        # The SPI controller's command, opcode and data registers.
        self._spi = (0x3FF42000, 0x3FF42024, 0x3FF42080)
        if chip != "ESP32":
            self._spi = (0x60002000, 0x60002020, 0x60002058)
        # The ESP32's magic number, and the UART dividers of a 40 MHz crystal.
        self.registers = {0x40001000: 0xF01D83 * (chip == "ESP32"), 0x3FF40014: 347}
        self.registers[0x60000014] = 347

    def __enter__(self):
        self._plug_in()
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()
        return self

    def _plug_in(self):
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.port = os.ttyname(self._slave)

    def _is_listening(self):
        return True

    def __exit__(self, *_):
        self._closing = True
        self._thread.join()
        os.close(self._master)
        os.close(self._slave)

    def press_reset(self, holding_boot=False):
        self._output.clear()
        self._restart("rom" if holding_boot else "program")

    def _restart(self, state):
        self._state, self._speed = state, termios.B115200

    def _serve(self):
        pending = b""
        while not self._closing:
            readers = [self._master] if self._is_listening() else []
            writers = [self._master] if self._output else []
            readable, writable, _ = select.select(readers, writers, [], 0.02)
            if writable:
                del self._output[: os.write(self._master, self._output[:4096])]
            if not readable:
                continue
            data = os.read(self._master, 1 << 16)
            if self.wired and self._written and data == b"\r":
                self.press_reset()
            elif self.wired and self._state == "program" and data.startswith(b"\xc0"):
                self.press_reset(holding_boot=True)
            if termios.tcgetattr(self._slave)[5] != self._speed:
                if not self.wired:
                    continue  # At another baud rate, it is noise.
                self._restart("rom")
            if self._state == "program":
                starts = self.flash[OFFSETS[self.chip]] == 0xE9 and b"raw REPL" in self.flash
                if starts and self._becomes:
                    self._relay()
                self._output += b"\r\n>>> " * (starts and b"\r" in data)
                continue
            *frames, pending = (pending + data).split(b"\xc0")
            for frame in frames:
                packet = frame.replace(b"\xdb\xdc", b"\xc0").replace(b"\xdb\xdd", b"\xdb")
                if len(packet) >= 8 and packet[0] == 0:  # Shorter ones acknowledge a read.
                    self._obey(packet[1], packet[8:])

    def _relay(self):
        board = os.open(self._becomes, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
        other_end = {self._master: board, board: self._master}
        unsent = {end: bytearray() for end in other_end}
        while not self._closing:
            writers = [end for end in unsent if unsent[end]]
            readable, writable, _ = select.select(list(other_end), writers, [], 0.02)
            for end in readable:
                unsent[other_end[end]] += os.read(end, 4096)
            for end in writable:
                del unsent[end][: os.write(end, unsent[end][:4096])]
        os.close(board)

    def _send(self, packet):
        escaped = packet.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc")
        self._output += b"\xc0" + escaped + b"\xc0"

    def _reply(self, command, value=0, data=b"", status=b"\0\0"):
        data += status + bytes(2 * (self._state == "rom"))
        self._send(struct.pack("<BBHI", 1, command, len(data), value) + data)

    def _obey(self, command, data):
        self.commands.append(command)
        words = struct.unpack("<4I", data[:16].ljust(16, b"\0"))
        stub = self._state == "stub"
        if command == SYNC:
            for _ in range(8):
                self._reply(command, 0 if stub else 0x20120707)
        elif command == READ_REG:
            self._reply(command, self.registers.get(words[0], 0))
        elif command == WRITE_REG:
            self._write_register(*words[:2])
            self._reply(command)
        elif command == SECURITY_INFO and self.chip != "ESP32":
            self._reply(command, data=struct.pack("<I8xI4x", self.security_flags, IDS[self.chip]))
        elif command == MEM_END:
            self._reply(command)
            self._state = "stub"
            self._send(b"OHAI")
        elif command == BAUD:
            self._reply(command)
            self._speed = getattr(termios, f"B{words[0]}", words[0])
        elif command == FLASH_END:
            self._reply(command)  # The stub stays, at its baud rate, even if asked to reboot.
        elif command == READ_FLASH and stub:
            self._reply(command)
            self._read_flash(*words[:3])
        elif command == ERASE and stub:
            self.flash[:] = b"\xff" * len(self.flash)
            self._reply(command)
        elif command == DEFLATE_BEGIN:
            self._position, self._inflater = words[3], zlib.decompressobj()
            self._reply(command)
        elif command == DEFLATE_DATA:
            piece = self._inflater.decompress(data[16:])
            self.flash[self._position : self._position + len(piece)] = piece
            self._position += len(piece)
            if self.worn_address:
                self.flash[self.worn_address] = 0xFF
            self._written = True
            self._reply(command)
        elif command == MD5 and stub:
            self._reply(command, data=hashlib.md5(self.flash[words[0] :][: words[1]]).digest())
        elif command in ACKNOWLEDGED:
            self._reply(command)
        else:
            self._reply(command, status=b"\x01\x05")

    def _write_register(self, address, value):
        start, opcode, result = self._spi
        if address != start:
            self.registers[address] = value
        elif self.registers[opcode] & 0xFF == 0x9F:  # The flash chip's JEDEC id.
            self.registers[result] = len(self.flash).bit_length() - 1 << 16 | 0x40EF

    def _read_flash(self, start, size, block):
        data = bytes(self.flash[start : start + size])
        digest = hashlib.md5(data).digest()
        if self.noisy and self._speed != termios.B115200:
            data = bytes([data[0] ^ 1]) + data[1:]
        for offset in range(0, size, block):
            self._send(data[offset : offset + block])
        self._send(digest)


def usb_port(device, vendor=0x303A, serial_number=None, location=None):
    port = ListPortInfo(device, skip_link_detection=True)
    port.vid, port.serial_number, port.location = vendor, serial_number, location
    return port


class NativeS3(RomLoader):
    """An S3 on its own USB socket. It is the last of `ports`, under a new name after each reset.

    A demo takes no bytes. With empty flash, it restarts whenever it is spoken to. Once it is
    written and reset, the port `micropython` stands in for it.
    """

    def __init__(self, flash, ports, micropython):
        super().__init__("ESP32-S3", flash, wired=False)
        self._ports, self._micropython = ports, micropython
        self._pressed = None
        ports.append(None)

    def press_reset(self, holding_boot=False):
        self._pressed = "rom" if holding_boot else "program"
        while self._pressed:
            time.sleep(0.005)

    def _plug_in(self):
        super()._plug_in()
        self._ports[-1] = usb_port(self._micropython if self._written else self.port)
        if self._state == "program" and self.flash[0] != 0xFF:
            termios.tcflow(self._slave, termios.TCOOFF)

    def _is_listening(self):
        if self._state == "program" and self.flash[0] == 0xFF:
            with suppress(BlockingIOError):
                os.read(self._master, 1)
                self._replug()
        if self._pressed:
            self._restart(self._pressed)
            self._replug()
            self._pressed = None
        return self._state != "program"

    def _replug(self):
        old = self._master, self._slave
        self._plug_in()  # First, so that its name differs.
        for descriptor in old:
            os.close(descriptor)
