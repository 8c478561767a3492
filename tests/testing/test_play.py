import gc
import threading
import traceback
from pathlib import Path

import pytest

from matrixdeck_snake.testing import play

DOT = """
import random
FPS = 15
x, presses, pushes, number = 16, 0, [], random.getrandbits(20)

def update(deck):
    global x, presses, down, second
    x += deck.stick.held_x
    presses += deck.a.pressed
    down, second = deck.a.down, deck.stick2.held_y
    if deck.stick.dx:
        pushes.append(deck.stick.dx)
    deck.canvas.fill(0)
    deck.canvas.pixel(x, 8, 2)
"""


@pytest.fixture(autouse=True)
def dot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("dot.py").write_text(DOT)


@pytest.mark.parametrize("config", [None, {"panel": {"type": "ssd1306", "data": 21, "clock": 22}}])
def test_the_first_frame_is_on_show_and_prints(config):
    game = play("dot.py", config=config)
    assert (game.pixel(16, 8), game.pixel(17, 8)) == (2, 0)
    assert str(game).splitlines()[8] == "." * 16 + "*" + "." * 15


def test_controls_are_held_until_they_are_released():
    game = play("dot.py")
    for control in ("right", "a", "up2"):
        game.hold(control)
    game.run(500)
    assert (game.names["x"], game.names["down"], game.names["second"]) == (24, True, -1)
    game.release("a")
    game.release("left")  # which is not held
    game.run(200)
    assert (game.names["x"], game.names["down"]) == (27, False)
    game.release()
    game.run(100)
    x = game.names["x"]
    game.run(500)
    assert (game.names["x"], game.names["second"], game.pixel(x, 8)) == (x, 0, 2)


@pytest.mark.parametrize("fps", [2, 30, 250])
def test_each_press_has_been_seen_once_when_it_returns(fps):
    Path("dot.py").write_text(DOT.replace("15", str(fps)))
    game = play("dot.py")
    for count in (1, 2, 3):
        game.press("a")
        assert game.names["presses"] == count
    for direction in ("left", "right", "right", "left"):
        game.press(direction)
    assert game.names["pushes"] == [-1, 1, 1, -1]


def test_the_seed_decides_the_random_numbers():
    first, again, other = (play("dot.py", seed=seed).names["number"] for seed in (1, 1, 2))
    assert first == again != other


def test_a_config_is_a_dict_or_a_file():
    Path("deck.json").write_text('{"stick2": null}')
    for config in ({"stick2": None}, "deck.json"):
        with pytest.raises(ValueError, match=r"no control 'up2'\. It has left, right"):
            play("dot.py", config=config).hold("up2")
    with pytest.raises(ValueError, match="did you mean speaker"):
        play("dot.py", config={"speeker": 4})


def test_an_exception_comes_with_the_games_lines_and_none_of_the_simulators():
    Path("game").mkdir()
    Path("game/main.py").write_text("import sums\ndef update(deck):\n    sums.share(deck.a.down)\n")
    Path("game/sums.py").write_text("def share(down):\n    return 1 / (1 - down)\n")
    game = play("game")
    with pytest.raises(ZeroDivisionError) as caught:
        game.press("a")
    places = [(Path(at.filename).name, at.lineno) for at in traceback.extract_tb(caught.tb)]
    ours = ("test_play.py", "testing.py")
    assert [at for at in places if at[0] not in ours] == [("main.py", 3), ("sums.py", 2)]


@pytest.mark.parametrize(
    ("source", "kind", "words"),
    [
        ("import nothing\ndef update(deck): pass", ImportError, "nothing"),
        ("def update(deck) pass", ValueError, "line 1"),
        ("x = 1", ValueError, "defines no update"),
    ],
)
def test_a_game_that_cannot_start_fails_at_once(source, kind, words):
    Path("dot.py").write_text(source)
    with pytest.raises(kind, match=words):
        play("dot.py")


def test_mistakes_in_the_test_are_named():
    with pytest.raises(ValueError, match=r"Cannot read .*dto\.py"):
        play("dto.py")
    with pytest.raises(IndexError, match="off the panel"):
        play("dot.py").pixel(-1, 0)


def test_each_game_starts_with_nothing_saved_and_leaves_nothing(user_data, tmp_path):
    source = (
        "def update(deck):\n    seen.append(deck.load())\n    deck.save({'best': 1})\nseen = []"
    )
    Path("dot.py").write_text(source)
    for _ in range(2):
        game = play("dot.py")
        game.run(200)
        assert game.names["seen"][:2] == [{}, {"best": 1}]
    assert not user_data.exists()
    assert [path.name for path in tmp_path.iterdir()] == ["dot.py"]


def test_a_program_with_its_own_loop_plays_and_its_thread_ends_with_the_test():
    Path("loop.py").write_text(
        "from deck import Deck\ndeck = Deck()\ncount = 0\n"
        "while True:\n    deck.poll(5)\n    count += deck.a.pressed\n    deck.rest(5)\n"
    )
    before = set(threading.enumerate())
    game = play("loop.py")
    game.press("a")
    assert game.names["count"] == 1
    (thread,) = set(threading.enumerate()) - before
    del game
    gc.collect()
    thread.join(10)
    assert not thread.is_alive()
