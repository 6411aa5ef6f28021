"""Imports the libraries that reach for the desktop as they load, and turns their failures into messages."""

import importlib
from collections.abc import Mapping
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


def declared(library: Any, signatures: Mapping[str, tuple[Any, ...]]) -> Any:
    """Tell ctypes each function's result, and then its arguments. Otherwise it would cut pointers to 32 bits."""
    for name, (result, *arguments) in signatures.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library
