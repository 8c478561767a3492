"""One pass between play and what follows it. A write allocates and stalls, so play does none."""

from snake.scenes import Scene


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
