"""Mistake or bad luck? A fatal dig is judged by what could be known before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from bot.advice.flags import Misled, misleading_flags
from bot.advice.guesses import Merit, Rival, is_forced, safest, winning_chance
from bot.advice.proof import Proof, safe_digs, simplest
from bot.board import Cell, Position
from bot.solver import Analysis, Move, best_move

FORGIVEN = 0.05  # a guess is poor if it gives up more than this share of the best one's chances


class Verdict(StrEnum):
    PROVABLE_MINE = "provable mine"
    NEEDLESS_GUESS = "needless guess"
    POOR_GUESS = "poor guess"
    BAD_LUCK = "bad luck"


class Dig(NamedTuple):
    before: Position
    cell: Cell


class Guess(NamedTuple):
    """A guess that was survived."""

    before: Position
    cell: Cell
    risk: float
    exact: bool
    needless: bool  # a safe dig might have spared it


@dataclass(frozen=True)
class Review:
    before: Position | None = None  # the fatal dig; none if the game was won
    fatal: Cell | None = None
    verdict: Verdict | None = None
    risk: float | None = None  # of the fatal dig
    exact: bool = True  # if not, the risks are estimates
    missed: Proof | None = None  # that the cell was a mine, or that another was safe
    rival: Rival | None = None  # a clearly better guess
    forced: bool = False  # a cell was safe, but no safe dig could ever have spared this risk
    misled: Misled | None = None
    suspects: tuple[tuple[Cell, Verdict | None], ...] = ()  # if the fatal dig is unknown, the mines that it may be
    lucky: tuple[Guess, ...] = ()

    @property
    def better(self) -> Cell | None:
        """What to dig instead."""
        if self.missed and self.missed.is_safe:
            return self.missed.cell
        return self.rival.cell if self.rival else None

    @property
    def wrong_flags(self) -> tuple[Cell, ...]:
        """The flags that led to the fatal dig, and were certainly wrong."""
        return self.misled.flags if self.misled and self.misled.certain else ()


class Judge:
    """Judges the digs that could have been made in one position."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.safe = safe_digs(analysis)

    def verdict(self, cell: Cell) -> Verdict:
        """Judge a dig on a cell that is not proved safe, as if it had turned out to be a mine."""
        if cell in self.analysis.proofs.mines:
            return Verdict.PROVABLE_MINE
        if self.safe:
            return Verdict.NEEDLESS_GUESS if self.is_needless(cell) else Verdict.BAD_LUCK
        return Verdict.POOR_GUESS if self._better_guess(cell) else Verdict.BAD_LUCK

    def is_needless(self, cell: Cell) -> bool:
        """Whether a safe dig was left, and what followed from it might have spared this risk."""
        return bool(self.safe) and not is_forced(self.analysis, cell)

    def review(self, cell: Cell) -> Review:
        analysis, verdict = self.analysis, self.verdict(cell)
        provable = {Verdict.PROVABLE_MINE: [cell], Verdict.NEEDLESS_GUESS: self.safe}.get(verdict)
        return Review(
            analysis.position,
            cell,
            verdict,
            analysis.chances[cell],
            analysis.counted,
            missed=self.proof(provable, [cell]) if provable else None,
            rival=self._better_guess(cell) if verdict is Verdict.POOR_GUESS else None,
            forced=verdict is Verdict.BAD_LUCK and bool(self.safe),
            misled=misleading_flags(analysis.position, cell),
        )

    def proof(self, cells: list[Cell], near: Sequence[Cell]) -> Proof:
        """The proof of whichever of these cells is the easiest to prove."""
        return simplest(self.analysis.position, self.analysis.proofs, cells, near)

    @cached_property
    def _best(self) -> tuple[Move, float | None]:
        move = best_move(self.analysis) or safest(self.analysis)
        return move, winning_chance(self.analysis, move.cell)

    def _better_guess(self, cell: Cell) -> Rival | None:
        """A guess that is clearly better, if there is one. Nobody is blamed for taking about the lowest risk."""
        analysis = self.analysis
        risk, lowest = analysis.chances[cell], safest(analysis)
        if not _clearly_less(1 - risk, 1 - lowest.risk):
            return None
        best, most = self._best
        if most is not None and (wins := winning_chance(analysis, cell)) is not None:
            return Rival(*best, Merit.WINS, wins, most) if _clearly_less(wins, most) else None
        # A risk that had to be run elsewhere is no yardstick for this one.
        better = lowest if is_forced(analysis, best.cell) else best
        if cell == best.cell or is_forced(analysis, cell) or not _clearly_less(1 - risk, 1 - better.risk):
            return None
        return Rival(*better, Merit.SAFETY)


def _clearly_less(chance: float, best: float) -> bool:
    return chance < best * (1 - FORGIVEN)
