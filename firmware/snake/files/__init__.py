"""The files that players edit: levels and skins. docs/levels-and-skins.md gives the formats."""

MAX_BYTES = 4096
TOO_BIG = f"it is over {MAX_BYTES} bytes"


class FileError(ValueError):
    """`cause` is a format string for `facts`. The PC looks up its advice by that string."""

    def __init__(self, cause: str, line: int = 0, *facts: object) -> None:
        super().__init__((f"line {line}: " if line else "") + cause.format(*facts))
        self.cause = cause
        self.facts = facts
