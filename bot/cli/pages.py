"""Saves the tutor or the progress page where any browser can read it, and opens it."""

import argparse
import webbrowser
from itertools import chain, count
from pathlib import Path

from bot.errors import BotError
from bot.formats.files import Kind, saving

# Ubuntu's browsers are snaps, which can read neither /tmp nor a hidden folder in the home.
_FOLDER = "minesweeper-pages"


def add_output_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, metavar="PAGE.html", help="save the page there, and open no browser")
    parser.epilog = (
        f"The page is saved in the folder {_FOLDER} in your home, and opens in your default browser, or in the one "
        "that BROWSER names. It is one file, and needs no network."
    )


def save_page(html: str, kind: Kind, path: Path, private: bool = False) -> Path:
    with saving(path, kind, private=private) as draft:
        draft.path.write_text(html, encoding="utf-8")
    return draft.saved_as


def open_page(html: str, kind: Kind, stem: str) -> None:
    path = save_page(html, kind, _place_for(kind, stem), private=True)
    print(f"The {kind.name} is at {path}", flush=True)  # first, since some browsers return only when they are closed
    if not webbrowser.open(path.as_uri()):
        print("No browser could be started. Open that file in one, on this computer or any other.")


def _place_for(kind: Kind, stem: str) -> Path:
    """The page's path. It stays the same, so that a tab can be reloaded, unless someone else's file has taken it."""
    folder = Path.home().absolute() / _FOLDER
    paths = (folder / f"{name}.html" for name in chain([stem], (f"{stem}-{number}" for number in count(2))))
    try:
        folder.mkdir(exist_ok=True)
        return next(path for path in paths if not path.exists() or (path.is_file() and kind.is_ours(path)))
    except OSError as error:
        raise BotError(f"cannot use {error.filename}: {error.strerror}. Name another place with --output.") from error
