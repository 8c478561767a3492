import shutil
import subprocess

import pytest

from tools.common.make_words import quote_names

pytestmark = pytest.mark.skipif(not shutil.which("sh"), reason="there is no sh")
FILES = ["a.txt", "b.txt", "maze (1).txt", "bob's.txt", "amy's & $5.txt", "my levels/c.txt"]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        *((name, [name]) for name in FILES),
        (" ".join(FILES), FILES),
        ("?.txt  my levels/*.txt ", ["a.txt", "b.txt", "my levels/c.txt"]),
        ("'maze (1).txt' \"bob's.txt\" my\\ levels", ["maze (1).txt", "bob's.txt", "my levels"]),
        ("--level=maze (1).txt --seed 7", ["--level=maze (1).txt", "--seed", "7"]),
        ("--gif my levels/new(2).gif", ["--gif", "my levels/new(2).gif"]),
        ("--gif 'no a.txt yet' absent's", ["--gif", "no a.txt yet", "absent's"]),
        ("$(echo a.txt) 2>/dev/null", ["a.txt"]),
    ],
)
def test_the_shell_gets_the_names_that_were_meant(tmp_path, monkeypatch, typed, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my levels").mkdir()
    for name in FILES:
        (tmp_path / name).touch()
    command = f"printf '%s\\n' {quote_names(typed)}"
    assert subprocess.check_output(["sh", "-c", command], text=True).splitlines() == words
