"""mpremote's serial transport, made fit for a slow line and a board that is busy or noisy."""

import ast
import re
import time
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

# Hashing a large file or removing a folder says nothing for far longer than mpremote's 10 s.
SILENCE_SECONDS = 300
RESET_SIGNS = rb"rst:0x[0-9a-f]+ \(\w+\)|Brownout detector|Guru Meditation"
REPLY_SECONDS = 10
_POLL_SECONDS = 0.002


class Link(SerialTransport):  # type: ignore[misc]
    def __init__(self, port: str) -> None:
        super().__init__(port, timeout=REPLY_SECONDS)

    def listen(self, pattern: bytes, seconds: float) -> tuple[bytes, bool]:
        """Reads until what was read ends in a match, however much else the board prints.

        Returns what it read, and whether it matched in time.
        """
        ending = re.compile(rb"(?:%s)\Z" % pattern)
        heard = bytearray()
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if not self.serial.inWaiting():  # This call also serves a mount's file requests.
                time.sleep(_POLL_SECONDS)
                continue
            heard += self.serial.read(1)
            if ending.search(heard, max(0, len(heard) - 200)):
                return bytes(heard), True
        return bytes(heard), False

    def read_until(self, _least: int, ending: bytes, *_: object, **__: object) -> bytes:
        """mpremote's own would wait for ever on a board that never stops printing."""
        return self.listen(re.escape(ending), REPLY_SECONDS)[0]

    def follow(self, timeout: float | None, data_consumer: Any = None) -> tuple[bytes, bytes]:
        """Waits for a command's output and error. A board that restarts is noticed at once."""
        parts = []
        for _ in range(2):
            # A reply is a literal on a line, so only the chip itself starts a line in this way.
            ending = rb"\x04|(?:^|\n)(?:%s)" % RESET_SIGNS
            heard, _ = self.listen(ending, max(timeout or 0, SILENCE_SECONDS))
            if not heard.endswith(b"\x04"):
                raise TransportError(f"no answer; the board said {heard[-200:]!r}")
            parts.append(heard[:-1])
        if data_consumer:
            data_consumer(parts[0])
        return parts[0], parts[1]

    def eval(self, expression: str, parse: bool = True) -> Any:
        if not parse:
            return super().eval(expression, parse)
        reply = self.exec(f"print(repr({expression}))")
        try:
            return ast.literal_eval(reply.decode().strip())
        except (SyntaxError, ValueError) as error:
            raise TransportError(f"a garbled answer, {reply[:200]!r}") from error
