import copy
import json
import random
from itertools import product
from pathlib import Path

import pytest

from tests.tools.bots.test_in_sim import boot, run_until
from tools.bots.battlesnake import Translator
from tools.bots.controllers import MODES, Observer, State
from tools.bots.in_sim import play_with_bots
from tools.bots.referee import DICE, GAME

CLIMBER = """
import copy
import json
import random
from itertools import product
def note(call, game_state):
    with open("calls", "a") as calls:
        print(json.dumps([call, game_state["turn"], game_state["you"]["head"]]), file=calls)
def info():
    return {"apiversion": "1"}
def start(game_state):
    note("start", game_state)
def end(game_state):
    note("end", game_state)
    raise ValueError("too late to matter")
def move(game_state):
    note("move", game_state)
    return {"move": "up", "shout": "hi"}
if __name__ == "__main__":
    from server import run_server
"""


def take_calls():
    calls = [json.loads(line) for line in Path("calls").read_text().splitlines()]
    Path("calls").unlink()
    return calls


def test_it_climbs_to_the_top_in_the_arena_and_in_sim(arena, write_bot):
    moves = [["move", turn, {"x": 16, "y": 7 + turn}] for turn in range(9)]
    expected = [["start", 0, {"x": 16, "y": 7}], *moves, ["end", 9, {"x": 16, "y": 15}]]
    name = write_bot(CLIMBER)
    assert arena(name, "--games", 1)["games"][0]["ending"] == "crashed"
    assert take_calls() == expected
    sim = boot()
    with play_with_bots(sim, "classic", [name]):
        run_until(sim, lambda: sim.state == "gameover")
        sim.run(50)
    assert take_calls() == expected


def test_info_decides_what_a_bot_must_return(arena, write_bot):
    bot = "def info():\n    return {}\ndef move(state):\n    return 'up'"
    infos = "{'apiversion': '1'}", "{'author': 'me'}", "'apiversion'", "1 / 0"
    names = [write_bot(bot.format(info), f"bot{n}.py") for n, info in enumerate(infos)]
    battlesnake, *others = (game["fault"] for game in arena(*names, "--games", 1)["games"])
    assert 'must return {"move": ...}' in battlesnake["error"]
    assert others == [None] * 3


def test_the_second_snake_sees_the_board_with_y_upward():
    state = State(8, 4, False, "up", [(1, 0), (1, 1)], [[(5, 3)]], [(2, 1)], frozenset({(7, 3)}))
    seen = Translator(1, 5, 2.0, True, 1).game_state(state)
    board, you = seen["board"], seen["you"]
    assert (board["food"], board["hazards"]) == ([{"x": 2, "y": 2}], [{"x": 7, "y": 0}])
    assert (you["body"], you["length"]) == ([{"x": 1, "y": 3}, {"x": 1, "y": 2}], 2)
    assert [snake == you for snake in board["snakes"]] == [False, True]
    assert (seen["game"]["ruleset"]["name"], seen["game"]["timeout"]) == ("standard", 2000)


def test_health_falls_to_2_and_only_a_meal_restores_it():
    translator = Translator(0, 5, 2.0, True, 1)
    turns = (0, 0, 4, 100), (30, 0, 3, 70), (500, 0, 3, 2), (501, 1, 4, 100)
    for translator.turn, x, length, health in turns:
        state = State(8, 4, True, "up", [(x, 0)] * length, [], [(1, 0)], frozenset())
        assert translator.game_state(state)["you"]["health"] == health


STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]  # in the firmware's order, with y upward


def survives_in_battlesnake(seen, headings):
    """Its standard rules: move, take damage, feed, and then collide."""
    board = seen["board"]
    foods, hazards = ([(p["x"], p["y"]) for p in board[key]] for key in ("food", "hazards"))
    bodies = {}
    for snake, heading in zip(board["snakes"], headings, strict=True):
        body = [(point["x"], point["y"]) for point in snake["body"]]
        assert snake["length"] == len(body)
        x, y = body[0][0] + STEPS[heading][0], body[0][1] + STEPS[heading][1]
        if seen["game"]["ruleset"]["name"] == "wrapped":
            x, y = x % board["width"], y % board["height"]
        body = [(x, y), *body[:-1]]
        bodies[snake["id"]] = body + body[-1:] * ((x, y) in foods)
    you = bodies.pop(seen["you"]["id"])
    x, y = head = you[0]
    return (
        0 <= x < board["width"]
        and 0 <= y < board["height"]
        and head not in hazards + you[1:]
        and not any(head in other[1:] for other in bodies.values())
        and not any(head == other[0] and len(you) <= len(other) for other in bodies.values())
    )


def crashes_here(game, headings):
    trial = copy.deepcopy(game)
    for snake, heading in zip(trial.snakes, headings, strict=True):
        snake.steer(heading)
    trial.step()
    return trial.snakes[0].crashed


@pytest.mark.parametrize("name", ["classic", "wrap", "versus"])
def test_a_move_that_is_safe_in_battlesnake_is_safe_here(name):
    """The field is so small that heads, tails and food meet all the time."""
    mode = copy.copy(MODES.mode_named(name))
    mode.width, mode.height = 5, 4
    chance = random.Random(1)
    for seed in range(25):
        game = GAME.Game(mode, MODES.DIFFICULTIES["normal"], DICE.Dice(seed))
        observer = Observer(game, 0)
        translator = Translator(0, seed, 2.0, mode.follows_tail, mode.foods)
        for _ in range(30):
            seen = translator.game_state(observer.state())
            ways = [{0, 1, 2, 3} - {(snake.heading + 2) % 4} for snake in game.snakes]
            safe = []
            for headings in product(*ways):
                if survives_in_battlesnake(seen, headings):
                    assert not crashes_here(game, headings)
                    safe.append(headings)
                elif mode.snakes == 1:
                    assert crashes_here(game, headings)
            if not safe:
                break
            for snake, heading in zip(game.snakes, chance.choice(safe), strict=True):
                snake.steer(heading)
            if game.step() >= GAME.ROUND_OVER:
                break


def test_each_round_is_a_game_in_the_arena_and_in_sim(arena, write_bot):
    name = write_bot(
        CLIMBER.replace(
            'game_state["you"]["head"]',
            'game_state["game"]["id"], len(game_state["board"]["snakes"])',
        )
    )
    arena(name, "--mode", "levels", "--games", 1)
    calls = take_calls()
    starts = [call for call in calls if call[0] == "start"]
    assert [turn for _, turn, _, _ in starts] == [0, 0, 0]
    assert len({game for _, _, game, _ in starts}) == 3
    assert [snakes for call, _, _, snakes in calls if call == "end"] == [0, 0, 0]
    sim = boot()
    with play_with_bots(sim, "levels", [name]):
        run_until(sim, lambda: sim.state == "gameover")
        sim.run(50)
    assert take_calls() == calls
