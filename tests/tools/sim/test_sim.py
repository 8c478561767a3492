import re
import subprocess
import sys
from contextlib import nullcontext

import pytest
from PIL import Image, ImageSequence

from host_sim.frontends.headless import DEMO_SCRIPT
from tools import cli


@pytest.fixture
def sim(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SSH_CONNECTION", "no display")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "start.txt").write_text("300 a\n", encoding="utf-8-sig")

    def run(*options):
        return cli.main(["sim", *options]), *capsys.readouterr()

    return run


def test_with_no_display_or_terminal_a_scripted_game_eats_and_says_so(sim):
    code, out, _ = sim()
    notice, *frame, summary = out.splitlines()
    assert code == 0
    assert "short scripted game" in notice
    assert [len(row) for row in frame] == [32] * 16
    assert summary.startswith("mode=classic state=play ")
    assert out.count("*") >= 2 + 4, "the demo no longer eats: its turns must follow the food"


@pytest.mark.parametrize(
    ("options", "summary"),
    [
        ("--headless", "mode=classic state=title score=0 length=0 result=none"),
        ("--mode wrap", "mode=wrap state=play score=0 length=3 result=unfinished"),
        (
            "--mode versus",
            "mode=versus state=countdown score=0 length=3 result=unfinished rounds=0-0",
        ),
    ],
)
def test_a_headless_run_ends_with_a_line_on_the_game(sim, options, summary):
    code, out, _ = sim("--seconds", "0.3", *options.split())
    assert (code, out.splitlines()[-1]) == (0, summary)


def test_the_autopilot_plays_classic_and_eats(sim):
    summary = sim("--autopilot", "--seconds", "40")[1].splitlines()[-1]
    assert re.fullmatch(r"mode=classic state=play score=[1-9]\d+ length=\d+ result=\w+", summary)


@pytest.mark.parametrize(
    ("options", "summary"),
    [
        (
            "--mode cpu --seconds 75 --script SCRIPT",
            r"mode=cpu state=demo .* result=p2-won rounds=0-3",
        ),
        ("--mode big --seconds 8", r"mode=big state=gameover score=0 length=3 result=gameover"),
        ("--seconds 25", r"mode=classic state=demo .* length=[1-9]\d* result=demo"),
    ],
)
def test_the_last_line_describes_the_demo_only_if_no_game_came_before(
    sim, tmp_path, options, summary
):
    script = tmp_path / "to-the-title.txt"
    script.write_text("50000 down")
    words = [str(script) if word == "SCRIPT" else word for word in options.split()]
    assert re.fullmatch(summary, sim("--headless", *words)[1].splitlines()[-1])


def test_an_unknown_mode_is_refused_with_the_choices(sim, capsys):
    with pytest.raises(SystemExit, match="2"):
        sim("--mode", "tetris")
    assert "arcade" in capsys.readouterr().err


def test_the_seed_fixes_the_frame(sim):
    def frame(seed):
        return sim("--headless", "--script", "start.txt", "--seed", seed)[1]

    assert "**@" in frame("5")
    assert frame("5") == frame("5") != frame("6")


def test_pictures_show_the_run_at_its_real_speed(sim):
    assert sim("--script", "start.txt", "--seconds", "1", "--png", "p", "--gif", "g")[0] == 0
    with Image.open("p") as png, Image.open("g") as gif:
        assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) == 1000
        gif.seek(gif.n_frames - 1)
        for picture in (png, gif.convert("RGB")):
            red, green, blue = picture.getpixel((441, 161))  # the head, three moves on
            assert red > green > 150 > blue


def test_a_gif_can_start_late(sim):
    sim("--mode", "wrap", "--seconds", "2.02", "--gif", "early.gif")
    sim("--mode", "wrap", "--seconds", "3", "--gif", "late.gif", "--gif-from", "2")
    with Image.open("early.gif") as early, Image.open("late.gif") as late:
        early.seek(early.n_frames - 1)
        assert late.convert("RGB").tobytes() == early.convert("RGB").tobytes()
        assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(late)) == 1000


def test_a_slow_panel_does_not_speed_up_the_gif(sim, tmp_path):
    (tmp_path / "deck.json").write_text('{"panel": {"type": "ws2812"}}')
    sim("--mode", "wrap", "--seconds", "2", "--config", "deck.json", "--gif", "g")
    with Image.open("g") as gif:
        assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif)) == 2000


def test_the_demo_makes_a_small_gif(sim, tmp_path):
    sim("--script", str(DEMO_SCRIPT), "--gif", "demo.gif")
    assert (tmp_path / "demo.gif").stat().st_size < 400_000


