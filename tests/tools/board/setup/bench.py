"""Runs the guide and the real on-board script on CPython, over fake hardware."""

import copy
import random

from host_sim.cpython.runtime import Runtime
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from tests.tools.board.setup.person import Person
from tools.board.connection import ON_BOARD
from tools.board.setup.guide import guide

PROBE = compile((ON_BOARD / "probe.py").read_text(), "probe.py", "exec")


class Bench:
    def __init__(self, root, capsys, monkeypatch):
        self.root, self._capsys, self._monkeypatch = root, capsys, monkeypatch
        self.file = root / "deck.json"

    def boot(self, board):
        runtime = Runtime(self.root)
        return runtime.boot(fake_modules(board, 1, runtime.files))

    def set_up(self, board, instead=None, wiring=None):
        """`wiring` is what the person believes, if that is not the truth."""
        script = {"__builtins__": vars(self.boot(board)("deck"))["__builtins__"]}
        exec(PROBE, script)
        self.person = Person(
            board,
            board.frame,
            lambda: self._capsys.readouterr().out,
            instead,
            wiring or board.wiring,
        )
        board.clock.on_sleep = self.person.watch
        self._monkeypatch.setattr("builtins.input", self.person)
        return guide(
            lambda name, *arguments: script[name](*copy.deepcopy(arguments)),
            self.file.read_bytes() if self.file.exists() else None,
            lambda path, data: (self.root / path.lstrip("/")).write_bytes(data),
        )

    @property
    def said(self):
        self.person.transcript += self._capsys.readouterr().out
        return " ".join(self.person.transcript.split())


def expect_a_working_deck(bench, wiring):
    board = Board(wiring)
    deck = bench.boot(board)("deck").Deck()
    kind = wiring["panel"]["type"]
    picture = bytes(random.Random(0).choices(range(2 if kind == "max7219" else 4), k=512))
    for at, color in enumerate(picture):
        deck.canvas.pixel(at % 32, at // 32, color)
    deck.show()
    board.clock.advance(20)
    assert board.frame() == picture

    assert bool(deck.stick2) == bool(wiring["stick2"])

    def polls():
        for _ in range(5):
            deck.poll(30)
            yield

    for number, stick in enumerate(filter(None, (deck.stick, deck.stick2))):
        for x, y in (1, 0), (0, -1), (-1, 0), (0, 1):
            board.tilt(100 * x, 100 * y, number)
            assert {(stick.dx, stick.dy) for _ in polls()} == {(0, 0), (x, y)}
    names = [name for name, pin in wiring["buttons"].items() if pin is not None]
    if wiring["stick"] and not wiring["stick2"]:
        names.append("click")
    for name in names:
        board.set_button(name, True)
        pressed = [n for _ in polls() for n, button in deck.buttons.items() if button.pressed]
        assert pressed == ["a" if names == ["click"] else name]
