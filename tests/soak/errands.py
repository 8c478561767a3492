"""What the soak's player does: errands with a purpose, in random order, between random input."""

from functools import partial

from host_sim.cpython.runtime import load_firmware
from tests.soak.build import MODES
from tests.soak.games import FAULT, NAMES
from tests.soak.handheld import CENTRE, SoakError
from tests.soak.on_board import protocol
from tests.soak.steering import DOWN, LEFT, PUSHES, RIGHT, UP, round_the_field, towards_food

WAY_OUT_MS = 60_000
_PRESS_MS = 70  # enough on the slowest panel
_LOOK_MS = 450  # at a new screen, before the next key
_SLEEP_MS = 185_000
_LEAVE_MS = 2600  # of holding A and down: enough for a game that hangs
_PAD = "ybax"  # player 2's buttons, by heading
_IN_A_GAME = ("play", "countdown", "round", "level", "passed")
_PAUSES = ("pause", "resume")
_LEFT_BY_UP = ("menu", "custom", "help", "scores", "clear_scores", "choose_level", "own_levels")
_SCENES = load_firmware("snake.catalogue").SCENES
_MENU = [key for _, key in load_firmware("snake.scenes.settings_menus").MAIN_MENU]
# The pages that open a scene, by how many turns to the left reach them. BACK is the last page.
_FROM_THE_END = {key: len(_MENU) + 1 - _MENU.index(key) for key in _MENU[_MENU.index("scores") :]}


