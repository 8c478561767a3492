"""The order in which a boot reads the firmware's files.

A seek in littlefs costs about five reads of the flash. Where the pack has its files in this order,
most of them need none.
"""

import ast
from collections import deque
from collections.abc import Iterator


def in_import_order(files: dict[str, bytes]) -> dict[str, bytes]:
    """The same sources, from main.py on. What no import statement reaches comes last."""
    ordered: dict[str, bytes] = {}
    later = deque(["main.py"])

    def add(name: str) -> None:
        if name in ordered or name not in files:
            return
        ordered[name] = files[name]
        module = ast.parse(files[name])
        for node in ast.walk(module):
            for imported in _files_imported_by(node):
                if node in module.body:
                    add(imported)
                else:  # in a function, so not until this module has loaded
                    later.append(imported)

    while later:
        add(later.popleft())
    return ordered | files


def _files_imported_by(node: ast.AST) -> Iterator[str]:
    """Every file that it might load, a package before its modules."""
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        names = [f"{node.module}.{alias.name}" for alias in node.names]
    else:
        return
    for name in names:
        path = ""
        for part in name.split("."):
            yield f"{path}{part}/__init__.py"
            yield f"{path}{part}.py"
            path += part + "/"
