"""The MicroPython side of the virtual board: what an ESP32 does between reset and its REPL.

The side channel is lines of JSON. The board reports, then waits; the supervisor's answer carries
the controls, and its timing is what paces the virtual clock.
"""

import _thread
import io
import json
import os
import select
import sys
import time

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.clock import Clock
from host_sim.portable.hardware.modules import fake_modules
from host_sim.virtual_board.busy_waits import BusyWaits
from host_sim.virtual_board.flash_chip import BLOCK_SIZE, ERASED, MeteredFlashChip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_REPORT_EVERY_MS = 20
_SHORTEST_WAIT_US = 2000  # A PC oversleeps, so shorter waits are saved up.
_BEAT_MS = 100  # the longest step of the virtual clock between two looks at the controls
_BEATS_BEFORE_HUNG = 5
_BEATS_FOR_CTRL_C = 20  # longer than the supervisor waits before it sends the signal
_OWN_FRAME = "host_sim/"
_real_time: "Any" = time
_schedule = __import__("micropython").schedule

# A global, so that it is never garbage-collected, even if code replaces the fake modules. That
# would close the side channel, which the supervisor takes for a reset.
board: Board


class _Proxy:
    """An object with some of its attributes replaced, for those that are read-only."""

    def __init__(self, original: object, **replaced: object) -> None:
        self._original = original
        for name, value in replaced.items():
            setattr(self, name, value)

    def __getattr__(self, name: str) -> object:
        return getattr(self._original, name)


class _Poll(_Proxy):
    """Waits on the virtual clock until it is given a stream, as mpremote's and `dev`'s are."""

    def register(self, *arguments: "Any") -> None:
        if not isinstance(self._original, type(select.poll())):
            self._original = select.poll()
        self._original.register(*arguments)


class _SideChannel:
    def __init__(self, descriptor: int, board: Board) -> None:
        self._stream = open(descriptor, "r+b")  # noqa: SIM115
        self._board = board
        self._slept_ms = 0
        self.reports = 0
        self.is_reporting = False

    def on_sleep(self, ms: int) -> None:
        self._slept_ms += ms
        if self._slept_ms >= _REPORT_EVERY_MS:
            self.report("sleep")

    def report(self, event: str) -> None:
        self.reports += 1
        if self.exchange(event, self._slept_ms):
            raise KeyboardInterrupt

    def exchange(self, event: str, passed_ms: int) -> bool:
        """Returns whether Ctrl-C was pressed."""
        board = self._board
        report = [event, passed_ms, bytes(board.frame()).hex(), board.tone]
        self._slept_ms = 0
        self.is_reporting = True
        try:
            self._stream.write(json.dumps(report).encode() + b"\n")
            sticks, buttons, interrupt = json.loads(self._stream.readline())
        finally:
            self.is_reporting = False
        for tilt in sticks:
            board.tilt(*tilt)
        for name, pressed in buttons.items():
            board.set_button(name, pressed)
        return bool(interrupt)


class _Heartbeat:
    """Keeps the timers and the controls going while the program never sleeps.

    A thread notices that, and has the main thread run `_beat` as a board runs a timer's callback.
    """

    def __init__(self, channel: _SideChannel, clock: Clock) -> None:
        self._channel = channel
        self._clock = clock
        self._seen_reports = 0
        self._beats_to_skip = _BEATS_BEFORE_HUNG
        self._is_scheduled = False
        _thread.start_new_thread(self._watch, (_Heartbeat._beat,))

    def _watch(self, beat: "Callable[[_Heartbeat], None]") -> None:
        """It allocates nothing, so that a full heap cannot end it."""
        while True:
            _real_time.sleep_ms(_BEAT_MS)
            if not self._is_silent():
                self._seen_reports = self._channel.reports
                self._beats_to_skip = _BEATS_BEFORE_HUNG
            elif self._beats_to_skip:
                self._beats_to_skip -= 1
            elif not self._is_scheduled:
                self._is_scheduled = True
                _schedule(beat, self)

    def _is_silent(self) -> bool:
        return self._channel.reports == self._seen_reports

    def _beat(self) -> None:
        try:
            if self._is_silent() and not self._channel.is_reporting:
                self._clock.advance(_BEAT_MS)
                if self._channel.exchange("busy", _BEAT_MS):  # A callback would swallow Ctrl-C.
                    self._beats_to_skip = _BEATS_FOR_CTRL_C
        finally:
            self._is_scheduled = False


class _Watchdog:
    """machine.WDT. The supervisor keeps its time, since it outlives Ctrl-C and a soft reset."""

    def __init__(self, channel: _SideChannel) -> None:
        self._channel = channel
        self._timeout_ms = 0

    def start(self, id: int = 0, timeout: int = 5000) -> "_Watchdog":
        self._timeout_ms = timeout
        self.feed()
        return self

    def feed(self) -> None:
        self._channel.report(f"watchdog {self._timeout_ms}")


class _RtcMemory:
    """machine.RTC(). The supervisor is told of each write, since the memory outlives a reset."""

    def __init__(self, rtc: "Any", channel: _SideChannel) -> None:
        self._rtc = rtc
        self._channel = channel

    def memory(self, data: bytes | None = None) -> "Any":
        result = self._rtc.memory(data)
        if data is not None:
            self._channel.report(f"rtc {self._rtc.memory().hex()}")
        return result


