from types import SimpleNamespace

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.portable import native_runtime


def test_a_boot_forgets_every_module_of_the_firmware_and_no_other(monkeypatch):
    paths = [path.relative_to(FIRMWARE).with_suffix("") for path in FIRMWARE.rglob("*.py")]
    names = {".".join(path.parts).removesuffix(".__init__") for path in paths}
    modules = dict.fromkeys([*names - {"main"}, "json", "decking"])  # main.py is never imported
    monkeypatch.setattr(native_runtime, "sys", SimpleNamespace(modules=modules, path=[]))
    native_runtime.NativeRuntime().boot({"machine": None})
    assert set(modules) == {"json", "decking", "machine"}
