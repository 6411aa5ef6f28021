"""The one writer of every file that we save.

Its rule: a file is replaced only if it is empty, or is an earlier output of ours of the same kind. Call `check_output`
before the work, so that a bad name is refused while nothing can be lost, and write the file with `saving`.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from bot.errors import BotError

_STAMP_REACH = 4096  # bytes from either end of a file; WebP keeps its metadata last
_OWNER_ONLY, _EVERYONE = 0o600, 0o666  # permissions, before the user's umask


@dataclass(frozen=True)
class Kind:
    name: str
    is_ours: Callable[[Path], bool]


@dataclass
class Draft:
    path: Path  # write the file here; it has the suffix that was asked for
    saved_as: Path  # where the file is once it has been saved


def stamp(name: str) -> str:
    """The words that a writer puts in a comment near the start of its file, where the format alone would not tell."""
    return f"A {name} made by google-minesweeper-bot"


def stamped(name: str, *signatures: bytes) -> Kind:
    """The kind of file that begins with one of these signatures, and holds `stamp(name)`."""

    def is_ours(path: Path) -> bool:
        with path.open("rb") as file:
            ends = file.read(_STAMP_REACH)
            file.seek(max(path.stat().st_size - _STAMP_REACH, 0))
            ends += file.read()
        return ends.startswith(signatures) and stamp(name).encode() in ends

    return Kind(name, is_ours)


GIF = stamped("GIF", b"GIF8")
PICTURE = stamped("picture", b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"BM")


def check_output(path: Path, kind: Kind) -> None:
    """Refuse a place where the file could not go, or where it would destroy something."""
    with _explaining_failure(path):
        if path.is_dir():
            raise BotError(f"cannot write {path}: it is a folder. Name a file.")
        folder = path.resolve().parent
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise BotError(f"cannot write {path}: its folder is missing or read-only. Choose another place.")
        if path.exists() and not _may_replace(path, kind):
            raise BotError(
                f"{path} is already there, and saving would overwrite it. "
                f"The bot replaces only a {kind.name} that it made itself. Name another file."
            )


@contextmanager
def saving(path: Path, kind: Kind, say: Callable[[str], None] | None = None, private: bool = False) -> Iterator[Draft]:
    """Yield a hidden draft, which takes its name in one step once it is whole, so a crash leaves no damaged file.

    If the name has been taken meanwhile, the draft goes beside it. Only its owner can read a `private` file.
    """
    with _explaining_failure(path):
        target = path.resolve()
        draft = Draft(target.parent / f".draft-{os.urandom(6).hex()}{path.suffix}", path)
        try:
            draft.path.touch(_OWNER_ONLY if private else _EVERYONE, exist_ok=False)
            yield draft
            with draft.path.open("rb+") as file:
                os.fsync(file)  # or a power cut could leave the name on an empty file
            if _may_replace(target, kind):
                draft.path.replace(target)
            elif not _take_name(draft.path, target):
                others = (_with_number(path, number) for number in count(2))
                draft.saved_as = next(other for other in others if _take_name(draft.path, other))
        finally:
            with suppress(OSError):
                draft.path.unlink()
    if draft.saved_as != path:
        say = say or partial(print, file=sys.stderr)
        say(f"Another file has taken the name {path}, so the {kind.name} is saved beside it, as {draft.saved_as}.")


def numbered(path: Path, number: int, count: int) -> Path:
    """The name of one of so many files."""
    return path.with_stem(f"{path.stem}-{number}") if count > 1 else path


def _with_number(path: Path, number: int) -> Path:
    """Unlike `numbered`, this is no name that a later game of the same run could want."""
    return path.with_stem(f"{path.stem}_{number}")


def _take_name(draft: Path, name: Path) -> bool:
    """Give the draft this name if it is free. A link does that in one step, so that nobody can come between."""
    try:
        name.hardlink_to(draft)
    except OSError:
        if os.path.lexists(name):
            return False
        draft.rename(name)  # some disks, such as a FAT memory stick, have no links
    return True


def _may_replace(path: Path, kind: Kind) -> bool:
    with suppress(OSError):  # what cannot be read is not known to be ours
        return path.is_file() and (not path.stat().st_size or kind.is_ours(path))
    return False


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BotError(f"cannot write {path}: {error.strerror or error}. Choose another place.") from error
