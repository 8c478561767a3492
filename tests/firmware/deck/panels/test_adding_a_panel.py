"""Follows "Adding a panel" in docs/architecture.md, on a copy of the source."""

import re
import shutil
import subprocess
import sys

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.portable.panels import find_models
from tools.formats.deck_file import PANELS

ROOT = FIRMWARE.parent
SIMULATE = "import sys; from tools import cli; sys.exit(cli.main(sys.argv[1:]))"


def title_screen(tree, *options):
    command = [sys.executable, "-c", SIMULATE, "sim", "--headless", "--seconds", "1", "--seed", "1"]
    run = subprocess.run(
        [*command, *options], cwd=tree, capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
    return re.findall(r"^[.#*@]{32}$", run.stdout, re.MULTILINE)


def test_every_panel_type_has_a_model():
    assert set(find_models()) == set(PANELS)


def test_the_recipe_puts_the_title_on_the_new_panel(tmp_path):
    for folder in "firmware", "host_sim", "tools":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    recipe = page.partition("## Adding a panel")[2].partition("\n## ")[0]
    *steps, deck_json = re.findall(r"```\w+\n(.*?)```", recipe, re.DOTALL)
    for step in steps:
        heading, code = step.split("\n", 1)
        name, _, above = heading.removeprefix("# ").partition(", above ")
        if above:
            text = (tmp_path / name).read_text("utf-8")
            line_start = text.rindex("\n", 0, text.index(above)) + 1
            code = text[:line_start] + code + text[line_start:]
        (tmp_path / name).write_text(code, "utf-8")
    (tmp_path / "deck.json").write_text(deck_json)

    title = title_screen(ROOT)
    assert len(title) == 16
    assert len(set(title)) > 1
    assert title_screen(tmp_path, "--config", "deck.json") == title
