import errno
import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from tools import cli
from tools.common.errors import UserError
from tools.web import layout, runtime, site
from tools.web.server import open_server


@pytest.fixture
def fetched():
    try:
        runtime.find_runtime()
        runtime.find_package(runtime.EDITOR)
    except UserError as error:
        pytest.skip(str(error))


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime.platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(shutil, "which", lambda name: name)
    return tmp_path


def build_in(folder):
    (only,) = layout.builds_in(folder)
    return only


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def build(folder):
    return cli.main(["web", "--build-only", "--out", str(folder)])


@pytest.mark.usefixtures("fetched")
def test_the_site_has_the_firmware_the_licences_and_the_examples(tmp_path):
    assert build(tmp_path) == 0
    sources = json.loads((build_in(tmp_path) / "snake-firmware.json").read_text())["sources"]
    for path in {*FIRMWARE.rglob("*.py"), *FIRMWARE.rglob("*.txt")} - {FIRMWARE / "main.py"}:
        sent = sources["/game/" + path.relative_to(FIRMWARE).as_posix()]
        assert sent.encode("latin-1") == path.read_bytes()
    licences = (build_in(tmp_path) / "licences.txt").read_text()
    ours, micropythons = licences.split("Damien P. George")
    assert (FIRMWARE.parent / "LICENSE").read_text() in ours
    micropythons, editors = micropythons.split("Marijn Haverbeke")
    assert "Permission is hereby granted" in micropythons
    assert "Permission is hereby granted" in editors

    pane = json.loads((build_in(tmp_path) / "code.json").read_text())
    assert pane["examples"]["pong"] == (FIRMWARE.parent / "examples/pong.py").read_text()
    reference = dict(pane["reference"])
    assert reference["`deck.canvas`"].endswith("It is a MicroPython FrameBuffer.")
    assert "`deck.save(dict)`, `deck.load()`" in reference


@pytest.mark.usefixtures("fetched")
def test_a_second_build_removes_the_first_and_keeps_what_the_user_added(tmp_path, monkeypatch):
    site.build_site(tmp_path)
    first = build_in(tmp_path)
    added = [tmp_path / "CNAME", tmp_path / "main.js", first / "mine.js"]
    for path in added:
        path.write_text("mine")
    monkeypatch.setattr(site, "_bundle", lambda: b"new")
    site.build_site(tmp_path)
    assert [path.read_text() for path in added] == ["mine"] * 3
    assert list(first.iterdir()) == [first / "mine.js"]
    assert first.name not in (tmp_path / "index.html").read_text()


@pytest.mark.usefixtures("fetched")
def test_only_what_the_game_imports_is_published(tmp_path, monkeypatch):
    firmware = shutil.copytree(FIRMWARE, tmp_path / "firmware")
    for name in ("secrets.py", "boot.py", "notes.txt", "snake/todo.txt", "helper.py"):
        (firmware / name).write_text("# mine")
    (firmware / "snake/extra.py").write_text("def later():\n    import helper")
    monkeypatch.setattr(site, "FIRMWARE", firmware)
    site.build_site(tmp_path / "site")
    sources = json.loads((build_in(tmp_path / "site") / "snake-firmware.json").read_text())[
        "sources"
    ]
    assert [path for path, text in sources.items() if text == "# mine"] == ["/game/helper.py"]


@pytest.mark.usefixtures("fetched")
def test_a_build_that_fails_leaves_the_earlier_site_whole(tmp_path, monkeypatch):
    site.build_site(tmp_path)
    before = files_in(tmp_path)
    real_replacing = layout.replacing

    def until_the_disk_is_full(path):
        if path.name == "index.html":
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_replacing(path)

    monkeypatch.setattr(layout, "replacing", until_the_disk_is_full)
    monkeypatch.setattr(site, "_bundle", lambda: b"new")
    assert build(tmp_path) == 1
    assert files_in(tmp_path) == before


@pytest.mark.usefixtures("fetched")
def test_an_example_in_another_encoding_does_not_stop_the_build(tmp_path, monkeypatch):
    monkeypatch.setattr(site, "_EXAMPLES", tmp_path)
    (tmp_path / "mine.py").write_bytes(b"\xef\xbb\xbf# Ren\xe9")
    site.build_site(tmp_path / "site")
    pane = json.loads((build_in(tmp_path / "site") / "code.json").read_text())
    assert pane["examples"] == {"mine": "# Ren\ufffd"}


@pytest.mark.parametrize("out", [".", "index.html"])
def test_other_files_are_left_alone(tmp_path, capsys, out):
    (tmp_path / "index.html").write_text("mine")
    assert build(tmp_path / out) == 1
    assert "Give --out" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.usefixtures("fetched")
def test_the_command_serves_from_any_folder(tmp_path):
    start = f"import runpy; runpy.run_path({str(FIRMWARE.parent / 'tools/launch.py')!r})['main']()"
    command = [sys.executable, "-c", start, "web", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout.readline().startswith("Built")
            address = server.stdout.readline().split()[2]
            assert address.startswith("http://127.0.0.1:")
            wasm = f"{address}{build_in(tmp_path / 'build/web').name}/micropython.wasm"
            with build_opener(ProxyHandler({})).open(wasm) as response:
                assert response.headers["Content-Type"] == "application/wasm"
        finally:
            server.terminate()


def test_a_port_in_use_is_explained(tmp_path):
    with open_server(tmp_path, 0) as first, pytest.raises(UserError, match="--port 0"):
        open_server(tmp_path, first.server_port)


def test_without_npm_nothing_is_built(empty_cache, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert build(empty_cache / "site") == 1
    assert "Install Node.js" in capsys.readouterr().err
    assert not (empty_cache / "site").exists()


@pytest.mark.usefixtures("empty_cache")
def test_npm_being_offline_is_explained(monkeypatch):
    failure = subprocess.CompletedProcess([], 1, "", "npm error code ENOTFOUND\nmore")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: failure)
    with pytest.raises(UserError, match=r"ENOTFOUND\)\. Connect to the internet"):
        runtime.find_runtime()


def test_a_package_with_other_contents_is_refused(empty_cache, monkeypatch):
    def pack(command, cwd, **_):
        with tarfile.open(Path(cwd) / "package.tgz", "w:gz") as archive:
            for name in runtime.RUNTIME.sha256:
                archive.add(__file__, f"package/{name}")
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(subprocess, "run", pack)
    with pytest.raises(UserError, match="wrong checksum"):
        runtime.find_runtime()
    assert not list(empty_cache.rglob("micropython.*"))
