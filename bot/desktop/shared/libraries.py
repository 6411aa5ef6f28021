"""Imports the libraries that reach for the desktop as they load, and turns their failures into messages."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bot.errors import BotError
from bot.invocation import how_to_add, how_to_repair

_PACKAGES = {
    "Quartz": "pyobjc-framework-Quartz",
    "AppKit": "pyobjc-framework-Cocoa",
    "Foundation": "pyobjc-framework-Cocoa",
}


def load(library: str, remark: str = "", repair: str | None = None) -> Any:
    """The remark follows the advice to install it. `repair` names the package to blame if it is there, but fails."""
    package = _PACKAGES.get(library, library)
    try:
        return importlib.import_module(library)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name == library:
            raise BotError(f"{library} is not installed. {how_to_add(package)} {remark}".strip()) from error
        cause = str(error).partition("\n")[0]
        raise BotError(f"{library} cannot load ({cause}). {how_to_repair(repair or package)}") from error


@contextmanager
def hidden(module: str) -> Iterator[None]:
    """For that long, importing it fails, unless the program that we are part of has already imported it."""
    if module in sys.modules:
        yield
        return
    sys.modules[module] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules[module]
