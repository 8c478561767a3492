"""Makes the pictures in docs/pictures/ with the simulator: `make pictures`."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from host_sim.cpython.runtime import Runtime
from host_sim.frontends import headless
from host_sim.frontends.handheld import BACKDROP, PANEL_AREA, Handheld, Pose
from host_sim.portable.formats.script import parse_script
from host_sim.portable.simulator import Simulator
from tools import cli, firmware
from tools.maintain.wiring_pictures import wiring_pictures

FOLDER = Path(__file__).resolve().parents[2] / "docs" / "pictures"
_PITCH = 8
_LABEL_HEIGHT = 24
_GAP = 8

Shots = Iterator[tuple[str, Pose]]


def main() -> None:
    demo = ["sim", "--script", str(headless.DEMO_SCRIPT), "--gif", str(FOLDER / "demo.gif")]
    if status := cli.main(demo):
        raise SystemExit(status)
    _sheet(_modes(), 4).save(FOLDER / "modes.png")
    _sheet(_specials(), 2).save(FOLDER / "specials.png")
    _sheet(_menu(), 3).save(FOLDER / "menu.png")
    _sheet(_skins(), 3).save(FOLDER / "skins.png")
    for name, picture in wiring_pictures():
        picture.save(FOLDER / f"wiring-{name}.png")


def _played(mode: str, ms: int, seed: int = 1, **settings: object) -> Simulator:
    sim = Simulator(Runtime(), seed)
    sim.app.store.settings.update(settings, score="never")
    sim.app.start(mode, True)
    sim.run(ms)
    return sim


def _modes() -> Shots:
    for mode in firmware.load("snake.rules.modes").MODES:
        sim = _played(mode.name, 40_000 if mode.snakes == 1 else 24_000, width=10, height=10)
        _until_food_is_lit(sim)
        yield mode.name, Pose.of(sim)


def _skins() -> Shots:
    for skin in ("classic", "coral", "clear"):
        sim = _played("levels", 16_000, skin=skin)
        _until_food_is_lit(sim)
        yield skin, Pose.of(sim)


def _until_food_is_lit(sim: Simulator) -> None:
    while sim.state != "play" or sim.app.match.view.phase % 6:
        sim.run(20)


def _specials() -> Shots:
    """The first special of one game after another, until every kind has been seen."""
    kinds = [kind.name for kind in firmware.load("snake.rules.specials").KINDS]
    poses: dict[str, Pose] = {}
    seed = 0
    while len(poses) < len(kinds):
        seed += 1
        sim = _played("arcade", 4900, seed)
        if 1 <= sim.game.specials.cell // sim.game.field.width <= 12:  # clear of the timer's row
            poses.setdefault(sim.game.specials.kind.name, Pose.of(sim))
    return ((kind.lower(), poses[kind]) for kind in kinds)


def _menu() -> Shots:
    sim = Simulator(Runtime())
    sim.schedule(parse_script("1200 right\n1400 right\n2200 down\n3200 right", "tour"))
    for label in ("title", "choosing a mode", "skill", "skin"):
        sim.run(1000)
        if label != "skill":
            yield label, Pose.of(sim)


def _sheet(shots: Shots, columns: int) -> Image.Image:
    handheld = Handheld(_PITCH)
    left, top, right, bottom = (edge * _PITCH for edge in PANEL_AREA)
    width, height = right - left + _GAP, bottom - top + _LABEL_HEIGHT
    taken = list(shots)
    sheet = Image.new(
        "RGB", (columns * width + _GAP, -(-len(taken) // columns) * height + _GAP), BACKDROP
    )
    font = ImageFont.load_default(15)
    for index, (label, pose) in enumerate(taken):
        x, y = _GAP + index % columns * width, index // columns * height
        handheld.update(pose, "")
        sheet.paste(handheld.image.crop((left, top, right, bottom)), (x, y + _LABEL_HEIGHT))
        ImageDraw.Draw(sheet).text((x + 4, y + 5), label, "white", font)
    return sheet


if __name__ == "__main__":
    main()
