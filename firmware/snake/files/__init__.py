"""The files that players edit: levels and skins. docs/levels-and-skins.md gives the formats."""

MAX_BYTES = 4096
TOO_BIG = f"it is over {MAX_BYTES} bytes; shorten the comments, and save it as plain text"


class FileError(ValueError):
    """What is wrong with a file, and how to put it right."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
