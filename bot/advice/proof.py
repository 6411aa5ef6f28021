"""The proof of one cell, with only the steps that it rests on."""

from collections.abc import Callable, Iterable, Sequence

from bot.board import UNREAD, Cell, Position
from bot.solver import PATIENT, Analysis, Proofs, Reason, prove
from bot.solver.deduction import simplest_proofs
from bot.solver.explanation import put_in_words
from bot.solver.wording import Namer, counted

MOST_STEPS_BEFORE_A_COUNT = 5


def why(position: Position, cell: Cell, name: Namer | None = None) -> tuple[Reason, ...]:
    """The simplest proof that this covered cell is safe, or a mine. Empty if it is not certain."""
    proofs = prove(position, thorough=True, budget=PATIENT)
    return simplest(position, proofs, [cell], name)[1] if cell in proofs.safe | proofs.mines else ()


def safe_digs(analysis: Analysis) -> list[Cell]:
    """The safe cells but the unread ones, which may be open already."""
    return [cell for cell in analysis.proofs.safe if analysis.position.marks[cell] != UNREAD]


def simplest(
    position: Position,
    proofs: Proofs,
    cells: Iterable[Cell],
    name: Namer | None,
    rank: Callable[[Cell], tuple[int, ...]] = lambda _: (),
) -> tuple[Cell, tuple[Reason, ...]]:
    """Which of these proved cells is the easiest to prove, and how. The lowest `rank` breaks a tie."""
    found = simplest_proofs(position, proofs, sum(1 << cell for cell in cells))
    cell = min(found, key=lambda cell: (len(found[cell]), rank(cell), cell))
    return cell, tuple(put_in_words(position, found[cell], name))


def told(steps: Sequence[Reason]) -> tuple[Reason, ...]:
    """The steps as a person wants them. A count of the mines rests on every mine found, so those come as one step."""
    start = max((index for index, step in enumerate(steps) if not step.numbers), default=0)
    if start <= MOST_STEPS_BEFORE_A_COUNT:
        return tuple(steps)
    earlier = steps[:start]
    safe = tuple(cell for step in earlier for cell in step.safe)
    mines = tuple(cell for step in earlier for cell in step.mines)
    found = counted(len(mines), "mine") + (f" and {counted(len(safe), 'safe cell')}" if safe else "")
    text = f"Count the mines: the numbers round the board already show the places of {found}."
    return Reason(max(step.phase for step in earlier), safe, mines, (), text), *steps[start:]
