"""Writing a file so that a failure leaves the old one whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.errors import BotError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft path with the same suffix, which takes the place of `path` once it is written."""
    target = path.resolve()
    draft = target.parent / f".{os.getpid()}-{target.name}"
    try:
        yield draft
        draft.replace(target)
    except OSError as error:
        raise BotError(f"cannot write {path}: {error.strerror or error}. Choose another place.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def check_writable(path: Path) -> None:
    """Refuse an output path before the work that would be lost with it."""
    if path.is_dir():
        raise BotError(f"cannot write {path}: it is a folder. Name a file.")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise BotError(f"cannot write {path}: its folder is missing or read-only. Choose another place.")


def numbered(path: Path, number: int, count: int) -> Path:
    """The name of one of so many files."""
    return path.with_stem(f"{path.stem}-{number}") if count > 1 else path
