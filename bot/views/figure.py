"""Lays a proof out as marks, and names cells by them.

Google's board has no labels, so "row 17 column 16" means counting. Beside the board, the move is "the circled cell",
and a number is "the boxed 2" or "the left 1". Only the last few steps are told. What the others settle is just marked.
"""

from collections.abc import Collection, Iterable, Sequence

from bot.advice import SINGLE_NUMBER, Proof, Reason
from bot.advice.deduction import Kind
from bot.board import FLAG, Cell, Position
from bot.views.reasons import Naming, in_words
from bot.views.shapes import Mark, Shape
from bot.views.words import title_of

_MOST_STEPS = 3
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # an I or an O would look like a digit
_SIDES = (("upper", "lower"), ("left", "right"))  # of two numbers, along each axis
_ENDS = (("top", "bottom"), ("leftmost", "rightmost"))  # of more
_NAMES = {  # for the only mark of its shape, and for all of several
    Shape.BIG_RING: ("the circled cell", None),
    Shape.BROKEN_RING: ("the circled cell", None),
    Shape.STAR: ("the starred cell", None),
    Shape.LABEL: ("the labelled cell", None),
    Shape.WARNING: ("the marked flag's cell", "the marked flags' cells"),
    Shape.CROSS: ("the cross", "the crosses"),
    Shape.SMALL_RING: ("the small ring", "the small rings"),
}


class Figure(Naming):
    """The marks of one diagram. A cell keeps the first mark that it gets, and the `chief` marks come first."""

    brief = True

    def __init__(self, position: Position, chief: Iterable[Mark], proof: Proof | None) -> None:
        super().__init__(position)
        self._proof = proof
        self._told = _last_steps(proof.steps) if proof else ()
        self._marks: dict[Cell, Mark] = {}
        self._striped: Reason | None = None
        self._add(chief)
        for number in (number for step in self._told for number in step.numbers):
            self._add([Mark(number.cell, Shape.SQUARE, "" if number.left == number.shown else str(number.left))])
        # A count rests on every mine on the board, and marking them all would bury its own cell.
        for step in proof.steps if proof and not self._told[-1].counts_mines else ():
            self._add(Mark(cell, Shape.CROSS) for cell in step.mines if self._is_free(cell))
            self._add(Mark(cell, Shape.SMALL_RING) for cell in step.safe if self._is_free(cell))
        pairs = [step for step in self._told if step.kind is Kind.PAIR]
        if len(pairs) == 1 and not pairs[0].is_line and all(map(self._is_free, pairs[0].shared)):
            self._striped = pairs[0]
            self._add(Mark(cell, Shape.STRIPES) for cell in pairs[0].shared)

    @property
    def marks(self) -> frozenset[Mark]:
        """All the marks. Read this after making the sentences, because naming a number can put a letter on it."""
        return frozenset(self._marks.values())

    @property
    def title(self) -> str:
        if not self._proof:
            return ""
        return title_of(self._proof.pattern) if self._proof.key in self._told else "A chain of steps"

    def reasons(self) -> list[str]:
        if not self._proof:
            return []
        untold = [step for step in self._proof.steps if step not in self._told]
        if untold and self._told[-1].counts_mines:
            opening = ["Count the mines that the numbers already show."]
        elif not all(map(_is_plain, untold)):
            opening = ["Other numbers settle the marked cells first."]
        elif untold and self._proof.pattern == SINGLE_NUMBER:
            opening = ["Each cross touches a number that has no other room for its mines."]
        else:
            opening = []
        return [*opening, *in_words(self._told, self)]

    def cell(self, cell: Cell) -> str:
        return self.cells([cell]) or super().cell(cell)

    def cells(self, cells: Collection[Cell]) -> str | None:
        for shape, (one, several) in _NAMES.items():
            if set(cells) == set(self._with(shape)):
                return one if len(cells) == 1 else several
        return None

    def number(self, cell: Cell) -> str:
        digit, place = self.position.marks[cell], self.position.board.place
        twins = [place(other) for other in self._with(Shape.SQUARE) if self.position.marks[other] == digit]
        if len(twins) == 1:
            return f"the boxed {digit}"
        axes = list(zip(*twins, strict=True))
        for axis in sorted((0, 1), key=lambda axis: min(axes[axis]) - max(axes[axis])):
            lines, own = axes[axis], place(cell)[axis]
            first, last = (_SIDES if len(twins) == 2 else _ENDS)[axis]
            if lines.count(own) == 1 and own in (min(lines), max(lines)):
                return f"the {first if own == min(lines) else last} {digit}"
        if not self._marks[cell].text.isalpha():
            used = sum(mark.text.isalpha() for mark in self._marks.values())
            self._marks[cell] = Mark(cell, Shape.SQUARE, _LETTERS[used % len(_LETTERS)])
        return f"the {digit} at {self._marks[cell].text}"

    def numbers(self, cells: Collection[Cell]) -> str:
        is_all = len(cells) > 1 and set(cells) == set(self._with(Shape.SQUARE))
        return "the boxed numbers" if is_all else super().numbers(cells)

    def flags(self, cells: Collection[Cell]) -> str | None:
        if set(cells) != set(self._with(Shape.WARNING)):
            return None
        return "the marked flag" if len(cells) == 1 else "the marked flags"

    def shared(self, pair: Reason) -> str | None:
        return "the striped cells" if pair == self._striped else None

    def introduction(self, pattern: Reason) -> str:
        """Usually nothing, since the title names the pattern and the tags show what is left of its numbers."""
        has_strays = pattern.is_line and len(self._with(Shape.SQUARE)) > len(pattern.numbers)
        return f"Look at the {pattern.pattern} line. " if has_strays else ""

    def _add(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            self._marks.setdefault(mark.cell, mark)

    def _is_free(self, cell: Cell) -> bool:
        return cell < self.position.board.size and cell not in self._marks and self.position.marks[cell] != FLAG

    def _with(self, shape: Shape) -> list[Cell]:
        return [mark.cell for mark in self._marks.values() if mark.shape is shape]


def _last_steps(steps: Sequence[Reason]) -> tuple[Reason, ...]:
    """The steps that a caption tells. Besides single numbers, there is room for one harder step."""
    if len(steps) <= 2 and all(step.kind is Kind.SINGLE for step in steps):
        return tuple(steps)
    told = [steps[-1]]
    for step in reversed(steps[:-1]):
        if _is_plain(step):
            continue
        if len(told) == _MOST_STEPS or told[0].kind is not Kind.SINGLE or step.kind > Kind.PAIR:
            break
        told.insert(0, step)
    return tuple(told)


def _is_plain(step: Reason) -> bool:
    """Whether it is a number with no other room for its mines, which a player sees without being told."""
    return step.kind is Kind.SINGLE and bool(step.mines) and not step.numbers[0].narrowed
