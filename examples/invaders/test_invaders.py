"""Run these with `pytest`. They stay on the PC: a deck gets no test_*.py."""

from matrixdeck_snake.testing import play

GREEN = 2


def start():
    """A game in which the first wave has just appeared."""
    game = play(".")  # the folder that this file is in
    game.press("a")
    game.run(1000)
    return game


def test_the_title_waits_for_a():
    game = play(".")
    game.run(2000)
    assert not game.names["aliens"]
    game.press("a")
    game.run(1000)
    assert len(game.names["aliens"]) == 10


def test_the_ship_stops_at_the_edge():
    game = start()
    game.hold("right")
    game.run(1000)
    print(game)  # pytest shows this if the test fails
    assert game.pixel(31, 15) == GREEN
    assert game.names["ship_x"] == 29


def test_a_shot_takes_one_alien():
    game = start()
    game.press("a")
    game.run(600)
    assert game.names["score"] == 1
    assert len(game.names["aliens"]) == 9


def test_a_bomb_takes_one_life():
    game = start()
    game.names["bombs"].append([game.names["ship_x"], 12])
    game.run(1500)
    assert game.names["lives"] == 2


def test_a_new_wave_follows_the_last_alien():
    game = start()
    game.names["aliens"].clear()
    game.run(1200)
    assert len(game.names["aliens"]) == 10


def title_after(score):
    """The title's second page, after a game in which the aliens land."""
    game = start()
    game.names["score"] = score
    game.names["aliens"][0].y = 13
    game.run(5000)
    assert game.names["lives"] == 0
    return str(game)


def test_the_title_shows_the_best_score():
    assert title_after(7) != title_after(8)
