from bot.api.playing import Result, play
from bot.api.reading import read
from bot.api.solving import Advice, solve
from bot.board import State
from bot.errors import BotError
from bot.player.stops import StoppedError
from bot.snapshot import Snapshot
from bot.solver import Contradiction

__all__ = [
    "Advice",
    "BotError",
    "Contradiction",
    "Result",
    "Snapshot",
    "State",
    "StoppedError",
    "play",
    "read",
    "solve",
]
