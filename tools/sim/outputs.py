"""What the simulator writes: recordings, crash reports and pictures."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.frontends import pictures
from host_sim.frontends.signals import Signals
from tools.common.errors import UserError
from tools.common.files import OutputKind, check_output, unused_name, writing_output
from tools.formats.replay import STORED_IN, Replay, is_recording

RECORDING = OutputKind("a recording", is_recording)
PNG = OutputKind("one of the simulator's PNG pictures", pictures.is_our_png)
GIF = OutputKind("one of the simulator's GIF pictures", pictures.is_our_gif)
_KINDS = {"record": RECORDING, "png": PNG, "gif": GIF}


class Outputs(NamedTuple):
    """Each is named as its option is."""

    record: Path | None = None
    png: Path | None = None
    gif: Path | None = None

    def check(self, inputs: list[tuple[str, Path]], data: Path) -> None:
        """Each input comes with what it is, such as "the level". `data` has the board's files."""
        taken = list(inputs)
        for option, path in self._asdict().items():
            if path is None or _is_pipe_or_device(path):
                continue
            real = Path(os.path.realpath(path))  # Path.resolve() raises for a loop of links
            if role := next(_other_uses(real, taken, data), None):
                raise UserError(f"--{option} {path} is also {role}. Write to another file.")
            check_output(path, _KINDS[option])
            taken.append((f"the file for --{option}", path))


def write_output(content: IO[bytes], path: Path, kind: OutputKind, failed: bool) -> Path:
    """Returns where it went: what a run that `failed` leaves goes beside an earlier file."""
    target = unused_name(path) if failed else path
    content.seek(0)
    # Signals lets a run that is killed remove its draft.
    with Signals(), writing_output(target, kind) as file:
        shutil.copyfileobj(content, file)
    if target != path:
        print(f"The run did not end well, so {path} is kept. Wrote {target}.", file=sys.stderr)
    return target


def write_recording(recording: Replay, path: Path, failed: bool) -> Path:
    """A game that has been played is not lost to a folder that cannot be written."""
    data = recording.text().encode()
    try:
        return write_output(BytesIO(data), path, RECORDING, failed)
    except UserError as error:
        with tempfile.NamedTemporaryFile(prefix="snake-", suffix=".txt", delete=False) as file:
            file.write(data)
        print(f"{error} The game is in {file.name}.", file=sys.stderr)
        return Path(file.name)


def crash_report_path() -> Path:
    return unused_name(Path(f"snake-crash-{datetime.now():%Y%m%d-%H%M%S}.txt"))


def _is_pipe_or_device(path: Path) -> bool:
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def _other_uses(path: Path, taken: Iterable[tuple[str, Path]], data: Path) -> Iterator[str]:
    """What else the file is, each a reason not to write it."""
    yield from (role for role, other in taken if _is_same(path, other))
    for folder in (root / name for root in (data, FIRMWARE) for name in STORED_IN):
        if _is_same(path, folder) or _is_same(path.parent, folder):
            yield f"among the files that the game reads, in {folder}"


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        # Two new files can be compared only by name, and many systems ignore letter case.
        is_new = not (os.path.exists(one) or os.path.exists(other))
        return is_new and os.path.realpath(one).casefold() == os.path.realpath(other).casefold()
