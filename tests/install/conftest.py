"""Builds the package from a clean copy of the project, and installs it as a user would."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support.native import ROOT

PINS = [f"--constraint={ROOT}/requirements/{name}.txt" for name in ("play", "board", "dev")]
COMMITTER = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")


def output_of(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@dataclass
class Installation:
    venv: Path
    sources: list[str]  # every file of the project, from its root

    @property
    def package(self):
        return next(self.venv.rglob("site-packages/matrixdeck_snake"))

    @property
    def python(self):
        return shutil.which("python", path=next(self.venv.glob("*/activate")).parent)

    def start(self, *arguments):
        scripts = next(self.venv.glob("*/activate")).parent
        program = shutil.which("matrixdeck-snake", path=scripts)
        activated = {**os.environ, "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}
        unset = ("PYTHONPATH", "DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
        return subprocess.Popen(
            [program, *map(str, arguments)],
            env={name: value for name, value in activated.items() if name not in unset},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, *arguments, code=0):
        with self.start(*arguments) as process:
            try:
                said, _ = process.communicate(timeout=180)
            finally:
                process.kill()
        assert process.returncode == code, said
        return " ".join(said.split())


def export(folder):
    """Copies what git would commit, so uncommitted work is tested and an old build/ is not."""
    listing = ("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    names = [name for name in output_of(*listing, cwd=ROOT).split("\0") if (ROOT / name).is_file()]
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    return names


def as_wheel(project):
    output_of(sys.executable, "-m", "compileall", "-q", "firmware", cwd=project)  # as in use
    output_of(sys.executable, "-m", "build", cwd=project)  # an sdist, and the wheel from that
    return list(project.glob("dist/*.whl"))


def as_git_url(project):
    for arguments in ("init",), ("add", "."), ("commit", "--no-gpg-sign", "-m", "Export"):
        output_of("git", *COMMITTER, *arguments, cwd=project)
    return [f"git+{project.as_uri()}"]


def as_editable(project):
    return ["--editable", project]


def install(way, folder):
    project, venv = folder / "project", folder / "my venv"
    sources = export(project)
    output_of(sys.executable, "-m", "venv", "--without-pip", venv, cwd=folder)
    pip = (sys.executable, "-m", "pip", "--python", venv)
    output_of(*pip, "install", *PINS, "pytest", *way(project), cwd=folder)
    if way is not as_editable:
        project.rename(folder / "moved away")
    return Installation(venv, sources)


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    return install(as_wheel, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="session")
def installed_editable(tmp_path_factory):
    return install(as_editable, tmp_path_factory.mktemp("editable"))


@pytest.fixture
def installed_from_git(tmp_path):
    return install(as_git_url, tmp_path)


@pytest.fixture(autouse=True)
def in_another_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
