"""The pictures: r is red, g green and a amber, and a dot is transparent."""

SHIP = (
    ".g.",
    "ggg",
)

WRECK = (
    "r.r",
    "ara",
)

# Each row of the fleet has its kind of alien, with two pictures to march with.
ALIENS = (
    (
        ("aaa", "a.a"),
        ("aaa", ".a."),
    ),
    (
        ("r.r", "rrr"),
        (".r.", "rrr"),
    ),
)

BLAST = (
    "g.g",
    ".g.",
)
