"""Restore tokens, each of which lets one later run share the same monitor without the dialog."""

import json
import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from bot.formats.settings import APPLICATION

VERSION = 1
_USER_ALONE = 0o600


def take(kind: str) -> str | None:
    """The portal honours a token once, so it is removed. Without a sound one, the desktop just asks again."""
    path, token = _path(kind), None
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        stored = json.loads(path.read_bytes())
        if stored["version"] == VERSION and stored["token"].isprintable():  # its form is the portal's own affair
            token = stored["token"]
    with suppress(OSError):
        path.unlink()
    return token


def keep(kind: str, token: str) -> Path | None:
    """Return where it is kept, unless it cannot be."""
    path = _path(kind)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, _USER_ALONE), "w", encoding="utf-8") as file:
            json.dump({"version": VERSION, "token": token}, file)
        return path
    return None


def _path(kind: str) -> Path:
    return platformdirs.user_state_path(APPLICATION, appauthor=False) / f"{kind}.json"
