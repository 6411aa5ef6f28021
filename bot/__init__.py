"""Reads, solves and plays Google Minesweeper. Start with `read`, `solve` and `play`."""

from importlib import import_module

# Every command starts here, so a name is imported only when it is asked for. Type checkers read __init__.pyi.
_HOMES = {
    "read": "bot.api.reading",
    "Snapshot": "bot.snapshot",
    "solve": "bot.api.solving",
    "Advice": "bot.api.solving",
    "play": "bot.api.playing",
    "Result": "bot.api.playing",
    "State": "bot.board",
    "BotError": "bot.errors",
    "Contradiction": "bot.solver",
    "StoppedError": "bot.player.stops",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'bot' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
