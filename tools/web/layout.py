"""Lays the site out so that no cache can mix two builds, and replaces an earlier one.

A build's files lie in a folder that is named after their digest. The <base> of index.html leads
every relative address there, so the page's files name each other as if they were all side by side.

Only watchdog.js lies beside index.html, with the build in its query. A browser may keep an
index.html whose build is gone, and that page must still find the script that deals with it.
"""

import hashlib
import re
from contextlib import ExitStack, suppress
from pathlib import Path

from tools.common.files import replacing

_BUILD_MARK = b"{build}"  # in index.html
_BUILD_NAME = re.compile(r"snake-[0-9a-f]{12}")
_AT_THE_TOP = ("watchdog.js", "index.html")  # index.html comes last, since it switches builds
_CONTENTS = "contents.txt"  # lists a build's files, so that a later build removes no others

# Until 1.2.0, every file lay at the top, and this one marked a folder as ours.
_FLAT_MARK = "snake-firmware.json"
_FLAT_FILES = """
    board.js code-files.js code-game.js code-worker.js code.css code.html code.js code.json
    codemirror-python.js codemirror.css codemirror.js draft.js editor.css editor.js element.js
    gamepads.js handheld.css handheld.js help.js keyboard.js level.js licences.txt link.js main.js
    maze.js micropython.js micropython.wasm page.css repl.js send.js shared.js speaker.js
    storage.js strokes.js touch.js view.js
"""


def builds_in(site: Path) -> list[Path]:
    """A finished site has one."""
    return [path for path in site.iterdir() if _BUILD_NAME.fullmatch(path.name) and path.is_dir()]


def holds_a_site(folder: Path) -> bool:
    return bool(builds_in(folder)) or (folder / _FLAT_MARK).is_file()


def write_site(site: Path, files: dict[str, bytes]) -> None:
    """An earlier site stays whole until all of this one is written."""
    build = site / f"snake-{_digest(files)}"
    inside = {name: data for name, data in files.items() if name not in _AT_THE_TOP}
    placed = {build / _CONTENTS: "".join(f"{name}\n" for name in sorted(inside)).encode()}
    placed |= {build / name: data for name, data in inside.items()}
    placed |= {site / name: files[name] for name in _AT_THE_TOP}
    placed[site / "index.html"] = files["index.html"].replace(_BUILD_MARK, build.name.encode())
    build.mkdir(parents=True, exist_ok=True)
    _write_in_order(placed)
    for earlier in builds_in(site):
        if earlier != build:
            _remove_build(earlier)
    if (site / _FLAT_MARK).is_file():
        for name in *_FLAT_FILES.split(), _FLAT_MARK:
            (site / name).unlink(missing_ok=True)


def _digest(files: dict[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(data).digest())
    return digest.hexdigest()[:12]


def _write_in_order(files: dict[Path, bytes]) -> None:
    with ExitStack() as drafts:
        for path, data in reversed(files.items()):  # The drafts take their places last to first.
            if path.is_symlink():  # It may lead to its own source.
                path.unlink()
            draft = drafts.enter_context(replacing(path))
            draft.write(data)
            draft.flush()  # A full disk must show before any file is replaced.


def _remove_build(build: Path) -> None:
    contents = build / _CONTENTS
    if contents.is_file():
        ours = contents.read_text("utf-8", "replace").splitlines()
        for path in build.iterdir():
            if path.name in ours:
                path.unlink()
        contents.unlink()
    with suppress(OSError):  # It stays if its owner has put files there.
        build.rmdir()
