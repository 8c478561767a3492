from host_sim.cpython import runtime
from tests.support.player import Player


def loaded(player):
    return set(player.app.tick.__globals__["__builtins__"]["__import__"]("sys").modules)


def test_rare_modules_are_given_back_and_none_is_new_after_boot(monkeypatch):
    compiled, real = [], runtime._compiled
    monkeypatch.setattr(runtime, "_compiled", lambda name: compiled.append(name) or real(name))
    player = Player(deck_json='{"speaker": null}')
    at_boot, resident = set(compiled), loaded(player)
    player.flick("down", "up")
    player.choose("levels").tap()
    player.app.start("cpu")
    assert set(compiled) == at_boot
    assert loaded(player) == resident
    assert not resident & {
        "deck.config_file",
        "snake.scenes.menu",
        "snake.loader",
        "snake.files.level",
    }
