"""When the flash is written, and what happens when it lets us down."""

import errno
import random
from pathlib import Path

import pytest

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.wiring import S3
from snake.rules.pilots import make_pilot
from tests.support.player import Player
from tests.support.sampling import sample
from tests.support.saves import envelope, plant, saves_in, stored_value, tables_of

FIXTURES = Path(__file__).parents[3] / "releases/1.0.0/saves"
OLD_SCORES = {"initials": "OLD", "tables": {"classic normal": [[5, "OLD"]]}}


def watch_writes(player, on_write):
    on_host = player.runtime.files._on_host

    class Watched(type(Path())):
        def open(self, mode="r", *arguments, **options):
            file = super().open(mode, *arguments, **options)
            if "w" in mode:
                on_write(file)
            return file

    player.runtime.files._on_host = lambda path: Watched(on_host(path))


def lose_a_game(player):
    player.start().eat()
    player.until(lambda: player.state != "play")


def test_settings_mode_and_furthest_level_survive(expect_screen):
    player = Player()
    player.flick("down")
    player.tap()
    player.run(800)
    player.send("reset")
    player.flick("right", "right")
    player.tap()
    for _ in range(2):
        player.until_state("play")
        player.game.score = player.game.target - 10
        player.match.pilots = [make_pilot(player.game, 0, False)]
        player.until_state("passed")
    player.send("reset")
    player.tap()
    player.flick("left")
    expect_screen("choose-level", player.board.frame())
    player.tap()
    assert (player.game.maze.name, player.game.difficulty.name) == ("ISLANDS", "hard")


def test_nothing_is_written_in_motion_or_for_no_change_and_the_panel_is_dark_for_it():
    player, writes = Player(board=Board(S3)), []

    def slow_write(_file):
        writes.append(player.state)
        player.board.clock.stall(300)

    watch_writes(player, slow_write)
    player.flick("down", "right", "up", "right", "left")
    player.run(100)
    player.start().eat(2)
    assert writes == []
    player.tap()
    player.run(400)
    player.tap()
    player.until_state("gameover")
    assert writes == ["play", "play"]  # as it ends: for the pause, and for the score
    assert player.board.panel.longest_dwell_ms == 1


def test_a_slow_write_at_the_start_does_not_hurry_the_first_move():
    player = Player()
    watch_writes(player, lambda _file: player.board.clock.stall(300))
    player.flick("right")
    began = player.start().now
    assert player.next_move() - began >= 195


@pytest.mark.parametrize("failing", ["write", "close"])
def test_with_the_flash_full_play_goes_on_and_the_player_is_told_once(
    tmp_path, failing, expect_screen
):
    old = {"scores.0": envelope(OLD_SCORES)}
    player = Player(root=plant(tmp_path, old))

    def fill(file):
        def fail(*_):
            type(file).close(file)
            raise OSError(errno.ENOSPC, "full")

        setattr(file, failing, fail)

    watch_writes(player, fill)
    lose_a_game(player)
    player.run(10)
    expect_screen("not-saved", player.board.frame())
    player.tap()
    assert player.state == "gameover"
    player.tap()
    assert player.state == "initials"
    for _ in range(3):
        player.tap()
    lose_a_game(player)
    assert player.state == "gameover"
    assert len(tables_of(player.store.scores)["classic normal"]) == 3
    assert saves_in(player) == old


@pytest.mark.parametrize(
    "damaged",
    [b"", b"\xff" * 9000, envelope(OLD_SCORES, 2)[:-3], envelope([], 2)],
    ids=["empty", "huge", "cut", "shape"],
)
def test_a_damaged_file_is_kept_aside_and_the_rest_is_used(tmp_path, damaged):
    good = {"scores.0": envelope(OLD_SCORES), "settings.0": envelope({"mode": "big"})}
    player = Player(root=plant(tmp_path, {**good, "scores.1": damaged, "paused.0": damaged}))
    assert (player.state, player.store.settings["mode"]) == ("title", "big")
    assert tables_of(player.store.scores) == OLD_SCORES["tables"]
    assert saves_in(player) == {**good, "scores.bad1": damaged, "paused.bad1": damaged}


