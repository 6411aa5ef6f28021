"""The proof of one cell, as a player would see it, with only the steps that it rests on.

A player starts from the mines that are already found: their own flags, where the numbers prove those right, and the
mines that one number shows by itself. So the search starts there too, and a found mine costs a step only if the proof
uses it and it has no flag.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import dist

from bot.advice import patterns
from bot.board import FLAG, UNREAD, Cell, Cells, Position, each, marked, set_of
from bot.solver import PATIENT, Analysis, Level, Proofs, Reason, prove
from bot.solver.deduction import Kind, Step, simplest_proofs
from bot.solver.explanation import Words
from bot.solver.frontier import read_frontier, span
from bot.wording import Namer, row_and_column, spelled

MOST_STEPS_BEFORE_A_COUNT = 5


@dataclass(frozen=True)
class Proof:
    cell: Cell
    steps: tuple[Reason, ...]
    pattern: str
    shared: tuple[Cell, ...]  # the cells that the pattern's numbers have in common

    @property
    def reasons(self) -> tuple[str, ...]:
        return tuple(step.text for step in told(self.steps))

    @property
    def numbers(self) -> tuple[Cell, ...]:
        """The numbers that the reasons rest on."""
        return tuple(dict.fromkeys(number for step in told(self.steps) for number in step.numbers))

    @property
    def mines(self) -> tuple[Cell, ...]:
        """The mines that it finds on its way."""
        return tuple(mine for step in self.steps for mine in step.mines)


def why(position: Position, cell: Cell, name: Namer | None = None) -> Proof | None:
    """The simplest proof that this covered cell is safe, or a mine. None if it is not certain."""
    proofs = prove(position, thorough=True, budget=PATIENT)
    return simplest(position, proofs, [cell], name) if cell in proofs.safe | proofs.mines else None


def safe_digs(analysis: Analysis) -> list[Cell]:
    """The safe cells but the unread ones, which may be open already."""
    return [cell for cell in analysis.proofs.safe if analysis.position.marks[cell] != UNREAD]


def simplest(
    position: Position,
    proofs: Proofs,
    cells: Iterable[Cell],
    name: Namer | None,
    near: Cell | None = None,
) -> Proof:
    """The proof of whichever of these proved cells is the easiest to prove. The closest to `near` wins a tie."""
    teacher = _Teacher(position, proofs, set_of(cells), name)
    found = dict(teacher.find(easiest_only=True))

    def order(cell: Cell) -> tuple[object, ...]:
        # A longer pattern takes one step more to tell, and is worth it.
        longest = max(len(step.numbers) if step.kind is Kind.PAIR else 0 for step in found[cell])
        distance = 0 if near is None else dist(position.board.place(cell), position.board.place(near))
        return position.marks[cell] == FLAG, -longest, len(found[cell]), distance, cell

    cell = min(found, key=order)
    return teacher.tell(cell, found[cell])


def every_proof(position: Position, proofs: Proofs) -> list[Proof]:
    """One for each proved cell, except the mines that have a flag."""
    goals = set_of(proofs.safe) | set_of(proofs.mines) & ~marked(position, FLAG)
    teacher = _Teacher(position, proofs, goals, None)
    return [teacher.tell(cell, steps) for cell, steps in teacher.find(easiest_only=False)]


def told(steps: Sequence[Reason]) -> tuple[Reason, ...]:
    """The steps as a person wants them. A count of the mines rests on every mine found, so those come as one step."""
    start = max((index for index, step in enumerate(steps) if not step.numbers), default=0)
    if start <= MOST_STEPS_BEFORE_A_COUNT:
        return tuple(steps)
    earlier = steps[:start]
    safe = tuple(cell for step in earlier for cell in step.safe)
    mines = tuple(cell for step in earlier for cell in step.mines)
    found = spelled(len(mines), "unflagged mine") + (f" and {spelled(len(safe), 'safe cell')}" if safe else "")
    text = f"Count the mines: the numbers round the board already show the places of {found}."
    return Reason(max(step.phase for step in earlier), safe, mines, (), text), *steps[start:]


class _Teacher:
    def __init__(self, position: Position, proofs: Proofs, goals: Cells, name: Namer | None) -> None:
        self._position, self._proofs, self._goals = position, proofs, goals
        self._name = name or row_and_column(position.board)
        self._words, self._start = Words(position, self._name), read_frontier(position)
        self._clues = {clue[2]: clue for clue in self._start.clues}
        self._flagged = set_of(proofs.mines) & marked(position, FLAG) & ~goals
        self._full = [clue for clue in self._start.clues if clue[1] == clue[0].bit_count()]
        self._found = self._flagged | span(self._full)

    def find(self, easiest_only: bool) -> Iterator[tuple[Cell, list[Step]]]:
        plain = self._goals & self._found
        yield from ((cell, self._showing(1 << cell)) for cell in each(plain))
        if (rest := self._goals & ~plain) and not (plain and easiest_only):
            left = self._start.given(mines=self._found)
            for cell, steps in simplest_proofs(left, self._proofs, rest, easiest_only).items():
                yield cell, self._from_the_start(patterns.with_lines(steps, left, self._position.board))

    def tell(self, cell: Cell, steps: list[Step]) -> Proof:
        key = patterns.key_step(steps, self._start)
        shared = each(patterns.shared_cells(key, self._start))
        return Proof(cell, tuple(map(self._reason, steps)), patterns.name_of(key, self._start), tuple(shared))

    def _reason(self, step: Step) -> Reason:
        if step.kind is not Kind.PAIR:
            return self._words.reason(step)
        if len(step.numbers) == 2:
            reason = self._words.reason(step)
        else:
            text = patterns.line_in_words(step, self._position, self._name)
            reason = Reason(Level.GAUSS, (), tuple(each(step.mines)), step.numbers, text)
        introduction = patterns.introduction(step, self._start, self._position, self._name)
        return reason._replace(text=f"{introduction} {reason.text}")

    def _from_the_start(self, steps: list[Step]) -> list[Step]:
        """With the found mines that each step takes for granted as its premises, and steps that show them."""
        complete, used, known = [], 0, self._found
        for step in steps:
            clues = [self._clues[source] for source in step.numbers]
            if step.kind in (Kind.TALLY, Kind.TOTAL):
                granted = self._found
            elif step.kind is Kind.SINGLE and step.mines:  # it has only just room for its mines, found or not
                granted = 0
            elif step.kind is Kind.PAIR and all(need > (cells & known).bit_count() for cells, need, _ in clues):
                granted = known & span(clues)
            else:
                granted = self._found & span(clues)
            complete.append(step._replace(known_mines=step.known_mines | granted))
            used, known = used | granted, known | step.mines
        return [*self._showing(used & self._found & ~self._flagged), *complete]

    def _showing(self, mines: Cells) -> list[Step]:
        """As few numbers as can be found that show these mines by themselves."""
        steps = []
        while mines:
            cells, _, source = max(self._full, key=lambda clue: (clue[0] & mines).bit_count())
            steps.append(Step(Kind.SINGLE, 0, cells & mines, (source,)))
            mines &= ~cells
        return steps
