"""No PC needs a compiler. These are pip's dry runs, so nothing runs on those systems."""

import subprocess
import sys
import tomllib
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement

from tests.support.native import ROOT

# By pip's name for each, the markers' sys_platform and platform_machine.
PCS = {
    "macosx_13_0_x86_64": ("darwin", "x86_64"),
    "macosx_14_0_arm64": ("darwin", "arm64"),
    "manylinux_2_28_aarch64 manylinux2014_aarch64": ("linux", "aarch64"),
    "win32": ("win32", "x86"),
    "win_amd64": ("win32", "AMD64"),
    "win_arm64": ("win32", "ARM64"),
}


def dry_run(pc, tmp_path, *arguments):
    pip = (sys.executable, "-m", "pip", "install", "--dry-run", "--ignore-installed")
    target = [f"--target={tmp_path}", *(f"--platform={name}" for name in pc.split())]
    target.append("--python-version=3.12")  # For Windows on ARM, PyYAML has none for 3.11.
    done = subprocess.run([*pip, *target, *arguments], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("pc", PCS)
def test_every_dependency_has_a_wheel(pc, tmp_path):
    lines = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    # pip judges markers by this PC. esptool comes only as source, which is plain Python.
    markers = {"sys_platform": PCS[pc][0], "platform_machine": PCS[pc][1], "extra": ""}
    wanted = [
        f"{need.name}{need.specifier}"
        for need in map(Requirement, lines + requires("esptool"))
        if need.name != "esptool" and (not need.marker or need.marker.evaluate(markers))
    ]
    dry_run(pc, tmp_path, "--only-binary=:all:", *wanted)
    # Left to itself, pip takes the newest release even if it must compile that.
    cryptography = [need for need in wanted if need.startswith("cryptography")]
    assert ".tar.gz" not in dry_run(pc, tmp_path, "--no-deps", *cryptography)