class _FlashMeter:
    """Takes the time that a real chip would, and counts reads as one byte each in the tally file.

    A file is up to date even at the REPL, where none of our code runs to report.
    """

    def __init__(self, tally: int | None = None, read_us: int = 0, erase_us: int = 0) -> None:
        self._tally = None if tally is None else open(tally, "ab")  # noqa: SIM115
        self._read_us = read_us
        self._erase_us = erase_us
        self._owed_us = 0

    def on_read(self) -> None:
        if self._tally:
            self._tally.write(b".")
        self._wait(self._read_us)

    def on_erase(self) -> None:
        self._wait(self._erase_us)

    def _wait(self, us: int) -> None:
        self._owed_us += us
        if self._owed_us >= _SHORTEST_WAIT_US:
            start = _real_time.ticks_us()
            _real_time.sleep_us(self._owed_us)
            self._owed_us -= _real_time.ticks_diff(_real_time.ticks_us(), start)


def boot(settings_json: str, main_globals: "dict[str, Any]") -> None:
    global board
    settings = json.loads(settings_json)
    board = Board(settings["wiring"], tuple(settings["rest"]))
    board.rtc_memory = bytes.fromhex(settings["rtc_memory"])
    channel = _SideChannel(settings["channel"], board)
    board.clock.on_sleep = channel.on_sleep
    board.on_reset = lambda: channel.report("reset")
    _replace_sleep(board.clock)
    meter = _FlashMeter(settings["tally"], *settings["flash_us"])
    mounted = _mount_flash(settings["image"], settings["fat"], meter)

    modules: dict[str, Any] = fake_modules(board, settings["seed"])
    for module in modules.values():
        _bind_methods(module)
    modules["machine"].WDT = _Watchdog(channel).start
    rtc = modules["machine"].RTC()
    modules["machine"].RTC = lambda: _Proxy(rtc, memory=_RtcMemory(rtc, channel).memory)
    modules["machine"].unique_id = lambda: bytes.fromhex(settings["id"])
    BusyWaits(board.clock).watch_time(modules["time"])
    version = tuple(settings["version"] or sys.implementation.version)
    implementation = _Proxy(sys.implementation, version=version, _mpy=settings["mpy"])
    modules["sys"] = _Proxy(sys, platform=settings["platform"], implementation=implementation)
    idle_poll = modules["select"].poll
    modules["select"] = _Proxy(select, poll=lambda: _Poll(idle_poll()))
    for name in ("machine", "os", "random", "select", "sys", "time"):
        modules["u" + name] = modules[name]
    sys.modules.update(modules)
    sys.path[:] = ["", ".frozen", "/lib"]

    channel.report("boot")
    _Heartbeat(channel, board.clock)
    if not mounted:
        _complain_until_interrupted()
    try:
        for script in settings["scripts"]:
            if _exists(script) and not _run(script, main_globals):
                break  # an ESP32 skips main.py when boot.py fails
    except SystemExit:
        channel.report("soft reset")
    channel.report("repl")


def _bind_methods(module: object) -> None:
    """Before MicroPython 1.27, `from module import name` refuses a method, but not an attribute."""
    for name in dir(type(module)):
        if not name.startswith("_"):
            setattr(module, name, getattr(module, name))


def _complain_until_interrupted() -> None:
    try:
        while True:
            print("The filesystem appears to be corrupted.")
            board.clock.sleep_ms(3000)
    except KeyboardInterrupt as error:
        _print_traceback(error)


def _replace_sleep(clock: Clock) -> None:
    """The virtual clock and the side channel are the main thread's. Others sleep in real time.

    A long sleep is taken in steps, so that a timer's callback sees the controls change.
    """
    main_thread = _thread.get_ident()
    virtual_sleep_ms = clock.sleep_ms

    def sleep_ms(ms: int) -> None:
        if _thread.get_ident() == main_thread:
            while ms > _BEAT_MS:
                virtual_sleep_ms(_BEAT_MS)
                ms -= _BEAT_MS
            virtual_sleep_ms(ms)
        else:
            _real_time.sleep_ms(ms)

    clock.sleep_ms = sleep_ms  # type: ignore[method-assign]


def _mount_flash(image: str, fat: bool, meter: _FlashMeter | None = None) -> bool:
    """As the ESP32 port does, with littlefs's default sizes. Only a blank chip is formatted."""
    vfs = __import__("vfs")
    meter = meter or _FlashMeter()
    chip = MeteredFlashChip(open(image, "r+b"), meter.on_read, meter.on_erase)  # noqa: SIM115
    vfs.umount("/")
    try:
        vfs.mount(chip, "/")
    except OSError:
        first_block = bytearray(BLOCK_SIZE)
        chip.readblocks(0, first_block)
        if first_block != ERASED * BLOCK_SIZE:
            return False
        kind = vfs.VfsFat if fat else vfs.VfsLfs2
        kind.mkfs(chip)
        vfs.mount(kind(chip), "/")
    os.chdir("/")
    return True


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def _run(script: str, main_globals: "dict[str, Any]") -> bool:
    try:
        with open(script) as file:
            code = compile(file.read(), script, "exec")
        exec(code, main_globals)
    except SystemExit:
        raise
    except BaseException as error:
        _print_traceback(error)
        return False
    return True


def _print_traceback(error: BaseException) -> None:
    """Without the frames of the fake hardware, which on a board is C."""
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    lines = text.getvalue().split("\n")
    sys.stdout.write("\n".join(line for line in lines if _OWN_FRAME not in line))
