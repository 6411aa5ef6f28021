"""Checks a person's flags against the numbers."""

from bot.board import FLAG, MINE, Cell, Position
from bot.solver import Contradiction, Proofs, prove
from bot.wording import Namer, counted, listing, name_numbers, row_and_column


def wrong_flags(position: Position, proofs: Proofs) -> tuple[Cell, ...]:
    return tuple(sorted(cell for cell in proofs.safe if position.marks[cell] == FLAG))


def numbers_that_look_finished(position: Position, mine: Cell) -> list[Cell]:
    """Those beside an unflagged mine that have as many flags as they show, so that a chord on one digs the mine."""
    around, marks = position.board.neighbours, position.marks

    def flags_round(cell: Cell) -> int:
        return sum(marks[other : other + 1] == FLAG for other in around[cell])

    inside = (cell for cell in around[mine] if cell < len(marks) and marks[mine] != FLAG)
    return [cell for cell in inside if marks[cell] == str(flags_round(cell) or "")]


def misleading_flags(position: Position, mine: Cell) -> tuple[Cell, tuple[Cell, ...], bool] | None:
    """Such a number, its flags that may be wrong, and whether they certainly are."""
    if not (numbers := numbers_that_look_finished(position, mine)):
        return None
    proofs = prove(position.with_marks({mine: MINE}), thorough=True)
    flags = [cell for cell in position.board.neighbours[numbers[0]] if position.marks[cell : cell + 1] == FLAG]
    wrong = tuple(cell for cell in flags if cell in proofs.safe)
    return numbers[0], wrong or tuple(cell for cell in flags if cell not in proofs.mines), bool(wrong)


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
