"""Someone at the web page, who sees only what it shows. Time passes when they wait."""

from pathlib import Path

from host_sim.portable.frames import WIDTH

RIG = Path(__file__).with_suffix(".js")
# How long a new screen ignores keys, in ms, where that is longer than usual.
SHOWN_FIRST = {"gameover": 1400, "win": 1400, "round": 1400, "passed": 1400, "initials": 1000}


class Visitor:
    def __init__(self, context, address, prelude=""):
        self._seen = "title"
        self.page = context.new_page()
        self.page.add_init_script(path=RIG)
        self.page.add_init_script(prelude)
        self.page.goto(address)
        self.page.wait_for_selector("[data-state]")

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("[data-state]")

    def take_over(self):
        """Comes back from another tab. Under Playwright, every tab has the focus all the time."""
        self.page.click("#take-over")

    def wait(self, ms):
        self.page.evaluate("passTime", ms)

    def wait_for(self, state):
        for _ in range(40):
            if self.state == state:
                return
            self.wait(500)
        raise AssertionError(f"{self.state} never became {state}")

    def look(self):
        """Takes in a new screen, as a person does before the next key."""
        if (state := self.state) != self._seen:
            self._seen = state
            self.wait(SHOWN_FIRST.get(state, 400))

    def press(self, key):
        """Down and up within one frame. A turn does not wait for the screen."""
        if key in ("Space", "Enter") or self.state not in ("countdown", "play"):
            self.look()
        self.page.keyboard.press(key)
        self.wait(70)
        if self.state != self._seen:
            self._seen = None

    def eat(self):
        """From the start of a classic game."""
        (x, y), (food_x, food_y) = self.head, self.find("#")
        self.press("ArrowUp" if food_y < y else "ArrowDown")
        while self.head[1] != food_y:
            self.wait(100)
        self.press("KeyA" if food_x < x else "KeyD")

    @property
    def state(self):
        return self.page.evaluate("handheld.dataset.state")

    @property
    def hint(self):
        return self.page.text_content("#hint")

    @property
    def panel(self):
        return self.page.evaluate("readPanel()")

    @property
    def head(self):
        return self.find("@")

    @property
    def stored_files(self):
        return self.page.evaluate("Object.entries(localStorage).filter(([k]) => /:\\//.test(k))")

    def find(self, symbol):
        """The (x, y) of an LED of this colour, once it has blinked on."""
        if symbol not in (panel := self.panel):
            self.wait(100)
            panel = self.panel
        return divmod(panel.index(symbol), WIDTH)[::-1]

    def point(self, selector, across, down):
        box = self.page.locator(selector).bounding_box()
        return {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}

    def swipe(self, *points):
        touch = self.page.context.new_cdp_session(self.page)
        events = [("touchStart", [points[0]]), *(("touchMove", [at]) for at in points[1:])]
        for kind, fingers in [*events, ("touchEnd", [])]:
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
