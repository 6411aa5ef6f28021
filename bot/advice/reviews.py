"""Mistake or bad luck? Each dig is judged by what could be known before it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.advice.guesses import contrast, safest, unavoidable, winning_chance
from bot.advice.proof import simplest, told
from bot.board import COVERED, FLAG, UNREAD, Cell, Position
from bot.solver import Analysis, Move, Reason, analyse, best_move, prove
from bot.solver.wording import Namer, counted, percent, row_and_column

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
    fatal: Cell | None = None
    verdict: Verdict | None = None
    risk: float | None = None  # of the fatal dig
    headline: str = ""
    reasons: tuple[str, ...] = ()
    missed: tuple[Reason, ...] = ()  # the proof that the cell was a mine, or that `better` was safe
    better: Cell | None = None  # what to dig instead
    lucky: tuple[Move, ...] = ()  # the guesses that were survived
    luck: tuple[str, ...] = ()  # the same, in words

    @property
    def lines(self) -> list[str]:
        return [*filter(None, [self.headline]), *(f"  {reason}" for reason in self.reasons), *self.luck]


def review(digs: Sequence[Dig], lost: bool = True, name: Namer | None = None) -> Review:
    """Review a game's digs, in order. If it was lost, the last of them is the fatal one."""
    if not digs:
        return Review()
    name = name or row_and_column(digs[0].before.board)
    guesses = [guess for dig in (digs[:-1] if lost else digs) if (guess := _survived(dig, name))]
    lucky = tuple(move for move, _ in guesses)
    luck: tuple[str, ...] = () if lost else ("No dig was a guess.",)
    if guesses:
        many = "1 lucky guess" if len(guesses) == 1 else f"{len(guesses)} lucky guesses"
        luck = (f"{many} on the way:", *(f"  {words}" for _, words in guesses))
    ending = judge(analyse(digs[-1].before), digs[-1].cell, name) if lost else Review()
    return replace(ending, lucky=lucky, luck=luck)


def judge(analysis: Analysis, cell: Cell, name: Namer) -> Review:
    """The verdict on digging this mine."""
    position, proofs, risk = analysis.position, analysis.proofs, analysis.chances[cell]
    if cell in proofs.mines:
        _, steps = simplest(position, proofs, [cell], name)
        headline = f"A provable mine: the numbers showed that {name(cell)} was a mine."
        return Review(cell, Verdict.PROVABLE_MINE, risk, headline, tuple(step.text for step in told(steps)), steps)
    took = f"{name(cell)} had a risk of {'' if analysis.exact else 'about '}{percent(risk)}"
    if safe := _safe_digs(analysis):
        better, steps = simplest(position, proofs, safe, name)
        headline = f"A needless guess: {took}, while {name(better)} was certainly safe."
        reasons = tuple(step.text for step in told(steps))
        return Review(cell, Verdict.NEEDLESS_GUESS, risk, headline, reasons, steps, better)
    forced = "No cell could be proved safe" if analysis.exact else "No safe cell was found"
    if fault := _fault(analysis, cell, name):
        better, words = fault
        return Review(
            cell, Verdict.POOR_GUESS, risk, f"A poor guess: {took}.", (f"{forced}, but {words}.",), (), better
        )
    return Review(cell, Verdict.BAD_LUCK, risk, f"Bad luck: {took}.", (f"{forced}, and this was a sound guess.",))


def _safe_digs(analysis: Analysis) -> list[Cell]:
    return [cell for cell in analysis.proofs.safe if analysis.position.marks[cell] != UNREAD]


def _fault(analysis: Analysis, cell: Cell, name: Namer) -> tuple[Cell, str] | None:
    """A clearly better guess, and in what way. Nobody is blamed for taking about the lowest risk."""
    risk, rival = analysis.chances[cell], safest(analysis)
    if not _clearly_less(1 - risk, 1 - rival.risk):
        return None
    best = best_move(analysis) or rival
    ours, theirs = winning_chance(analysis, cell), winning_chance(analysis, best.cell)
    if ours is not None and theirs is not None:
        ours_text, theirs_text = contrast(ours, theirs)
        words = f"{name(best.cell)}, with a risk of {percent(best.risk)}, wins {theirs_text} of games with best play"
        return (best.cell, f"{words}, and this one {ours_text}") if _clearly_less(ours, theirs) else None
    if cell == best.cell or unavoidable(analysis, cell):
        return None
    better = best if _clearly_less(1 - risk, 1 - best.risk) else rival
    return better.cell, f"{name(better.cell)} had a risk of only {percent(better.risk)}"


def _clearly_less(chance: float, best: float) -> bool:
    return chance < best * (1 - FORGIVEN)


def _survived(dig: Dig, name: Namer) -> tuple[Move, str] | None:
    """The dig as a guess, unless it was the first or provably safe."""
    position, cell = dig
    if set(position.marks) <= {COVERED, FLAG} or cell in prove(position).safe:
        return None
    analysis = analyse(position)
    if not (risk := analysis.chances.get(cell)):
        return None
    safe = len(_safe_digs(analysis))
    need = (
        f"while {counted(safe, 'cell')} {'was' if safe == 1 else 'were'} safe" if safe else "with no safe cell to dig"
    )
    return Move(cell, risk), f"{name(cell)}, at a risk of {percent(risk)}, {need}"
