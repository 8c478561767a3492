from tools.board.import_order import in_import_order


def test_files_follow_the_imports_and_none_is_lost():
    files = {
        "art.txt": b"not Python!",
        "early/__init__.py": b"",
        "early/part.py": b"import json, last\nimport early",
        "last.py": b"",
        "late.py": b"",
        "main.py": b"def go():\n    import late\nfrom early import part",
    }
    ordered = in_import_order(files)
    expected = ["main.py", "early/__init__.py", "early/part.py", "last.py", "late.py", "art.txt"]
    assert (list(ordered), ordered) == (expected, files)
