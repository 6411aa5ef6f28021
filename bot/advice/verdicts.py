"""Mistake or bad luck? A fatal dig is judged by what could be known before it."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from bot.advice.guesses import contrast, due, risk_in_words, safest, winning_chance
from bot.advice.proof import safe_digs, simplest, told
from bot.board import Cell, Position
from bot.solver import Move, Reason, analyse, best_move
from bot.solver.wording import Namer, percent

FORGIVEN = 0.05  # a guess is poor if it gives up more than this share of the best one's chances


class Verdict(StrEnum):
    PROVABLE_MINE = "provable mine"
    NEEDLESS_GUESS = "needless guess"
    POOR_GUESS = "poor guess"
    BAD_LUCK = "bad luck"


@dataclass(frozen=True)
class Review:
    headline: str = ""
    reasons: tuple[str, ...] = ()
    fatal: Cell | None = None
    verdict: Verdict | None = None
    risk: float | None = None  # of the fatal dig
    missed: tuple[Reason, ...] = ()  # the proof that the cell was a mine, or that `better` was safe
    better: Cell | None = None  # what to dig instead
    suspects: tuple[tuple[Cell, Verdict | None], ...] = ()  # if the fatal dig is unknown, the mines that it may be
    lucky: tuple[Move, ...] = ()  # the guesses that were survived
    notes: tuple[str, ...] = ()

    @property
    def lines(self) -> list[str]:
        return [*filter(None, [self.headline]), *(f"  {reason}" for reason in self.reasons), *self.notes]


class Judge:
    """Judges the digs that could have been made in one position."""

    def __init__(self, position: Position, name: Namer) -> None:
        self.analysis = analyse(position)
        self.safe = safe_digs(self.analysis)
        self._name = name

    def verdict(self, cell: Cell) -> Verdict:
        if cell in self.analysis.proofs.mines:
            return Verdict.PROVABLE_MINE
        if self.safe:
            return Verdict.NEEDLESS_GUESS
        return Verdict.POOR_GUESS if self._fault(cell) else Verdict.BAD_LUCK

    def review(self, cell: Cell) -> Review:
        name, risk = self._name, self.analysis.chances[cell]
        if cell in self.analysis.proofs.mines:
            _, steps, reasons = self.proof([cell])
            headline = f"A provable mine: the numbers showed that {name(cell)} was a mine."
            return Review(headline, reasons, cell, Verdict.PROVABLE_MINE, risk, steps)
        took = f"{name(cell)} had a risk of {risk_in_words(self.analysis, risk)}"
        if self.safe:
            better, steps, reasons = self.proof(self.safe)
            headline = f"A needless guess: {took}, while {name(better)} was certainly safe."
            return Review(headline, reasons, cell, Verdict.NEEDLESS_GUESS, risk, steps, better)
        forced = "No cell could be proved safe" if self.analysis.exact else "No safe cell was found"
        if fault := self._fault(cell):
            better, words = fault
            return Review(
                f"A poor guess: {took}.", (f"{forced}, but {words}.",), cell, Verdict.POOR_GUESS, risk, (), better
            )
        return Review(f"Bad luck: {took}.", (f"{forced}, and this was a sound guess.",), cell, Verdict.BAD_LUCK, risk)

    def proof(self, cells: list[Cell]) -> tuple[Cell, tuple[Reason, ...], tuple[str, ...]]:
        """The easiest of these cells to prove, with the steps and their words."""
        cell, steps = simplest(self.analysis.position, self.analysis.proofs, cells, self._name)
        return cell, steps, tuple(step.text for step in told(steps))

    @cached_property
    def _best(self) -> tuple[Move, float | None]:
        move = best_move(self.analysis) or safest(self.analysis)
        return move, winning_chance(self.analysis, move.cell)

    def _fault(self, cell: Cell) -> tuple[Cell, str] | None:
        """A clearly better guess, and in what way. Nobody is blamed for taking about the lowest risk."""
        analysis, name = self.analysis, self._name
        risk, rival = analysis.chances[cell], safest(analysis)
        if not _clearly_less(1 - risk, 1 - rival.risk):
            return None
        best, most = self._best
        if most is not None and (wins := winning_chance(analysis, cell)) is not None:
            ours, theirs = contrast(wins, most)
            words = f"{name(best.cell)}, with a risk of {percent(best.risk)}, wins {theirs} of games with best play"
            return (best.cell, f"{words}, and this one {ours}") if _clearly_less(wins, most) else None
        # A risk that had to be run elsewhere is no yardstick for this one.
        better = rival if due(analysis, best) else best
        if cell == best.cell or due(analysis, Move(cell, risk)) or not _clearly_less(1 - risk, 1 - better.risk):
            return None
        return better.cell, f"{name(better.cell)} had a risk of only {risk_in_words(analysis, better.risk)}"


def _clearly_less(chance: float, best: float) -> bool:
    return chance < best * (1 - FORGIVEN)