def test_a_script_plays_in_the_window(sim, monkeypatch):
    played = []
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")

    def play(board, frontend, until_ms, _saved, _speed):
        board.run(until_ms)
        played.append((type(frontend).__name__, board.state, board.now))

    monkeypatch.setattr("host_sim.frontends.live.play", play)
    assert sim("--script", "start.txt", "--seconds", "0.5") == (0, "", "")
    assert played == [("Window", "play", 500)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--script missing.txt", "Cannot read missing.txt"),
        ("--script binary.txt", "binary.txt: it is an image"),
        ("--script wrong.txt", "wrong.txt"),
        ("--png nowhere/a.png", "no folder nowhere"),
        ("--png .", "Cannot write"),
        ("--level wrong.txt", "wrong.txt: "),
        ("--level a.txt --mode big", "Leave out --mode big"),
        ("--skin a.txt --data here", "Leave out --data"),
        ("--headless --data wrong.txt", "wrong.txt: it is not a folder"),
        ("--headless --data wrong.txt/below", "Name a folder that you can write to"),
        ("--headless --data .", "saves must be a folder"),
        ("--gif-from 0", "Add --gif"),
        ("--speed 0.5", "--speed is for watching"),
        ("--gif a.gif --seconds 2 --gif-from 2", "The run ends at 2 s"),
        ("--terminal", "not a terminal"),
        ("--terminal --gif a.gif", "Leave out --terminal"),
    ],
)
def test_bad_input_is_explained(sim, tmp_path, options, cause):
    (tmp_path / "saves").touch()
    (tmp_path / "binary.txt").write_bytes(b"\x89PNG")
    (tmp_path / "wrong.txt").write_text("500 jump\n")
    code, _, err = sim(*options.split())
    assert code == 1
    assert cause in err


@pytest.mark.parametrize(
    "option",
    ["--seconds=0", "--seconds=nan", "--seconds=inf", "--seconds=x", "--seed=-1", "--gif-from=-1"],
)
def test_bad_numbers_are_refused(sim, capsys, option):
    with pytest.raises(SystemExit, match="2"):
        sim(option)
    assert "give a" in capsys.readouterr().err


@pytest.mark.parametrize("kind", ["scanned", "ws2812"])
def test_config_runs_another_board(sim, tmp_path, kind):
    text = (
        f'{{"board": "matrixdeck-s3", "panel": {{"type": "{kind}"}}, "tiles": {{"mirror": true}}}}'
    )
    (tmp_path / "deck.json").write_text(text)
    options = ("--headless", "--script", "start.txt", "--seconds", "0.6")
    assert sim(*options, "--config", "deck.json") == sim(*options)


def test_a_bad_config_is_refused(sim, tmp_path):
    (tmp_path / "deck.json").write_text('{"pannel": {}}')
    code, _, err = sim("--headless", "--config", "deck.json")
    assert code == 1
    assert "deck.json: pannel is no key; did you mean panel?" in err


def test_a_skin_cannot_be_tried_on_one_colour(sim, tmp_path):
    (tmp_path / "red.txt").write_text("body: R")
    (tmp_path / "deck.json").write_text('{"panel": {"type": "max7219"}}')
    code, _, err = sim("--skin", "red.txt", "--config", "deck.json")
    assert code == 1
    assert "shows no skin" in err


def test_a_level_and_a_skin_are_tried_at_once(sim, tmp_path, user_data):
    picture = ["." * 32] * 14 + ["....>".ljust(32, "."), "#" * 32]
    (tmp_path / "Zig Zag.lvl").write_text("\n".join(["target: 20", *picture]))
    (tmp_path / "red.txt").write_text("wall: RG\nbody: R", encoding="utf-16")
    code, out, _ = sim("--level", "Zig Zag.lvl", "--skin", "red.txt", "--seconds", "5")
    assert (code, out.splitlines()[-2]) == (0, "*#" * 16)
    assert "##@" in sim("--skin", "red.txt", "--seconds", "0.3")[1]
    assert not user_data.exists()


@pytest.mark.parametrize(
    ("options", "kept_in"),
    [
        ("", "user"),
        ("--data here/too", "here/too"),
        ("--data here --script start.txt", "here"),
        ("--data here --headless", "here"),
        ("--script start.txt", None),
        ("--headless", None),
        ("--skin red.txt", None),
    ],
)
def test_where_the_boards_files_are_kept(sim, monkeypatch, tmp_path, user_data, options, kept_in):
    def play(board, *_):
        with board._runtime.files.open("/mark", "w"):
            pass

    (tmp_path / "red.txt").write_text("body: R")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("tools.sim.show._window", nullcontext)
    monkeypatch.setattr("host_sim.frontends.live.play", play)
    monkeypatch.setattr("host_sim.frontends.headless.play", play)
    assert sim(*options.split())[0] == 0
    marked = [mark.parent for top in (tmp_path, user_data) for mark in top.rglob("mark")]
    assert marked == ([user_data if kept_in == "user" else tmp_path / kept_in] if kept_in else [])


def test_no_subprocess_of_the_suite_finds_the_real_data_folder(user_data):
    ask = "import platformdirs; print(platformdirs.user_data_dir())"
    said = subprocess.check_output([sys.executable, "-c", ask], env={}, text=True)
    assert said.strip() == str(user_data.parent)
