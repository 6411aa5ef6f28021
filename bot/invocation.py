"""How the user started this program, so that a message can suggest a command that works for them."""

import sys
from pathlib import Path

NAME = "minesweeper-bot"
PACKAGE_NAME = "google-minesweeper-bot"  # also a command, because `uvx` runs the one that has the package's name


def program() -> str:
    """Such as `minesweeper-bot` or `.venv/bin/python -m bot`. Called from a user's own script, `python -m bot`."""
    script = Path(sys.argv[0] if sys.argv else "")
    if script.stem in (NAME, PACKAGE_NAME):
        return _as_typed(script)
    if script.stem == "calibrate":
        return _as_typed(script.with_stem(NAME))
    if script.parts[-2:] == ("bot", "__main__.py"):
        python = Path(sys.orig_argv[0])  # a launcher, as on macOS, puts the path of another program here
        return f"{_as_typed(Path(sys.executable) if python.is_absolute() else python)} -m bot"
    return "python -m bot"


def command(words: str) -> str:
    """One of our commands, quoted for a message: `command("calibrate --reset")`."""
    return f"`{program()} {words}`"


def _as_typed(path: Path) -> str:
    """The shell turns a bare name into a whole path. A relative path is the user's own."""
    return (path.name if path.is_absolute() else str(path)).removesuffix(".exe")
