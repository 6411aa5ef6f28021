"""The proof of one cell, as a player would see it, with only the steps that it rests on.

A player starts from the mines that are already found: their own flags, where the numbers prove those right, and the
mines that one number shows by itself. So the search starts there too, and a found mine costs a step only if the proof
uses it and it has no flag.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import dist

from bot.advice.deduction import Kind, Step, simplest_proofs
from bot.advice.lines import with_lines
from bot.advice.reasons import SINGLE_NUMBER, Reason, Reasoner
from bot.board import FLAG, UNREAD, Board, Cell, Cells, Position, each, has, marked, set_of
from bot.solver import PATIENT, Analysis, Proofs, prove
from bot.solver.frontier import span

_BEST_KNOWN = ("1-1", "1-2", "1-2-1", "1-2-2-1")  # a proof is named after the last of these that it uses
_PREFERRED = (SINGLE_NUMBER, "1-1", "1-2-2-1", "1-2-1", "1-2")  # among proofs that take the same effort
_AT_HAND = 2  # cells; a move this close to where the player works needs no search of the board
_EFFORT_A_CELL = 2  # for each cell further; so a pattern at hand is easier than a single number five cells away


@dataclass(frozen=True)
class Proof:
    position: Position
    cell: Cell
    steps: tuple[Reason, ...]  # each may rest on those before it, and the last settles the cell

    @property
    def is_safe(self) -> bool:
        """Whether it proves the cell safe, rather than a mine."""
        return bool(self.steps[-1].safe)

    @property
    def key(self) -> Reason:
        """The step that it is named after: its longest well-known pattern, or else its hardest step."""

        def weight(step: Reason) -> tuple[int, Kind]:
            return _BEST_KNOWN.index(step.pattern) if step.pattern in _BEST_KNOWN else -1, step.kind

        return max(reversed(self.steps), key=weight)

    @property
    def pattern(self) -> str:
        return self.key.pattern

    @property
    def numbers(self) -> tuple[Cell, ...]:
        """The numbers that it rests on."""
        return tuple(dict.fromkeys(number.cell for step in self.steps for number in step.numbers))

    @property
    def cells(self) -> frozenset[Cell]:
        """What a picture of it must show: its cell, its numbers, and every cell that touches those."""
        board = self.position.board
        around = (cell for number in self.numbers for cell in board.neighbours[number] if cell < board.size)
        return frozenset((self.cell, *self.numbers, *around))


def why(position: Position, cell: Cell) -> Proof | None:
    """The simplest proof that this covered cell is safe, or a mine. None if it is not certain."""
    proofs = prove(position, thorough=True, budget=PATIENT)
    return simplest(position, proofs, [cell]) if cell in proofs.safe | proofs.mines else None


def safe_digs(analysis: Analysis) -> list[Cell]:
    """The safe cells, without the unread ones, which may be open already."""
    return [cell for cell in analysis.proofs.safe if analysis.position.marks[cell] != UNREAD]


def simplest(position: Position, proofs: Proofs, cells: Iterable[Cell], near: Sequence[Cell] = ()) -> Proof:
    """The proof of whichever of these proved cells is easiest for a player who is looking at the cells `near`."""
    board = position.board
    detours = {cell: _detour(board, cell, near) for cell in cells}
    teacher = _Teacher(position, proofs, set_of(detours))

    def order(proof: Proof) -> tuple[object, ...]:
        return (
            position.marks[proof.cell] == FLAG,
            _PREFERRED.index(proof.pattern) if proof.pattern in _PREFERRED else len(_PREFERRED),
            len(proof.steps),
            [dist(board.place(proof.cell), board.place(cell)) for cell in near],
            sum(number.shown - number.left for number in proof.key.numbers),
            proof.cell,
        )

    return min(map(teacher.to_its_lesson, teacher.find(detours)), key=order)


def every_proof(analysis: Analysis) -> list[Proof]:
    """A proof of each certain cell, except the mines that already have a flag."""
    position, proofs = analysis.position, analysis.proofs
    return _Teacher(position, proofs, set_of(proofs.safe) | set_of(proofs.mines) & ~marked(position, FLAG)).find()


def _detour(board: Board, cell: Cell, near: Sequence[Cell]) -> int:
    """The effort of finding a cell, in the units of a step's effort."""
    row, column = board.place(cell)
    away = min((max(abs(row - y), abs(column - x)) for y, x in map(board.place, near)), default=0)
    return _EFFORT_A_CELL * max(away - _AT_HAND, 0)


def _touches(step: Reason, cell: Cell) -> int:
    return sum(cell in number.room for number in step.numbers)


class _Teacher:
    def __init__(self, position: Position, proofs: Proofs, goals: Cells) -> None:
        self._position, self._proofs, self._goals = position, proofs, goals
        self._reasoner = Reasoner(position)
        self._flagged = set_of(proofs.mines) & marked(position, FLAG) & ~goals
        self._full = [clue for clue in self._reasoner.start.clues if clue[1] == clue[0].bit_count()]
        self._found = self._flagged | span(self._full)

    def find(self, detours: Mapping[Cell, int] | None = None) -> list[Proof]:
        """A proof of each goal. With `detours`, only of those that tie for the least effort."""
        plain = self._goals & self._found
        found = {cell: self._showing(1 << cell) for cell in each(plain)}
        if (rest := self._goals & ~plain) and not (plain and detours):
            left = self._reasoner.start.given(mines=self._found)
            for cell, steps in simplest_proofs(left, self._proofs, rest, detours).items():
                # To the search, found mines are free. So another finished number may need fewer of them to be shown.
                finished = (source for cells, need, source in left.clues if not need and has(cells, cell))
                ways = [[Step(Kind.SINGLE, 1 << cell, 0, (source,))] for source in finished]
                ways = ways or [with_lines(steps, left, self._position.board)]
                found[cell] = min(map(self._from_the_start, ways), key=len)
        return [Proof(self._position, cell, tuple(map(self._reasoner.reason, found[cell]))) for cell in found]

    def to_its_lesson(self, proof: Proof) -> Proof:
        """If the proof uses a line of numbers, end it at the cell that the line is known for: a 1-2-1's middle."""
        line = proof.key
        cells = [cell for cell in line.shared.difference(line.mines) if has(self._goals, cell)]
        if not (line.is_line and proof.is_safe and cells):
            return proof
        cell = min(cells, key=lambda cell: (self._position.marks[cell] == FLAG, -_touches(line, cell), cell))
        number = max((number for number in line.numbers if cell in number.room), key=lambda number: number.left)
        last = Reason(Kind.SINGLE, (number._replace(left=0, room=number.room - set(line.mines)),), (cell,), ())
        return Proof(self._position, cell, (*proof.steps[: proof.steps.index(line) + 1], last))

    def _from_the_start(self, steps: list[Step]) -> list[Step]:
        """Make the found mines that each step uses its premises, and put first the steps that show those mines."""
        complete, used, known = [], 0, self._found
        for step in steps:
            clues = [self._reasoner.clues[source] for source in step.numbers]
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
