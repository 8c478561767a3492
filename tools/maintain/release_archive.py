"""Archives the firmware of a release, for its recordings to play on: `make archive COMMIT=...`."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

from host_sim.recording.releases import ARCHIVES


def write_archive(commit: str, folder: Path) -> Path:
    """The same commit always gives the same archive."""
    source = _git("show", f"{commit}:firmware/snake/__init__.py").decode()
    (version,) = re.findall(r'(?m)^VERSION = "(.+)"', source)
    path = folder / f"{version}.zip"
    path.write_bytes(_git("archive", "--format=zip", "-9", commit, "firmware"))
    return path


def _git(*arguments: str) -> bytes:
    in_utc = {**os.environ, "TZ": "UTC"}  # a zip file holds local times
    done = subprocess.run(["git", *arguments], capture_output=True, env=in_utc)
    if done.returncode:
        sys.exit(f"{done.stderr.decode().strip()}\nName a release's commit, in a full checkout.")
    return done.stdout


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    print(f"Wrote {write_archive(parser.parse_args().commit, ARCHIVES)}")
