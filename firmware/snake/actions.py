"""What a scene can ask for, besides another scene.

App runs an action between two scenes, so it may be slow and may read files. What it imports is
unloaded afterwards. It returns the name of the scene to show, or None to stay.
"""

import gc

from on_demand import Borrowed
from snake.files import library
from snake.fs import retry
from snake.match import Match
from snake.rules.game import Game
from snake.rules.modes import DIFFICULTIES, MODES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from snake.rules.maze import Maze
    from snake.session import Session

    Action = Callable[[Session], str | None]


def power_on(session: "Session") -> str:
    """Lists the player's levels and games, and offers the game that was paused at power-off."""
    try:
        list_own(session)
    except OSError as error:  # no reason not to start
        print("Could not list /levels or /games:", error)
    paused = session.store.load_paused(_rebuild)
    if not paused:
        return "title"
    game, level, due_ms, own_level = paused
    load_skin(session)
    match = session.match = Match(session, game, game.mode.humans, level)
    match.move_due_ms, match.own_level = due_ms, own_level
    match.saved = match.paused = True
    return "resume"


def new_game(session: "Session", autopilot: bool = False, own_level: str = "") -> str:
    """Starts the mode that the settings name."""
    deck, chosen, mode = session.deck, session.store.settings, session.store.mode()
    session.store.keep_settings()
    humans = 0 if autopilot else mode.humans
    if humans == 2 and not (deck.stick2 or deck.buttons_steer):
        return "needs_control"
    _make_room(session)
    level, maze = 0, None
    if mode.mazes:
        first = retry(library.number_of, "levels", own_level) if own_level else chosen["level"]
        level, maze = _read_level(first, or_last=True)
        if not maze:
            return "needs_levels"
    game = Game(mode, DIFFICULTIES[chosen["difficulty"]], session.dice, maze)
    session.match = Match(session, game, humans, level)
    session.match.own_level = own_level
    if maze:
        return "level"
    small_field = mode.width * mode.cell_pixels < MODES[0].width
    return "countdown" if mode.snakes == 2 or small_field else "play"


def restart(session: "Session") -> str:
    """Ends the game, and starts the same mode again."""
    assert session.match
    session.store.end_match(session.match)
    session.store.settings["mode"] = session.match.game.mode.name
    return new_game(session, own_level=session.match.own_level)


def start_demo(session: "Session") -> str:
    session.store.keep_settings()  # the mode that was left on the title
    _make_room(session)
    game = Game(MODES[0], DIFFICULTIES["normal"], session.dice)
    session.match = Match(session, game, 0, 0)
    return "demo"


def pause(session: "Session") -> str:
    match = session.match
    assert match
    # Between levels or rounds, advance first, then save.
    if match.coming_maze:
        match.next_level()
    elif match.round_over:
        match.next_round()
    if match.humans:
        from snake.saves.paused import describe

        session.store.keep_paused(
            describe(match.game, match.level, match.move_due_ms, match.own_level)
        )
        match.saved = match.paused = True
    return "pause"


def pass_level(session: "Session") -> str:
    """Reads the next level and unlocks it. After the last level, enters the score."""
    match, store = session.match, session.store
    assert match
    match.pilots.clear()  # the level's reader needs their memory
    match.coming_level, match.coming_maze = _read_level(match.level + 1, or_last=False)
    if not match.coming_maze:
        store.end_match(match)
    elif match.humans and not match.own_level:  # own levels do not unlock the built-in ones
        store.settings["level"] = match.coming_level
        store.settings["furthest"] = max(store.settings["furthest"], match.coming_level)
        store.keep_settings()
    return "passed"


def next_level(session: "Session") -> str:
    assert session.match
    session.match.next_level()
    return "level"


def next_skin(session: "Session") -> None:
    chosen = session.store.settings
    chosen["skin"] = retry(library.name_after, "skins", chosen["skin"])
    load_skin(session)


def list_own(session: "Session") -> str:
    from snake.files.games import own_games

    session.drop_match()
    session.own_levels = retry(lambda: sorted(library.own_levels()))
    session.own_games = sorted(retry(own_games))
    return "own_levels" if session.own_levels or session.own_games else "no_own"


def start_own_game(session: "Session", name: str) -> str:
    """Resets the board, so that the game has it alone. It returns only if the game has gone."""
    from deck import note
    from snake.files.games import own_games

    session.store.keep_settings()
    session.store.save()
    path = retry(own_games).get(name)
    if path:
        note.reset_with(note.pack(chosen_game=path))
    return list_own(session)


def _rebuild(stored: object) -> "tuple[Game, int, int, str]":
    from snake.saves.resumed import rebuild  # only now: most boots have no paused game

    return rebuild(stored)


def _make_room(session: "Session") -> None:
    """Frees the last game before the next is built, and has its skin ready."""
    session.leave_match()
    load_skin(session)
    gc.collect()


def load_skin(session: "Session") -> None:
    """It is slow, so it waits until a game or the menu shows the skin."""
    name = session.store.settings["skin"]
    if name == session.skin_name or session.deck.panel.one_color:
        return
    with Borrowed():  # so that its memory is free again for the rest of the action
        from snake.files.skin import plain, read_skin

    session.skin = plain()
    try:
        path = retry(library.path_of, "skins", name)
        session.skin = (path and library.load(path, name, read_skin)) or session.skin
        session.skin_name = name
    except (OSError, MemoryError) as error:  # no reason to stop; it is tried again later
        print(f"The skin {name} cannot be read now: {error!r}")


def _read_level(number: int, or_last: bool) -> "tuple[int, Maze | None]":
    """The first good level from that number on, counted from 1, and its own number."""
    while True:
        number, name, path = retry(library.numbered, "levels", number, or_last)
        if not path:
            return 0, None
        from snake.files.level import read_level

        maze = library.load(path, name, read_level)
        if maze:
            return number, maze
        number, or_last = number + 1, False
