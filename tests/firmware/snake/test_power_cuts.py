"""A paused game stays saved until its game ends, and counts once, whenever the power is cut."""

import pytest

from host_sim.cpython.filesystem import FileSystem
from tests.support.player import Player
from tests.support.saves import plant, saves_in, tables_of


def pause(player, score):
    player.game.score = score
    player.tap()
    assert player.state == "pause"


def play_on(player):
    player.tap()
    player.until_state("play")


def choose(player, pushes):
    player.flick(*["right"] * pushes)
    player.tap()


def crash(player):
    play_on(player)
    player.game.score = 70
    player.until_state("gameover")


def quit_and_sign(player):
    choose(player, 3)
    assert player.state == "initials"
    for _ in range(3):
        player.tap()
    assert player.state == "title"


def restart(player):
    choose(player, 2)
    assert player.state == "play"


def restart_and_pause(player):
    restart(player)
    pause(player, 20)


def pause_again(player):
    play_on(player)
    pause(player, 70)


def pause_again_and_quit(player):
    pause_again(player)
    choose(player, 3)


def pause_another(player):
    player.choose("classic")
    pause(player, 20)


def lose_another(player):
    player.choose("classic").game.score = 20
    player.until_state("gameover")


# Each begins with a game that was paused at 40 points. Then come all the states that the flash may
# pass through, in order: the score of the game that a boot offers, and the scores in the table.
STORIES = {
    play_on: [(40, [])],
    crash: [(40, []), (None, [70])],
    quit_and_sign: [(40, []), (None, [40])],
    restart: [(40, []), (None, [40])],
    restart_and_pause: [(40, []), (None, [40]), (20, [40])],
    pause_again: [(40, []), (70, [])],
    pause_again_and_quit: [(40, []), (70, []), (None, [70])],
    pause_another: [(40, []), (None, [40]), (20, [40])],
    lose_another: [(40, []), (40, [20])],
}


def cuts_during(story, player, monkeypatch):
    """What a cut would leave of the saves: at each file call, and half way through each write."""
    cuts = [saves_in(player)]

    def note():
        saves = saves_in(player)
        for name, data in saves.items():
            if data != cuts[-1].get(name):
                cuts.append({**saves, name: data[: len(data) // 2]})
        if saves != cuts[-1]:
            cuts.append(saves)

    def watched(call):
        def watching(*arguments):
            note()
            result = call(*arguments)
            note()
            return result

        return watching

    with monkeypatch.context() as patch:
        for name in ("_to_change", "open"):  # the first comes before every change to the flash
            patch.setattr(FileSystem, name, watched(getattr(FileSystem, name)))
        story(player)
    note()
    return cuts


def state_of(player):
    table = tables_of(player.store.scores).get("classic normal", [])
    return player.game.score if player.state == "resume" else None, [score for score, _ in table]


@pytest.mark.parametrize("switched_off", [False, True], ids=["paused", "offered at boot"])
@pytest.mark.parametrize("story", STORIES, ids=lambda story: story.__name__)
def test_a_paused_game_is_offered_or_counted_and_never_both(
    story, switched_off, monkeypatch, tmp_path_factory
):
    player = Player().start()
    pause(player, 30)  # so that the other slot holds an older pause
    play_on(player)
    pause(player, 40)
    if switched_off:
        player.send("reset")

    states = []
    for saves in cuts_during(story, player, monkeypatch):
        later = Player(root=plant(tmp_path_factory.mktemp("cut"), saves))
        offered, counted = state = state_of(later)
        if state not in states[-1:]:
            states.append(state)
        if offered:
            choose(later, 3)
            counted = sorted([*counted, offered], reverse=True)
        later.send("reset")
        assert state_of(later) == (None, counted)
    assert states == STORIES[story]
