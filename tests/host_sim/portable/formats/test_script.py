import pytest

from host_sim.portable.formats.script import ScriptError, parse_script, read_events


def test_taps_and_flicks_are_spelled_out_in_order_of_time():
    assert parse_script("# a game\n100 a\n\n120 UP  # turn\n500 stick -5 80\n600 reset", "s") == [
        (100, "press", ("a",)),
        (120, "stick", (0, -100)),
        (140, "release", ("a",)),
        (160, "stick", (0, 0)),
        (500, "stick", (-5, 80)),
        (600, "reset", ()),
    ]


def test_a_flick_does_not_cut_the_next_one_short():
    assert parse_script("0 up\n30 left", "s") == [
        (0, "stick", (0, -100)),
        (30, "stick", (-100, 0)),
        (70, "stick", (0, 0)),
    ]


def test_the_two_sticks_do_not_disturb_each_other():
    assert parse_script("0 up\n10 left2\n20 stick2 5 6", "s") == [
        (0, "stick", (0, -100)),
        (10, "stick2", (-100, 0)),
        (20, "stick2", (5, 6)),
        (40, "stick", (0, 0)),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("soon a", "'soon' is not a time"),
        ("5 a", "put the lines in order"),
        ("20 jump", "'jump' is no input"),
        ("20", "is no input"),
        ("20 stick 0 4095", "-100 to 100"),
    ],
)
def test_an_error_names_file_line_and_cause(line, cause):
    with pytest.raises(ScriptError, match=f"game.txt, line 2: .*{cause}"):
        parse_script(f"10 a\n{line}", "game.txt")


def test_a_script_typed_by_hand_reads_as_a_clean_one():
    typed = "A short game\n------\n// begin\n 100ms: A\n120 ms\tUp // turn\n500, Stick, -5, +80"
    assert parse_script(typed, "s") == parse_script("100 a\n120 up\n500 stick -5 80\n", "s")


@pytest.mark.parametrize(
    "first",
    [
        "up",
        "l00 a",
        "at 500 a",
        "seed: 5",
        "/* go */ 500 a",
    ],
)
def test_a_line_above_the_first_input_is_listed_as_ignored(first):
    ignored = []
    assert list(read_events([first, "200 reset"], "s", ignored)) == [(200, "reset", ())]
    assert ignored == [1]


def test_a_first_line_that_starts_with_a_time_must_be_an_input():
    with pytest.raises(ScriptError, match="line 1: 'jump' is no input"):
        parse_script("100 jump\n200 a", "s")


@pytest.mark.parametrize(
    "title",
    [
        "Моя игра",
        "A 500 point game",
        "Level 12 left turn",
        "Test pause",
        "2 players",
        "1st try",
        "2024-05-01 run",
        "Press A to start",
        "Up and down",
        "Author: Kim",
        "Game 2",
        "Run of 2024",
    ],
)
def test_a_title_is_passed_over(title):
    assert parse_script(f"{title}\n500 reset", "s") == [(500, "reset", ())]


@pytest.mark.parametrize("comment", ["; 600 a", "-- 600 a", "% x", "/* 600 a */", "====="])
def test_a_comment_in_another_style_is_passed_over(comment):
    assert parse_script(f"500 reset\n{comment}", "s") == [(500, "reset", ())]


def test_many_taps_at_one_time_are_read_in_linear_time():
    """Sorting each into place took minutes."""
    events = parse_script("0 a\n" * 100_000, "s")
    assert events == [(0, "press", ("a",))] * 100_000 + [(40, "release", ("a",))] * 100_000


def test_a_text_with_no_input_is_no_script():
    with pytest.raises(ScriptError, match="line 2: this is no input"):
        parse_script("\nDear diary\n", "s")
