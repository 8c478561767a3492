import json
from pathlib import Path

from tests.tools.bots.test_in_sim import boot, run_until
from tools.bots.battlesnake import Translator
from tools.bots.in_sim import seat_bots
from tools.bots.seats import State

CLIMBER = """
import json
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
    with seat_bots(sim, "classic", [name]):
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
    seen = Translator(1, 5, 2.0).game_state(state)
    board, you = seen["board"], seen["you"]
    assert (board["food"], board["hazards"]) == ([{"x": 2, "y": 2}], [{"x": 7, "y": 0}])
    assert (you["body"], you["length"]) == ([{"x": 1, "y": 3}, {"x": 1, "y": 2}], 2)
    assert [snake == you for snake in board["snakes"]] == [False, True]
    assert (seen["game"]["ruleset"]["name"], seen["game"]["timeout"]) == ("standard", 2000)


def test_health_falls_to_1_and_a_meal_restores_it():
    translator = Translator(0, 5, 2.0)
    for translator.turn, length, health in (0, 3, 100), (30, 3, 70), (500, 3, 1), (501, 4, 100):
        state = State(8, 4, True, "up", [(0, 0)] * length, [], [], frozenset())
        assert translator.game_state(state)["you"]["health"] == health
