"""One move, and the reason for it."""

from dataclasses import dataclass

from bot.advice.flags import flag_warnings, wrong_flags
from bot.advice.guesses import passed_over, risk_in_words
from bot.advice.proof import Proof, safe_digs, simplest
from bot.board import COVERED, DIFFICULTIES, FLAG, UNREAD, Cell, Position
from bot.solver import Analysis, Level, Move, Reason, analyse, best_move
from bot.solver.part import Part
from bot.wording import Namer, counted, percent, row_and_column


@dataclass(frozen=True)
class Hint:
    cell: Cell
    risk: float  # the chance of a mine there
    headline: str
    reasons: tuple[str, ...]
    proof: Proof | None = None  # none for a guess or a first dig
    wrong_flags: tuple[Cell, ...] = ()
    warnings: tuple[str, ...] = ()  # about the flags

    @property
    def steps(self) -> tuple[Reason, ...]:
        return self.proof.steps if self.proof else ()

    @property
    def pattern(self) -> str | None:
        return self.proof.pattern if self.proof else None

    @property
    def numbers(self) -> tuple[Cell, ...]:
        return self.proof.numbers if self.proof else ()

    @property
    def mines(self) -> tuple[Cell, ...]:
        return self.proof.mines if self.proof else ()

    @property
    def lines(self) -> list[str]:
        """All of it as it is printed, the move first."""
        return [self.headline, *(f"  {reason}" for reason in self.reasons), *self.warnings]


def hint(
    position: Position,
    name: Namer | None = None,
    *,
    analysis: Analysis | None = None,
    level: Level = Level.FULL,
    near: Cell | None = None,
    google: bool = False,
) -> Hint | None:
    """The safe cell with the simplest proof, or else the best guess. None if only mines are left.

    Among equally simple cells it takes the closest to `near`. Below `Level.FULL` a guess is the safest cell, with no
    look ahead. `google` says that a board of any size is Google's, where the first dig is safe.
    """
    board = position.board
    name = name or row_and_column(board)
    google = google or any(board == difficulty.board for difficulty in DIFFICULTIES.values())
    if google and set(position.marks) <= {COVERED, FLAG}:
        centre = board.cell(board.rows // 2, board.columns // 2)
        reason = "In Google's game the first dig is never a mine, and the middle opens the most."
        return first_dig(position, centre, reason, name)
    analysis = analysis or analyse(position)
    proofs = analysis.proofs
    proof = None

    # An unread cell may be open already, so it is advised only when nothing else is safe.
    if safe := safe_digs(analysis) or proofs.safe:
        proof = simplest(position, proofs, safe, name, near)
        move, reasons = Move(proof.cell, 0.0), list(proof.reasons)
    elif guess := best_move(analysis, level):
        move, reasons = guess, _guess_reasons(analysis, guess, name)
    else:
        return None
    if position.marks[move.cell] == UNREAD:
        reasons.append("That cell could not be read. If it is open already, its number is needed for a better hint.")
    flags = wrong_flags(position, proofs), flag_warnings(position, name, proofs)
    exact = analysis.exact and not isinstance(board, Part)
    return Hint(move.cell, move.risk, headline(position, move, name, exact), tuple(reasons), proof, *flags)


def first_dig(position: Position, cell: Cell, reason: str, name: Namer) -> Hint:
    return Hint(cell, 0.0, headline(position, Move(cell, 0.0), name), (reason,))


def headline(position: Position, move: Move, name: Namer, exact: bool = True) -> str:
    risk = f"It is a guess: the risk of a mine is {'' if exact else 'about '}{percent(move.risk)}."
    flag = " Take its flag off first." if position.marks[move.cell] == FLAG else ""
    return f"Dig {name(move.cell)}. {risk if move.risk else 'It is safe.'}{flag}"


def _guess_reasons(analysis: Analysis, move: Move, name: Namer) -> list[str]:
    risk = risk_in_words(analysis, move.risk)
    if not analysis.exact:
        return [f"No safe cell was found, and the board is too tangled to count: {risk} is an estimate."]
    reasons = [f"No cell can be proved safe. This one is a mine in {risk} of the layouts that fit the numbers."]
    reasons.append(passed_over(analysis, move, name) or "No other cell is noticeably safer.")
    if unread := analysis.position.marks.count(UNREAD):
        reasons.append(f"{counted(unread, 'cell')} could not be read, and might settle it.")
    return reasons
