"""Restore tokens, each of which lets one later run share the same monitor without the dialog."""

import json
from contextlib import suppress
from pathlib import Path

import platformdirs

from bot.errors import BotError
from bot.formats.files import Kind, saving
from bot.invocation import PACKAGE_NAME

VERSION = 1
_TOKEN = Kind("token", is_ours=lambda _: True)  # the folder and the name are our own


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
    with suppress(OSError, BotError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with saving(path, _TOKEN, private=True) as draft:
            draft.path.write_text(json.dumps({"version": VERSION, "token": token}), encoding="utf-8")
        return path
    return None


def _path(kind: str) -> Path:
    return platformdirs.user_state_path(PACKAGE_NAME, appauthor=False) / f"{kind}.json"
