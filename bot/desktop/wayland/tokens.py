"""Restore tokens, each of which lets one later run share the same monitor without the dialog."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import platformdirs

from bot.errors import BotError
from bot.formats.files import Kind, saving
from bot.invocation import PACKAGE_NAME

_TOKEN = Kind("token", is_ours=lambda _: True)  # the folder and the name are our own


class _Stored(msgspec.Struct):
    version: Literal[1]
    token: Annotated[str, msgspec.Meta(pattern="^[ -~]+$")]  # beyond being printable, its form is the portal's affair


def take(kind: str) -> str | None:
    """The portal honours a token once, so it is removed. Without a sound one, the desktop just asks again."""
    path, token = _path(kind), None
    with suppress(OSError, ValueError, msgspec.DecodeError):
        token = msgspec.json.decode(path.read_bytes(), type=_Stored).token
    with suppress(OSError):
        path.unlink()
    return token


def keep(kind: str, token: str) -> Path | None:
    """Return where it is kept, unless it cannot be."""
    path = _path(kind)
    with suppress(OSError, BotError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with saving(path, _TOKEN, private=True) as draft:
            draft.path.write_bytes(msgspec.json.encode(_Stored(1, token)))
        return path
    return None


def _path(kind: str) -> Path:
    return platformdirs.user_state_path(PACKAGE_NAME, appauthor=False) / f"{kind}.json"