class Player:
    def __init__(self, deck, scores, dice, before_step):
        self.deck = deck
        self._scores = scores
        self._dice = dice
        self._before_step = before_step
        self.clearing = False
        self._starts = 0  # of the good game, as its save last had it

    def errands(self, own_games):
        """One of each, shuffled. Each starts from the title."""
        errands = [partial(self.play, mode) for mode in MODES]
        errands += [partial(self.browse, page) for page in _FROM_THE_END]
        errands += [self.change_settings, self.fill_a_field, self.pass_a_level, self.clear_scores]
        errands += [self.walk_away, self.mash, self.mash]
        if own_games:
            errands += [partial(self.play_own_game, name) for name in NAMES]
        self._dice.shuffle(errands)
        return errands

    def hold(self, ms, stick=CENTRE, stick2=CENTRE, buttons=()):
        self._before_step()
        self.deck.run(ms, stick, stick2, buttons)

    def look(self):
        """Waits as a person does, since a new screen takes an early key for a late one."""
        deck = self.deck
        while deck.scene.name != "own_game":
            seen_at = deck.scene_began + max(_LOOK_MS, _SCENES[deck.scene.name].shown_first_ms)
            if deck.now >= seen_at:
                return
            self.hold(seen_at - deck.now)

    def flick(self, heading, times=1):
        for _ in range(times):
            self.look()
            self.hold(_PRESS_MS, PUSHES[heading])
            self.hold(_PRESS_MS)

    def tap(self):
        self.look()
        self.hold(_PRESS_MS, buttons=["a"])
        self.hold(_PRESS_MS)

    def find_the_title(self):
        """With the stick and A alone, from anywhere."""
        deck = self.deck
        start, since = deck.scene.name, deck.now
        self.hold(_LOOK_MS)
        self.look()
        while deck.scene.name != "title" or deck.asleep:
            if deck.now - since > WAY_OUT_MS + _SLEEP_MS * deck.asleep:
                raise SoakError(f"no way out: from '{start}', stuck in '{deck.scene.name}'")
            self._step_out(deck.scene)
            self.look()

    def _step_out(self, scene):
        if self.deck.asleep:
            self.tap()
        elif scene.name == "own_game":
            self.leave_own_game()
        elif scene.name in _PAUSES:
            self.flick(LEFT, 2)  # QUIT, unless the choices were open: then the next try finds it
            self.tap()
        elif scene.name in ("gameover", "win"):
            self.flick(DOWN)
        elif scene.name in _LEFT_BY_UP:
            self.flick(UP)
        elif scene.name == "initials":
            self.flick(self._dice.choice((UP, DOWN, UP, DOWN, LEFT)))  # left leads to SKIP
            self.tap()
        elif scene.name == "play" and scene.humans == 2 and not self.deck.wiring["stick2"]:
            self.hold(_PRESS_MS, buttons=["click"])  # the stick's own; A steers player 2
            self.hold(_PRESS_MS)
        else:
            self.tap()

    def play(self, mode):
        dice = self._dice
        self.start(mode)
        self.steer(towards_food, dice.randint(3000, 40_000), slips=dice.choice((0, 0.02, 0.2)))
        ending = dice.choice(("crash", "crash", "mash", "restart", "switch off", "quit"))
        if ending == "crash":
            self._crash()
        elif ending == "mash":
            self.mash()
        elif ending != "quit" and self.deck.scene.name == "play":
            self._step_out(self.deck.scene)
            if ending == "restart":
                self.flick(RIGHT, 2)
                self.tap()
            else:
                self._before_step(tempted=True)

    def play_own_game(self, name):
        deck, dice = self.deck, self._dice
        self.flick(UP)
        self._expect("own_levels")
        while deck.ask(protocol.PAGE) != NAMES.index(name):  # It opens at the last game played.
            self.flick(RIGHT)
        self.tap()
        self._expect("own_game")
        deck.seen["event", f"{name} games"] += 1
        self.hold(dice.randint(100, 5000))
        if name == "good":
            starts = deck.ask(protocol.GAME_SAVE).get("starts", 0)
            if starts <= self._starts:
                raise SoakError(f"lost save: {starts} starts, after {self._starts} before")
            self._starts = starts
            self.flick(LEFT, dice.randrange(6))
        if dice.random() < 0.3:
            self._before_step(tempted=True)
        if name == "failing":
            self.flick(LEFT)
            self._expect("own_game_failed")
            if (lines := deck.ask(protocol.NOTICE)) != ["FAILING", FAULT]:
                raise SoakError(f"own game: the panel says {lines}")
        else:
            self.leave_own_game()
            self._expect("own_levels")

    def leave_own_game(self):
        self.hold(_LEAVE_MS, PUSHES[DOWN], buttons=["a"])
        self.hold(_PRESS_MS)

    def _expect(self, scene):
        if self.deck.scene.name != scene:
            raise SoakError(f"own game: '{self.deck.scene.name}' is on show, not '{scene}'")

    def pass_a_level(self):
        self.start("levels")
        self.steer(towards_food, 60_000)
        self._crash()

    def fill_a_field(self):
        self._open("custom")
        for side in ("width", "height"):
            self._until(side, 6, self.tap)
            self.flick(RIGHT)
        self.find_the_title()
        self.start("custom")
        self.steer(round_the_field, 120_000)
        self.hold(3000)

    def play_a_plain_game(self):
        """Leaves the same things in the heap each time."""
        self.start("classic")
        self.find_the_title()

    def browse(self, page):
        self._open(page)
        self._fiddle(12)

    def change_settings(self):
        self.flick(DOWN)
        for _ in range(4):
            for _ in range(self._dice.randrange(3)):
                self.tap()
            self.flick(RIGHT)
        self._fiddle(6)

    def clear_scores(self):
        self._open("scores")
        self.flick(LEFT)
        self.tap()
        if self.deck.scene.name == "clear_scores" and self._dice.random() < 0.1:
            self.flick(RIGHT)
            self.clearing = True
            self.tap()
            if self.deck.scene.name != "clear_scores":
                self._scores.tables = {}
                self._scores.check(self.deck.ask(protocol.TABLES))
            self.clearing = False

    def walk_away(self):
        """Through the demo, or wherever some fiddling leads, until the board sleeps."""
        if self._dice.random() < 0.3:
            self.mash()
        for _ in range(_SLEEP_MS // 5000):
            self.hold(5000)
        if self.deck.asleep:
            self.deck.seen["event", "sleeps"] += 1
            self.hold(self._dice.randint(1000, 20_000))

    def mash(self):
        dice = self._dice
        for _ in range(dice.randint(10, 150)):
            if self.deck.scene.name == "clear_scores":  # the model must know the answer
                return
            tilts = [(dice.randint(-100, 100), dice.randint(-100, 100)) for _ in range(2)]
            sticks = [dice.choice((CENTRE, dice.choice(PUSHES), tilt)) for tilt in tilts]
            buttons = [name for name in protocol.BUTTONS if dice.random() < 0.08]
            buttons += ["a"] * (dice.random() < 0.15)
            self.hold(dice.randint(1, dice.choice((20, 150, 900))), *sticks, buttons)

    def _fiddle(self, times):
        for _ in range(times):
            if self.deck.scene.name == "clear_scores":
                return
            self._dice.choice((self.tap, partial(self.flick, RIGHT)))()
            self.hold(self._dice.randint(1, 2500))

    def _open(self, page):
        for heading in (DOWN, UP, DOWN):  # leaving the menu turns it to its first page
            self.flick(heading)
        self.flick(LEFT, _FROM_THE_END[page])
        self.tap()

    def _until(self, setting, value, step):
        for _ in range(2 * len(MODES)):
            if self.deck.ask(protocol.SETTINGS)[setting] == value:
                return
            step()

    def start(self, mode):
        self._until("mode", mode, partial(self.flick, self._dice.choice((LEFT, RIGHT))))
        self.tap()
        if self.deck.scene.name == "choose_level":
            self.flick(LEFT, self._dice.randrange(2))
            self.tap()

    def steer(self, choose, ms, slips=0):
        deck, dice = self.deck, self._dice
        end = deck.now + ms
        while deck.now < end and deck.scene.name in _IN_A_GAME:
            field = deck.field
            if not field:
                self.hold(50)
                continue
            ways = [choose(field, snake) for snake in range(deck.scene.humans)]
            if dice.random() < slips:
                ways[0] = dice.randrange(4)
            pad = [] if deck.wiring["stick2"] else [_PAD[way] for way in ways[1:]]
            self.hold(max(0, field.due_ms) + 5, PUSHES[ways[0]], PUSHES[ways[-1]], pad)

    def _crash(self):
        end = self.deck.now + 30_000
        while self.deck.now < end and self.deck.scene.name in _IN_A_GAME:
            self.hold(500)
        self.hold(self._dice.randint(1, 7000))
