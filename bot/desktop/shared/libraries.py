"""Imports the libraries that reach for the desktop as they load, and turns their failures into messages."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bot.errors import BotError

_PACKAGES = {
    "Quartz": "pyobjc-framework-Quartz",
    "AppKit": "pyobjc-framework-Cocoa",
    "Foundation": "pyobjc-framework-Cocoa",
}


def load(library: str, if_missing: str | None = None, if_broken: str | None = None) -> Any:
    """The two cures replace the usual advice, which is to install the package."""
    package = _PACKAGES.get(library, library)
    try:
        return importlib.import_module(library)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name == library:
            raise BotError(f"{library} is not installed. {if_missing or f'Run: pip install {package}'}") from error
        cause = str(error).partition("\n")[0]
        cure = if_broken or f"Run: pip install --force-reinstall {package}"
        raise BotError(f"{library} cannot load ({cause}). {cure}") from error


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
