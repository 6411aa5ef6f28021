"""Checks a person's flags against the numbers."""

from bot.board import FLAG, MINE, Cell, Position
from bot.solver import Contradiction, Proofs, prove
from bot.solver.wording import Namer, counted, listing, name_numbers, row_and_column


def wrong_flags(position: Position, proofs: Proofs) -> tuple[Cell, ...]:
    return tuple(sorted(cell for cell in proofs.safe if position.marks[cell] == FLAG))


def flag_warnings(position: Position, name: Namer | None = None, proofs: Proofs | None = None) -> tuple[str, ...]:
    """What is certainly wrong with the flags. One that is merely unproved passes."""
    flags = [cell for cell, mark in enumerate(position.marks) if mark == FLAG]
    if not flags:
        return ()
    name = name or row_and_column(position.board)
    wrong = wrong_flags(position, proofs or prove(position, thorough=True))
    if len(wrong) == 1:
        return (f"The flag at {name(wrong[0])} is wrong: that cell is safe.",)
    if wrong:
        return (f"The flags at {listing(map(name, wrong))} are wrong: those cells are safe.",)
    try:
        prove(position.with_marks(dict.fromkeys(flags, MINE)), thorough=True)
    except Contradiction as clash:
        total = f"the board's total of {counted(position.board.mines, 'mine')}"
        misfit = name_numbers(position, clash.numbers, name) or total
        return (f"At least one flag is wrong: together they do not fit {misfit}.",)
    return ()
