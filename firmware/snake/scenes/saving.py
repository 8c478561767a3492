"""Scenes of one pass, for loading and saving. Those allocate and stall, so play does neither."""

from snake.scenes import Scene


class Starting(Scene):
    """Lets the menus' memory go before a level is read."""

    def update(self, ms: int) -> str | None:
        return self.start_game()


class Pausing(Scene):
    def update(self, ms: int) -> str | None:
        self.session.keep_paused()
        return "pause"


class Passing(Scene):
    def update(self, ms: int) -> str | None:
        self.session.pass_level()
        return "passed"


class Losing(Scene):
    following = "gameover"

    def update(self, ms: int) -> str | None:
        self.session.enter_score()
        return self.following


class Winning(Losing):
    following = "win"
