"""Every scene, by name."""

from on_demand import Borrowed
from snake.scenes import ending, notices, pause, play, saving, title

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Scene
    from snake.session import Session


def resident_scenes(session: "Session") -> "dict[str, Scene]":
    """These are made once, at boot, so that going from one to another allocates nothing."""
    return {
        "title": title.Title(session),
        "demo": play.Demo(session),
        "starting": saving.Starting(session),
        "level": notices.LevelCard(session),
        "countdown": pause.Countdown(session),
        "play": play.Play(session),
        "pausing": saving.Pausing(session),
        "pause": pause.Pause(session),
        "resume": pause.Resume(session),
        "round": ending.RoundOver(session),
        "passing": saving.Passing(session),
        "passed": ending.Passed(session),
        "losing": saving.Losing(session),
        "gameover": ending.GameOver(session),
        "winning": saving.Winning(session),
        "win": ending.Win(session),
        "record": notices.Record(session),
        "not_saved": notices.NotSaved(session),
        "needs_control": notices.NeedsControl(session),
        "needs_levels": notices.NeedsLevels(session),
        "fault": notices.Fault(session),
    }


def occasional_scenes(session: "Session", wanted: str) -> "dict[str, Scene]":
    """The wanted scene and those near it. They take up memory only while one of them shows."""
    session.deck.stall()
    if wanted == "initials":  # apart from the menus, since a game is in memory as well
        with Borrowed():
            from snake.scenes.initials import Initials
        return {"initials": Initials(session)}
    with Borrowed():
        from snake.scenes import hardware_test, menu, score_tables
    return {
        "menu": menu.MainMenu(session),
        "custom": menu.CustomRules(session),
        "help": menu.Help(session),
        "choose_level": menu.ChooseLevel(session),
        "scores": score_tables.ScoreTables(session),
        "clear_scores": score_tables.ClearScores(session),
        "test": hardware_test.HardwareTest(session),
    }
