"""What the score tables must hold, worked out from the games that were seen to end."""

from copy import deepcopy

from tests.soak.build import LAST_LEVEL
from tests.soak.handheld import SoakError
from tests.soak.on_board import protocol

_PLACES = 5
_NOBODY = "---"
_UNSCORED = ("versus", "cpu", "custom")
_PAUSES = ("pause", "resume")


class ScoreModel:
    def __init__(self):
        self.tables = {}
        self.entered = 0
        self._initials = "AAA"

    def follow(self, old, new):
        given_up = new.name in ("title", "initials") or new.score == 0
        if _ends_a_game(old) or (old.name in _PAUSES and given_up):
            self._enter(old)
        elif old.name == "to_sign":
            self._sign(old)

    def check_after_boot(self, tables, initials, last_scene, torn):
        """Only a save that the cut tore may be either there or not."""
        if torn and tables != self.tables:
            before = deepcopy(self.tables)
            if _ends_a_game(last_scene) or last_scene.name in _PAUSES:
                self._enter(last_scene)
            elif last_scene.name == "to_sign":
                self._sign(last_scene)
            if tables != self.tables:
                self.tables = before
        self.check(tables)
        if initials != self._initials:
            raise SoakError(f"lost score: the initials are {initials}, not {self._initials}")

    def check(self, tables):
        for name in sorted({*tables, *self.tables}):
            found, expected = tables.get(name), self.tables.get(name)
            if found != expected:
                raise SoakError(f"lost score: '{name}' holds {found}, not {expected}")

    def _enter(self, scene):
        if scene.humans and scene.score and scene.mode not in _UNSCORED:
            name = f"{scene.mode} {scene.difficulty}"
            entries = [*self.tables.get(name, []), [scene.score, ""]]
            self.tables[name] = sorted(entries, key=lambda entry: -entry[0])[:_PLACES]
            self.entered += 1

    def _sign(self, scene):
        """The game's own score, or without a game the first that is unsigned."""
        unsigned = [
            (name, entry[0], entry)
            for name in sorted(self.tables)
            for entry in self.tables[name]
            if not entry[1]
        ]
        own = (f"{scene.mode} {scene.difficulty}", scene.score)
        wanted = unsigned[0][:2] if scene.mode == "-" else own
        *_, entry = (entry for *key, entry in unsigned if tuple(key) == wanted)
        if scene.initials == protocol.NO_INITIALS:
            entry[1] = _NOBODY
        else:
            entry[1] = self._initials = scene.initials


def _ends_a_game(scene):
    last_level = scene.name == "to_pass_level" and scene.level == LAST_LEVEL
    return last_level or scene.name in ("to_gameover", "to_win")
