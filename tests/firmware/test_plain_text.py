import pytest

from plain_text import CURLY_QUOTE, lines

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def decode(data):
    return "\n".join(lines(data))


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_gives_the_same_text(encoding, line_end):
    typed = "Caf\xe9 \xc0\xff\xa0\u2013 Zo\xeb\u2019s\n\n\t#\u2026\u201c\n".replace("\n", line_end)
    assert decode(typed.encode(encoding)) == f"Cafe Ay - Zoe's\n\n\t#...{CURLY_QUOTE}\n"


def test_what_has_no_plain_form_is_one_question_mark():
    assert decode("a\u86c7\U0001f40d\x0c\0e\u0301".encode()) == "a????e"
