"""One move and the reason for it, or the answer to a question about one cell."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.advice.flags import FlagFault, check_flags
from bot.advice.guesses import Rival, passed_over
from bot.advice.proof import Proof, safe_digs, simplest
from bot.board import COVERED, FLAG, Cell, Position, difficulty_of
from bot.solver import Analysis, Level, analyse, best_move


@dataclass(frozen=True)
class Hint:
    position: Position
    cell: Cell
    risk: float = 0.0  # the chance of a mine there
    proof: Proof | None = None  # none for a guess or a first dig
    exact: bool = True  # if not, the risk is an estimate
    rival: Rival | None = None  # a safer cell than this guess
    flags: FlagFault | None = None

    @property
    def pattern(self) -> str | None:
        return self.proof.pattern if self.proof else None

    @property
    def is_guess(self) -> bool:
        return self.risk > 0

    @property
    def is_first(self) -> bool:
        """Whether it is safe only because the first dig always is."""
        return not (self.proof or self.is_guess)


@dataclass(frozen=True)
class Answer:
    """What can be known of one covered cell."""

    position: Position
    cell: Cell
    risk: float
    proof: Proof | None  # none if the numbers do not settle it, or no cell is open yet
    exact: bool
    must_guess: bool  # no cell on the board is safe


def hint(
    position: Position,
    *,
    analysis: Analysis | None = None,
    near: Sequence[Cell] = (),
    level: Level = Level.FULL,
    google: bool = False,
) -> Hint | None:
    """The safe cell that is easiest to prove, or else the best guess. None if only mines are left.

    `near` are the cells where the player is working: a move close to them is preferred, even if it is a little harder.
    Below `Level.FULL` a guess is the safest cell, with no look ahead. `google` says that a board of any size is
    Google's, where the first dig is safe.
    """
    board = position.board
    if (google or difficulty_of(board)) and is_untouched(position):
        return Hint(position, board.cell(board.rows // 2, board.columns // 2))
    analysis = analysis or analyse(position)
    flags = check_flags(analysis)
    # An unread cell may be open already, so it is advised only when nothing else is safe.
    if safe := safe_digs(analysis) or analysis.proofs.safe:
        proof = simplest(position, analysis.proofs, safe, near)
        return Hint(position, proof.cell, proof=proof, flags=flags)
    if guess := best_move(analysis, level):
        return Hint(position, *guess, exact=analysis.counted, rival=passed_over(analysis, guess), flags=flags)
    return None


def ask(analysis: Analysis, cell: Cell) -> Answer:
    """Whether this covered cell of one of Google's games can be known, and why."""
    position, proofs = analysis.position, analysis.proofs
    proof = simplest(position, proofs, [cell]) if cell in proofs.safe | proofs.mines else None
    risk = 0.0 if is_untouched(position) else analysis.chances[cell]
    return Answer(position, cell, risk, proof, analysis.counted, must_guess=not (proofs.safe or is_untouched(position)))


def is_untouched(position: Position) -> bool:
    return set(position.marks) <= {COVERED, FLAG}
