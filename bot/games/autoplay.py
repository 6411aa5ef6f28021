"""Plays a deal out with the solver alone, which sees only what a player would."""

from bot.board import MINE, Cell, Position
from bot.games.rules import Game
from bot.solver import PATIENT, Level, Move, guess, prove


class Autoplayer:
    """Takes over a game that has had its first dig, and has no flags."""

    def __init__(self, game: Game, level: Level = Level.FULL, budget: int = PATIENT) -> None:
        self._game = game
        self._level = level
        self._budget = budget
        self._mines: dict[Cell, str] = {}

    def dig_proved(self) -> dict[Cell, Level]:
        """Dig until the game is won or no cell is certain. Returns the digs in order, each with the phase behind it."""
        dug: dict[Cell, Level] = {}
        while not self._game.state.ended:
            proofs = prove(self._known(), self._level, budget=self._budget)
            self._mines |= dict.fromkeys(proofs.mines, MINE)
            if not proofs.safe:
                break
            dug |= {cell: proofs.phases[cell] for cell in sorted(proofs.safe) if self._game.dig(cell)}
        return dug

    def dig_guess(self) -> Move:
        move = guess(self._known(), self._level)
        self._game.dig(move.cell)
        return move

    def _known(self) -> Position:
        return self._game.position().with_marks(self._mines)
