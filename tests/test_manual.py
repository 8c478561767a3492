"""The manual's links lead somewhere, and its commands, paths and names are real."""

import re
import shlex
from itertools import pairwise

import pytest

from tests.support.native import ROOT
from tools import cli

MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = [
    *MANUAL,
    *sorted(ROOT.glob("tests/**/README.md")),
    *sorted(ROOT.glob("tools/**/README.md")),
]
FENCED = re.compile(r"(?ms)^```(\w*)\n(.*?)^```$")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands(page, program):
    """The arguments of each use of a program, in a shell block or between backticks."""
    blocks = [text for kind, text in FENCED.findall(page.read_text("utf-8")) if kind == "sh"]
    lines = "".join(blocks).splitlines() + re.findall(r"`([^`]+)`", prose(page))
    return [
        shlex.split(line, comments=True)[1:] for line in lines if line.startswith(f"{program} ")
    ]


@each_page
def test_links_and_anchors_resolve(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_links_to_every_page():
    readme, *pages = MANUAL
    assert [page.name for page in pages if f"(docs/{page.name})" not in prose(readme)] == []


@each_page
def test_commands_parse(page):
    for arguments in commands(page, "matrixdeck-snake"):
        try:
            cli._parser(arguments[0]).parse_args(arguments)
        except SystemExit as stop:  # --help exits too, with 0
            if stop.code:
                pytest.fail(f"the parser refuses {arguments}")


@each_page
def test_commands_name_files_that_the_reader_has(page):
    saved = set(re.findall(r"(?s)[Ss]ave [^.`]*as\s`(\S+)`", prose(page)))
    for arguments in commands(page, "matrixdeck-snake"):
        for before, word in pairwise(arguments):
            if before in ("--record", "--gif", "--png"):
                saved.add(word)
            elif word.endswith((".py", ".txt", ".json")):
                assert word in saved or (ROOT / word).exists(), arguments


@each_page
def test_make_targets_exist(page):
    targets = set(re.findall(r"(?m)^([\w-]+):(?!=)", (ROOT / "Makefile").read_text("utf-8")))
    assert {arguments[0] for arguments in commands(page, "make")} <= targets


def test_pages_that_the_source_names_exist():
    named = {
        name
        for folder in ("examples", "firmware", "host_sim", "tests", "tools")
        for source in (ROOT / folder).rglob("*.py")
        for name in re.findall(r"""(?:docs/|manual\(["'])([\w-]+\.md)""", source.read_text("utf-8"))
    }
    assert named
    assert named <= {page.name for page in MANUAL}


@pytest.mark.parametrize("name", ["architecture", "performance", "saves", "testing"])
def test_the_source_files_and_names_that_a_page_shows_exist(name):
    text = prose(ROOT / f"docs/{name}.md")
    folders = ("firmware", "host_sim", "src", "tests", "tools")
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*.[pj][ys]")]
    words = set(re.findall(r"\w+", "".join(path.read_text("utf-8") for path in sources)))
    not_ours = {"boot.py", "json.py", *re.findall(r"this\sas\s`(\S+)`", text)}
    for quoted in set(re.findall(r"`(\w[\w./]*)(?:\(\))?`", text)) - not_ours:
        if quoted.endswith((".py", ".js")):
            assert any(path.as_posix().endswith(f"/{quoted}") for path in sources), quoted
        else:
            assert set(re.findall(r"\w+", quoted)) <= words, quoted
