"""Reviews a game from its digs, or as far as can be from what a loss leaves on the board."""

from collections.abc import Sequence
from dataclasses import replace

from bot.advice.guesses import risk_in_words
from bot.advice.hidden import Hidden
from bot.advice.proof import safe_digs
from bot.advice.verdicts import Dig, Judge, Review, Verdict
from bot.board import COVERED, FLAG, MINE, UNREAD, Cell, Position
from bot.solver import Move, analyse, prove
from bot.solver.part import Part
from bot.wording import Namer, counted, listing, row_and_column

_MOST_SUSPECTS_NAMED = 4
_CALLED = {
    Verdict.PROVABLE_MINE: "that was a mistake, since it was a provable mine",
    Verdict.NEEDLESS_GUESS: "that was a needless guess",
    Verdict.POOR_GUESS: "that was a poor guess",
    Verdict.BAD_LUCK: "that was bad luck",
    None: "too much is hidden to judge it",
}


def review(digs: Sequence[Dig], lost: bool = True, name: Namer | None = None) -> Review:
    """Review a game's digs, in order. If it was lost, the last of them is the fatal one."""
    if not digs:
        return Review()
    name = name or row_and_column(digs[0].before.board)
    guesses = [guess for dig in (digs[:-1] if lost else digs) if (guess := _survived(dig, name))]
    notes: tuple[str, ...] = () if lost else ("No dig was a guess.",)
    if guesses:
        many = "1 lucky guess" if len(guesses) == 1 else f"{len(guesses)} lucky guesses"
        notes = (f"{many} on the way:", *(f"  {words}" for _, _, words in guesses))
    ending = Judge(digs[-1].before, name).review(digs[-1].cell) if lost else Review()
    needless = tuple(dig for _, dig, _ in guesses if dig)
    return replace(ending, lucky=tuple(move for move, _, _ in guesses), needless=needless, notes=notes)


def review_board(position: Position, fatal: Cell | None = None, name: Namer | None = None) -> Review:
    """Review a lost game from its board, which shows at least one mine. Without `fatal`, any of them may be it."""
    name = name or row_and_column(position.board)
    shown = [cell for cell, mark in enumerate(position.marks) if mark == MINE] if fatal is None else [fatal]
    lost = position.with_marks(dict.fromkeys(shown, MINE))
    before = Position(position.board, lost.marks.replace(MINE, COVERED))
    hidden, judge = Hidden(lost, before), Judge(before, name)
    verdicts = {cell: _visible_verdict(judge, hidden, cell) for cell in shown}
    result = judge.review(fatal) if fatal is not None and verdicts[fatal] else _in_doubt(judge, verdicts, fatal, name)
    unread = before.marks.count(UNREAD)
    if result.verdict is Verdict.PROVABLE_MINE or not unread:
        return result
    return replace(result, notes=(f"{counted(unread, 'cell')} cannot be read. Any numbers there might prove more.",))


def _visible_verdict(judge: Judge, hidden: Hidden, cell: Cell) -> Verdict | None:
    """None if it hangs on what the picture hides."""
    verdict, analysis = judge.verdict(cell), judge.analysis
    if verdict is Verdict.PROVABLE_MINE:
        return verdict
    # With no safe dig, the safe cells are unread ones: covered or open, they could have spared the guess.
    spared = not judge.safe and (isinstance(analysis.position.board, Part) or analysis.proofs.safe)
    return None if spared or hidden.may_prove(cell) else verdict


def _in_doubt(judge: Judge, verdicts: dict[Cell, Verdict | None], fatal: Cell | None, name: Namer) -> Review:
    """What can be said where the fatal dig, or the verdict on it, cannot be told."""
    groups = {kind: cells for kind in _CALLED if (cells := [cell for cell in verdicts if verdicts[cell] is kind])}
    verdict = next(iter(groups)) if len(groups) == 1 else None
    if fatal is None:
        shown = f"{len(verdicts)} {'is' if len(verdicts) == 1 else 'are'} shown"
        reasons = [f"If it was {_any_of(cells, name)}, {_CALLED[kind]}." for kind, cells in groups.items()]
        reasons = [f"Whichever it was, {_CALLED[verdict]}."] if len(groups) == 1 else reasons
        headline = f"It cannot be told which mine was dug first: {shown}."
        result = Review(headline, tuple(reasons), verdict=verdict, suspects=tuple(verdicts.items()))
    else:
        question = "a provable mine or a needless guess" if judge.safe else "a mistake or bad luck"
        result = Review(f"Too much is hidden to tell whether {name(fatal)} was {question}.", fatal=fatal)
    result = replace(result, before=judge.analysis.position)
    if not judge.safe:
        return result
    proof = judge.proof(judge.safe)
    missed = f"There was no need to guess: {name(proof.cell)} was certainly safe."
    return replace(result, reasons=(*result.reasons, missed, *proof.reasons), missed=proof, better=proof.cell)


def _any_of(cells: list[Cell], name: Namer) -> str:
    return listing(map(name, cells), "or", _MOST_SUSPECTS_NAMED)


def _survived(dig: Dig, name: Namer) -> tuple[Move, Dig | None, str] | None:
    """The dig as a guess, itself if it was needless, and its words. None if it was the first or provably safe."""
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
    words = f"{name(cell)}, at a risk of {risk_in_words(analysis, risk)}, {need}"
    return Move(cell, risk), dig if safe else None, words
