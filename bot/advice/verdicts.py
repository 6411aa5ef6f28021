"""Mistake or bad luck? A fatal dig is judged by what could be known before it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from bot.advice.flags import misleading_flags
from bot.advice.guesses import contrast, due, risk_in_words, safest, winning_chance
from bot.advice.proof import Proof, safe_digs, simplest
from bot.board import Cell, Position
from bot.solver import Move, analyse, best_move
from bot.wording import Namer, listing, name_numbers, percent

FORGIVEN = 0.05  # a guess is poor if it gives up more than this share of the best one's chances


class Verdict(StrEnum):
    PROVABLE_MINE = "provable mine"
    NEEDLESS_GUESS = "needless guess"
    POOR_GUESS = "poor guess"
    BAD_LUCK = "bad luck"


class Dig(NamedTuple):
    before: Position
    cell: Cell


@dataclass(frozen=True)
class Review:
    headline: str = ""
    reasons: tuple[str, ...] = ()
    fatal: Cell | None = None
    verdict: Verdict | None = None
    risk: float | None = None  # of the fatal dig
    missed: Proof | None = None  # that the cell was a mine, or that `better` was safe
    better: Cell | None = None  # what to dig instead
    wrong_flags: tuple[Cell, ...] = ()  # those that led to the fatal dig
    suspects: tuple[tuple[Cell, Verdict | None], ...] = ()  # if the fatal dig is unknown, the mines that it may be
    lucky: tuple[Move, ...] = ()  # the guesses that were survived
    needless: tuple[Dig, ...] = ()  # those of them that a safe cell could have spared
    before: Position | None = None  # the fatal dig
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
        position, name = self.analysis.position, self._name
        review = replace(self._review_of_dig(cell), before=position)
        if not (misled := misleading_flags(position, cell)):
            return review
        number, flags, certain = misled
        places = listing(map(name, flags), "and" if certain else "or")
        which = f"flags at {places} were" if certain and len(flags) > 1 else f"flag at {places} was"
        words = f"The {which} wrong, which made {name_numbers(position, [number], name)} look finished."
        words += "" if review.verdict is Verdict.BAD_LUCK else " That was the real mistake."
        return replace(review, reasons=(words, *review.reasons), wrong_flags=flags if certain else ())

    def _review_of_dig(self, cell: Cell) -> Review:
        name, risk = self._name, self.analysis.chances[cell]
        if cell in self.analysis.proofs.mines:
            proof = self.proof([cell])
            headline = f"A mistake: {name(cell)} was a provable mine."
            return Review(headline, proof.reasons, cell, Verdict.PROVABLE_MINE, risk, proof)
        took = f"{name(cell)} had a risk of {risk_in_words(self.analysis, risk)}"
        if self.safe:
            proof = self.proof(self.safe, near=cell)
            headline = f"A needless guess: {took}, while {name(proof.cell)} was certainly safe."
            return Review(headline, proof.reasons, cell, Verdict.NEEDLESS_GUESS, risk, proof, proof.cell)
        forced = "No cell could be proved safe" if self.analysis.exact else "No safe cell was found"
        if fault := self._fault(cell):
            better, words = fault
            reasons = (f"{forced}, but {words}.",)
            return Review(f"A poor guess: {took}.", reasons, cell, Verdict.POOR_GUESS, risk, None, better)
        reasons = (f"{forced}, and this was a sound guess.",)
        return Review(f"Bad luck: {took}.", reasons, cell, Verdict.BAD_LUCK, risk)

    def proof(self, cells: list[Cell], near: Cell | None = None) -> Proof:
        """Of whichever of these cells is the easiest to prove."""
        return simplest(self.analysis.position, self.analysis.proofs, cells, self._name, near)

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
