"""Questions on standard output and answers on standard input, at a terminal or through pipes."""

import os
import sys
from collections.abc import Callable
from typing import TypeVar

from rich.console import Console

from bot.board import Cell, Position
from bot.errors import BotError
from bot.games.terminal.field import DOT, render_field

Value = TypeVar("Value")

LONGEST_ANSWER = 80
HELP = """\
Open every cell that is not a mine. A number counts the mines in the cells that touch it.
  B2       open the cell in row B, column 2
  flag B2  put a flag (F) on that cell, or take it off; f B2 works too
  hint     show a safe cell and why it is safe, or else the best guess
  auto     let the solver play to the end
  help     show this list
  quit     leave the game"""


class QuitError(Exception):
    """The player has left, by `quit` or by the end of input."""


class Dialogue:
    def __init__(self) -> None:
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        self._console = Console(color_system="auto" if coloured else None, soft_wrap=True)
        self._dot = DOT if DOT.encode(self._console.encoding, "ignore") else "."

    def ask(self, question: str, read: Callable[[str], Value]) -> Value:
        """Ask until `read` accepts an answer. It refuses one by raising the reason."""
        while True:
            answer = self._answer(question)
            if answer.lower() in ("quit", "exit"):  # not "q", which may be half of a location
                raise QuitError
            if answer.lower() in ("help", "?"):
                print(HELP)
            elif len(answer) > LONGEST_ANSWER:
                print(f"That answer is too long. Use at most {LONGEST_ANSWER} characters.")
            else:
                try:
                    return read(answer)
                except BotError as reason:
                    print(reason)

    def show(self, position: Position, spotlight: Cell | None = None) -> None:
        room = self._console.width if sys.stdout.isatty() else None
        self._console.print(render_field(position, self._dot, spotlight, room))

    def _answer(self, question: str) -> str:
        try:
            line = input(question)
        except EOFError:
            print()
            raise QuitError from None
        if not self.interactive:
            print()  # no Enter was echoed, and the field must start on a line of its own
        return " ".join(line.split())
