"""The lines under the panel. They name no fixed colour, since a skin can change any."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from host_sim.portable.simulator import Simulator

RULES = {
    "classic": "Eat to grow. Hitting an edge or yourself ends the game.",
    "wrap": "Eat to grow. The edges join up, so only you are in the way.",
    "levels": "Eat enough in each maze to pass it, on three lives.",
    "arcade": "Eat to grow, and catch the specials before they vanish.",
    "versus": "Two players. Outlast the other snake to win three rounds.",
    "coop": "Two players share one score and three lives.",
    "cpu": "Outlast the machine's snake to win three rounds.",
    "big": "Eat to grow, on a small field of big cells.",
    "steady": "Classic at one speed. Eat until you fill the field.",
    "custom": "Eat to grow, by the rules that you set in the menu.",
}
SPECIALS = {
    "BONUS": "Worth 50 points.",
    "SLOW": "Slows the snake for eight seconds.",
    "SHRINK": "Sheds up to five cells.",
    "GHOST": "Lets the snake pass through itself for eight seconds.",
}

# In braces is what depends on the controls or on the game.
_SCENES = {
    "title": "{rule} {A} starts. Left, right: mode. Down: menu.{own}",
    "own_levels": "Your own games and levels. Left and right choose, {A} plays.",
    "no_own": "No games or levels yet. Make one in the web page's Code or Editor. {A} goes back.",
    "own_game": "Your game. Hold {A} and down for two seconds to leave it{leave}.",
    "own_game_failed": "Your game has a mistake; the console says more. {A} goes back.",
    "choose_level": "Left and right choose the level, {A} starts, up goes back.",
    "demo": "This is a demo. {A} goes back to the title.",
    "level": "{rule} {skip}",
    "countdown": "Get ready. {steering}",
    "play": "{steering}",
    "pause": "Paused. {choosing}",
    "resume": "Your game was kept. {choosing}",
    "round": "{standing} {skip}",
    "passed": "Level passed, with {points} points. {skip}",
    "gameover": "{result} {onward}",
    "win": "You win, with {points} points. {onward}",
    "initials": "{signed}. {signing}",
    "menu": "Left and right turn the page, {A} changes or opens, up goes back.",
    "custom": "Left and right choose a rule, {A} changes it, up goes back.",
    "help": "Left and right turn the page, down swaps controls and modes, up goes back.",
    "scores": "Left and right turn the page, up goes back.",
    "clear_scores": "Clear every best score? Left and right choose, {A} confirms.",
    "test": "The hardware test. {A} turns the page.",
    "needs_control": "Two players need a second stick or four buttons. {A} goes back.",
    "needs_levels": "No level could be read. {A} goes back.",
    "bad_config": "The board's deck.json has a fault. {A} goes on.",
    "not_saved": "Saving failed, so what is new may be lost. {A} goes on.",
    "no_memory": "The board has too little memory for that. Nothing was lost.",
    "fault": "The firmware met an error, and is going back to the title.",
}
_PAUSE_CHOICES = {"RESTART": "starts a new game", "QUIT": "ends this game"}
_COLOURS = ("dark", "red", "green", "amber")
_WORDS = {
    "keyboard": {
        "A": "Space",
        "leave": ", or press L",
        "controls": "Arrows are the stick, Space is A and Backspace is B.",
        "one": "Arrows or WASD steer. Space pauses.",
        "two": "Player 1: arrows. Player 2: WASD. Space pauses.",
        "signing": "Type your initials, then Enter. Left, Enter: skip.",
        "players": "Player 1: arrows   Player 2: WASD",
    },
    "touch": {
        "A": "A",
        "leave": "",
        "controls": "Use the stick and the buttons.",
        "one": "The stick steers. A pauses.",
        "two": "Each player steers one snake. A pauses.",
        "signing": "Up and down change a letter, A takes it. Left, A: skip.",
        "players": "A stick for each player",
    },
}


def hint(sim: "Simulator", keys: str, restart: str = "R resets the board.") -> str:
    """`keys` is "keyboard" or "touch". `restart` says how this front end boots the board again."""
    if sim.error:  # the game may be in any state, so it is not looked at
        return "The firmware has stopped; the console says why. " + restart
    words = dict(_WORDS[keys])
    if sim.board.asleep:
        return f"The board is asleep. {words['A']} wakes it."
    if sim.in_own_game:
        return _SCENES["own_game"].format(**words)
    store, match = sim.app.store, sim.app.match
    mode = match.game.mode if match else store.mode()
    words["rule"] = RULES.get(mode.name) or _sentence(mode.goal)
    words["own"] = " Up: your levels." if sim.app.session.own_levels else ""
    if sim.app.session.own_games:
        words["own"] = " Up: your games."
    if sim.state == "initials":
        table, score = (match.table, match.game.score) if match else store.scores.unsigned()
        words["signed"] = f"{score} points in {table.split()[0]}"
    if match:
        _describe(match, sim.bot_names, words)
        if sim.two_at_play and not sim.board.wiring["stick2"]:  # so it works the stick's click
            words["skip"] = f"{words['A']} pauses."
        if not sim.app.listens:
            words["skip"] = words["onward"] = ""
    return _SCENES.get(sim.state, "{controls}").format(**words).strip()


def score_line(sim: "Simulator", keys: str) -> str:
    """The score and the best. On the title, who steers with what in a game for two."""
    if not sim.app:
        return ""
    store, match = sim.app.store, sim.app.match
    if not match or sim.state in ("demo", "stopped"):
        for_two = sim.state == "title" and store.mode().humans == 2
        return _WORDS[keys]["players"] if for_two else ""
    game = match.game
    if game.mode.rounds_to_win:
        return "Rounds " + " to ".join(str(snake.wins) for snake in game.snakes)
    parts = [f"Score {game.score}"]
    if best := store.best_score(match.table):
        parts.append("New best" if game.score > best else f"Best {best}")
    if game.mode.lives > 1 and not match.ended:
        parts.append(f"Lives {game.lives}")
    if game.target > game.score and not match.ended:
        parts.append(f"Eat {game.meals_left()}")
    return "   ".join(parts)


def _describe(match: "Any", bots: dict[int, str], words: dict[str, str]) -> None:
    game, button = match.game, words["A"]
    words["points"] = str(game.score)
    words["steering"] = _steering(match, bots, words)
    choice = _PAUSE_CHOICES.get(match.view.caption.word, "resumes")
    words["choosing"] = f"{button} {choice}. Left and right choose RESUME, RESTART or QUIT."
    words["skip"] = f"{button} goes on."
    words["onward"] = f"{button} plays again. Down: title."
    if match.rank is not None:
        words["onward"] = f"{button} goes on to your initials."
    if not game.mode.rounds_to_win or len(game.snakes) < 2:
        words["standing"] = "1 life left." if game.lives == 1 else f"{game.lives} lives left."
        words["result"] = f"Game over, with {game.score} points."
        return
    first, second = (snake.wins for snake in game.snakes)
    winners: tuple[str, ...] = (
        ("You win", "The CPU wins") if match.humans == 1 else ("P1 wins", "P2 wins")
    )
    if bots:
        winners = tuple(f"{bots[snake]} wins" if snake in bots else "You win" for snake in (0, 1))
    drawn = "A draw: both crashed. " if all(snake.crashed for snake in game.snakes) else ""
    words["standing"] = f"{drawn}Rounds: {first} to {second}."
    words["result"] = (
        f"{winners[second > first]}, {max(first, second)} rounds to {min(first, second)}."
    )


def _steering(match: "Any", bots: dict[int, str], words: dict[str, str]) -> str:
    by_humans = (f"{words['A']} pauses.", words["one"], words["two"])[match.humans]
    if not bots:
        return by_humans if match.humans else f"The machine steers. {by_humans}"
    colours = [_COLOURS[match.view.color_of(snake)] for snake in match.game.snakes]
    if len(colours) == 1:
        return f"{bots[0]} steers. {by_humans}"
    if colours[0] == colours[1]:
        colours = ["player 1, from the left", "player 2, from the right"]
    return " ".join([f"{bots[snake]} is {colours[snake]}." for snake in sorted(bots)] + [by_humans])


def _sentence(capitals: str) -> str:
    return capitals[:1] + capitals[1:].lower().rstrip(".") + "."
