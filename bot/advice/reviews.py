"""Reviews a game from its digs, or as far as can be from what a loss leaves on the board."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.advice.guesses import risk_in_words
from bot.advice.proof import safe_digs
from bot.advice.verdicts import Judge, Review, Verdict
from bot.board import COVERED, FLAG, MINE, UNREAD, Cell, Position
from bot.solver import Move, analyse, prove
from bot.solver.part import Part
from bot.solver.wording import Namer, counted, listing, row_and_column

_MOST_SUSPECTS_NAMED = 4
_CALLED = {verdict: verdict.value if verdict is Verdict.BAD_LUCK else f"a {verdict}" for verdict in Verdict}


class Dig(NamedTuple):
    before: Position
    cell: Cell


def review(digs: Sequence[Dig], lost: bool = True, name: Namer | None = None) -> Review:
    """Review a game's digs, in order. If it was lost, the last of them is the fatal one."""
    if not digs:
        return Review()
    name = name or row_and_column(digs[0].before.board)
    guesses = [guess for dig in (digs[:-1] if lost else digs) if (guess := _survived(dig, name))]
    notes: tuple[str, ...] = () if lost else ("No dig was a guess.",)
    if guesses:
        many = "1 lucky guess" if len(guesses) == 1 else f"{len(guesses)} lucky guesses"
        notes = (f"{many} on the way:", *(f"  {words}" for _, words in guesses))
    ending = Judge(digs[-1].before, name).review(digs[-1].cell) if lost else Review()
    return replace(ending, lucky=tuple(move for move, _ in guesses), notes=notes)


def review_board(position: Position, fatal: Cell | None = None, name: Namer | None = None) -> Review:
    """Review a lost game from its board, which shows at least one mine. Without `fatal`, any of them may be it."""
    name = name or row_and_column(position.board)
    shown = [cell for cell, mark in enumerate(position.marks) if mark == MINE] if fatal is None else [fatal]
    prove(position.with_marks(dict.fromkeys(shown, MINE)), thorough=True)  # refuses a misread board
    before = Position(position.board, position.marks.replace(MINE, COVERED)).with_marks(dict.fromkeys(shown, COVERED))
    judge = Judge(before, name)
    unread = [cell for cell, mark in enumerate(before.marks) if mark == UNREAD]
    result = _review_suspects(judge, shown, name) if fatal is None else judge.review(fatal)
    if result.verdict is Verdict.PROVABLE_MINE or not (unread or isinstance(position.board, Part)):
        return result
    # What the picture hides, the player saw. It can only have proved more.
    hidden = f"{counted(len(unread), 'cell')} cannot be read" if unread else "Not all of the board is known"
    if judge.safe:
        return replace(result, notes=(f"{hidden}, so what is called a guess may even have been a provable mine.",))
    if isinstance(position.board, Part) or judge.analysis.proofs.safe:
        headline = f"{hidden}, so it cannot be told whether this was a mistake or bad luck."
        return Review(headline, ("What can be read proves no covered cell safe.",), fatal)
    return replace(result, notes=(f"{hidden}. If there are numbers among them, the verdict may be too kind.",))


def _review_suspects(judge: Judge, mines: list[Cell], name: Namer) -> Review:
    suspects = tuple((cell, judge.verdict(cell)) for cell in mines)
    groups = {verdict: cells for verdict in Verdict if (cells := [cell for cell, its in suspects if its is verdict])}
    headline = f"It cannot be told which mine was dug first: {len(mines)} {'is' if len(mines) == 1 else 'are'} shown."
    reasons = [f"If it was {_any_of(cells, name)}, that was {_CALLED[verdict]}." for verdict, cells in groups.items()]
    verdict = next(iter(groups)) if len(groups) == 1 else None
    if verdict:
        reasons = [f"Whichever it was, that was {_CALLED[verdict]}."]
    if not judge.safe:
        return Review(headline, tuple(reasons), verdict=verdict, suspects=suspects)
    better, steps, proof = judge.proof(judge.safe)
    reasons += [f"There was no need to guess: {name(better)} was certainly safe.", *proof]
    return Review(headline, tuple(reasons), verdict=verdict, missed=steps, better=better, suspects=suspects)


def _any_of(cells: list[Cell], name: Namer) -> str:
    return listing(map(name, cells), "or", _MOST_SUSPECTS_NAMED)


def _survived(dig: Dig, name: Namer) -> tuple[Move, str] | None:
    """The dig as a guess, unless it was the first or provably safe."""
    position, cell = dig
    if set(position.marks) <= {COVERED, FLAG} or cell in prove(position).safe:
        return None
    analysis = analyse(position)
    if not (risk := analysis.chances.get(cell)):
        return None
    safe = len(safe_digs(analysis))
    need = (
        f"while {counted(safe, 'cell')} {'was' if safe == 1 else 'were'} safe" if safe else "with no safe cell to dig"
    )
    return Move(cell, risk), f"{name(cell)}, at a risk of {risk_in_words(analysis, risk)}, {need}"
