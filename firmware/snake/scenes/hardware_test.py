"""Lets the owner try the LEDs, the sticks, the buttons and the speaker. A turns the page."""

from micropython import const

from deck import HEIGHT, WIDTH
from deck.text import draw_text
from snake import tunes
from snake.scenes import Scene
from snake.view import AMBER, GREEN, OFF, RED
from snake.view.text import BOTTOM_LINE, TOP_LINE, centre_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck.dpad import DPad
    from deck.stick import Stick
    from snake.scenes import Request

_FILLS = (("RED", RED), ("GREEN", GREEN), ("AMBER", AMBER))
_LAYOUT_PAGE = const(3)
_CONTROLS_PAGE = const(4)
_SOUND_PAGE = const(5)
_REDRAW_MS = const(50)
_LABEL_MS = const(1500)
_BOX = const(9)


class HardwareTest(Scene):
    def enter(self) -> None:
        self._page = _LAYOUT_PAGE - 1 if self.deck.panel.one_color else 0  # one fill is enough

    def update(self, ms: int) -> "Request":
        if self.deck.a.pressed:
            self._page += 1
            self.restart_clock()
            if self._page == _SOUND_PAGE:
                self.deck.speaker.play(tunes.WIN)
            if self._page > _SOUND_PAGE:
                return "title"
        if self.deck.b.pressed and self._page != _CONTROLS_PAGE:
            return "title"
        if self.on_beat(ms, _REDRAW_MS):
            self.draw()
        return None

    def draw(self) -> None:
        canvas = self.canvas
        canvas.fill(OFF)
        if self._page < _LAYOUT_PAGE:
            name, color = _FILLS[self._page]
            canvas.fill(color)
            if self.age_ms < _LABEL_MS:  # then it goes, so that every LED is seen lit
                canvas.fill_rect(3, 4, WIDTH - 6, 7, OFF)
                centre_text(canvas, "ALL" if self.deck.panel.one_color else name, 5, color)
        elif self._page == _LAYOUT_PAGE:
            canvas.fill(GREEN)
            canvas.fill_rect(1, 1, WIDTH - 2, HEIGHT - 2, OFF)
            draw_text(canvas, "TOP", 2, TOP_LINE, AMBER)
            draw_text(canvas, "RIGHT", 10, BOTTOM_LINE, RED)
        elif self._page == _CONTROLS_PAGE:
            self._draw_controls()
        else:
            self.show_lines("SOUND", "PLAYS" if self.deck.speaker.present else "NONE")

    def _draw_controls(self) -> None:
        deck = self.deck
        self._draw_stick(deck.stick, 4, "click")
        if deck.stick2:
            self._draw_stick(deck.stick2, WIDTH - 4 - _BOX, "click2")
        x = 2
        for name in "abxy":
            if name in deck.buttons:
                down = deck.buttons[name].down
                self.canvas.fill_rect(x, 9, 5, 7, AMBER if down else OFF)
                draw_text(self.canvas, name.upper(), x + 1, 10, OFF if down else GREEN)
            x += 8

    def _draw_stick(self, stick: "Stick | DPad", left: int, click: str) -> None:
        button = self.deck.buttons.get(click)
        self.canvas.fill_rect(left, 0, _BOX, _BOX, GREEN)
        filled = button and button.down
        if not filled:
            self.canvas.fill_rect(left + 1, 1, _BOX - 2, _BOX - 2, OFF)
        # Full tilt is three pixels, rounded to the nearest.
        x, y = [(axis.tilt() * 3 + 50) // 100 + _BOX // 2 for axis in (stick.x, stick.y)]
        self.canvas.pixel(left + x, y, OFF if filled and self.deck.panel.one_color else RED)
