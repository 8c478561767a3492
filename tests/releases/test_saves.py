"""Today's firmware opens each release's saves whole."""

import shutil
from pathlib import Path

import pytest

from tests.support.player import Player
from tests.support.saves import plant, saves_in, stored_value, tables_of

HERE = Path(__file__).parent
# Of the paused games; the others have 30.
SCORES = {"1.1.0": {"arcade": 40, "cpu": 40, "levels": 70}, "1.2.0": {"arcade": 60, "levels": 70}}


@pytest.mark.parametrize("folder", sorted(HERE.glob("*/saves")), ids=lambda path: path.parts[-2])
def test_scores_and_settings_open_whole(tmp_path, folder):
    files = {f"{name}.0": (folder / name).read_bytes() for name in ("scores", "settings")}
    store = Player(root=plant(tmp_path, files)).store
    tables = tables_of(store.scores)
    assert tables == stored_value(files["scores.0"])["tables"]
    assert store.scores.initials == stored_value(files["scores.0"])["initials"]
    if folder.parent.name == "1.1.0":
        assert tables["classic normal"] == [[30, "ZOE"], [10, "A-1"]]
    if folder.parent.name == "1.2.0":
        assert tables["classic normal"] == [[40, "ZOE"], [30, "JO"], [20, "K"], [10, "---"]]
        assert tables["arcade hard"] == [[30, ""]]
    assert store.settings.items() >= stored_value(files["settings.0"]).items()


@pytest.mark.parametrize(
    "path", sorted(HERE.glob("*/saves/paused-*")), ids=lambda path: f"{path.parts[-3]}-{path.name}"
)
def test_a_paused_game_opens_whole(tmp_path, path):
    name, stored = path.name.removeprefix("paused-"), stored_value(path.read_bytes())
    if name == "own-level":
        shutil.copytree(path.with_name("levels"), tmp_path / "levels")
    player = Player(root=plant(tmp_path, {"paused.0": path.read_bytes()}))
    assert (player.state, player.game.mode.name) == ("resume", stored["mode"])
    assert player.game.score == stored["score"]
    if (release := path.parts[-3]) in SCORES:
        assert player.game.score == SCORES[release].get(name, 30)
    player.run(600)
    player.tap("click" if name in ("coop", "versus") else "a")
    player.until_state("countdown", 100)
    player.send("pause")
    newest = max(
        (data for slot, data in saves_in(player).items() if slot.startswith("paused")),
        key=lambda data: int(data.split()[3]),
    )
    assert stored_value(newest).items() >= stored.items()
