"""Reviews a game from its digs, or as far as can be from what a loss leaves on the board."""

from collections.abc import Sequence
from dataclasses import replace

from bot.advice.guesses import is_forced
from bot.advice.hidden import Hidden
from bot.advice.hints import is_untouched
from bot.advice.verdicts import Dig, Guess, Judge, Review, Verdict
from bot.board import COVERED, MINE, Cell, Position
from bot.solver import analyse, prove
from bot.solver.part import Part


def review(digs: Sequence[Dig], lost: bool = True) -> Review:
    """Review a game's digs, in order. If it was lost, the last of them is the fatal one."""
    ending = Judge(analyse(digs[-1].before)).review(digs[-1].cell) if lost and digs else Review()
    return replace(ending, lucky=tuple(filter(None, map(as_guess, digs[:-1] if lost else digs))))


def as_guess(dig: Dig) -> Guess | None:
    """The risk that a dig ran, or None if it was the first dig or a provably safe one."""
    position, cell = dig
    if is_untouched(position) or cell in prove(position).safe:
        return None
    analysis = analyse(position)
    if not (risk := analysis.chances.get(cell)):
        return None
    return Guess(position, cell, risk, analysis.counted, Judge(analysis).is_needless(cell))


def review_board(position: Position, fatal: Cell | None = None) -> Review:
    """Review a lost game from its board, which shows at least one mine. Without `fatal`, any of them may be it."""
    shown = [cell for cell, mark in enumerate(position.marks) if mark == MINE] if fatal is None else [fatal]
    lost = position.with_marks(dict.fromkeys(shown, MINE))
    before = Position(position.board, lost.marks.replace(MINE, COVERED))
    hidden, judge = Hidden(lost, before), Judge(analyse(before))
    verdicts = {cell: _visible_verdict(judge, hidden, cell) for cell in shown}
    if fatal is not None and verdicts[fatal]:
        return judge.review(fatal)
    kinds = set(verdicts.values())
    return Review(
        before,
        fatal,
        verdict=next(iter(kinds)) if len(kinds) == 1 else None,
        missed=judge.proof(judge.safe, shown) if judge.safe and kinds != {Verdict.BAD_LUCK} else None,
        suspects=tuple(verdicts.items()) if fatal is None else (),
    )


def _visible_verdict(judge: Judge, hidden: Hidden, cell: Cell) -> Verdict | None:
    """The verdict on a mine, or None if it depends on what the picture hides."""
    verdict, analysis = judge.verdict(cell), judge.analysis
    if verdict is Verdict.PROVABLE_MINE:
        return verdict
    # The safe cells may all be unread, or beyond a part's edge. Covered or open, they could have spared the guess.
    unseen = not judge.safe and (isinstance(analysis.position.board, Part) or analysis.proofs.safe)
    spared = unseen and not is_forced(analysis, cell)
    return None if spared or hidden.may_prove(cell) else verdict