def test_any_one_flipped_bit_is_noticed(tmp_path):
    data = envelope(OLD_SCORES)
    for at in range(len(data)):
        plant(tmp_path, {"scores.0": data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]})
        assert tables_of(Player(root=tmp_path).store.scores) == {}


def test_one_senseless_setting_does_not_cost_the_others(tmp_path):
    stored = {"mode": "golf", "width": 7, "wraps": 1, "furthest": -2, "sound": "off"}
    chosen = Player(root=plant(tmp_path, {"settings.1": envelope(stored)})).store.settings
    assert [chosen[key] for key in stored] == ["classic", 32, False, 1, "off"]


def test_a_file_from_a_newer_version_is_never_touched(tmp_path):
    newer = {f"{kind}.0": b"SNAKE 3 whatever comes" for kind in ("scores", "settings", "paused")}
    player = Player(root=plant(tmp_path, newer))
    player.flick("right")
    player.start().eat()
    player.tap()
    assert player.state == "not_saved"
    player.tap()
    player.flick("left", "left")
    player.run(60)
    player.tap()
    assert (player.state, saves_in(player)) == ("initials", newer)


def mutated(value, dice):
    junk = [None, True, -1, 0, 3, 511, 10**12, 1.5, "", "U" * 600, "\u00e9", [], {}, [[]], {"a": 1}]
    if isinstance(value, dict | list) and value and dice.random() < 0.9:
        copy = value.copy()
        key = dice.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        copy[key] = mutated(copy[key], dice)
        if dice.random() < 0.1:
            del copy[key]
        return copy
    return dice.choice(junk)


@pytest.mark.parametrize(
    "path",
    sample(sorted(FIXTURES.iterdir()), quick=[FIXTURES / "paused-levels"]),
    ids=lambda path: path.name,
)
def test_nonsense_under_a_good_checksum_is_refused_or_playable(tmp_path, path):
    dice = random.Random(1)
    for _ in range(60):
        data = envelope(mutated(stored_value(path.read_bytes()), dice))
        player = Player(root=plant(tmp_path, {f"{path.name.split('-')[0]}.0": data}))
        player.tap()
        for _ in range(12):
            player.board.clock.stall(300)
            player.run(4)
        assert not (tmp_path / "crash.log").exists(), data


def test_the_last_of_several_writes_is_the_one_that_is_read():
    player = Player()
    for mode in ("wrap", "big", "arcade"):
        player.store.settings["mode"] = mode
        player.app.pause()
    player.send("reset")
    assert player.store.settings["mode"] == "arcade"


def test_a_setting_that_is_changed_back_is_saved_again():
    player = Player()
    for sound in ("off", "on"):
        player.store.settings["sound"] = sound
        player.app.pause()
    player.send("reset")
    assert player.store.settings["sound"] == "on"


def test_passing_an_early_level_again_keeps_the_later_ones_open():
    player = Player().choose("levels", level=1, furthest=7)
    player.game.target = 10
    player.match.pilots = [make_pilot(player.game, 0, False)]
    player.until_state("passed")
    player.send("reset")
    assert [player.store.settings[key] for key in ("level", "furthest")] == [2, 7]


def test_an_old_paused_game_is_not_offered_beside_one_from_a_newer_version(tmp_path):
    old = (FIXTURES / "paused-classic").read_bytes()
    files = {"paused.0": old, "paused.1": b"SNAKE 3 whatever comes"}
    player = Player(root=plant(tmp_path, files))
    assert (player.state, saves_in(player)) == ("title", files)


@pytest.mark.parametrize(
    ("number", "problem"),
    [(errno.ENOSPC, "THE FLASH IS FULL"), (errno.EROFS, "THE FLASH CANNOT BE WRITTEN")],
)
def test_a_damaged_file_that_cannot_be_moved_gets_the_real_cause(
    tmp_path, monkeypatch, number, problem
):
    def refuse(*_):
        raise OSError(number, "refused")

    monkeypatch.setattr("os.replace", refuse)
    player = Player(root=plant(tmp_path, {"scores.0": b"damaged"}))
    player.store.clear_scores()
    assert player.store.save() == problem
    assert saves_in(player) == {"scores.0": b"damaged"}
