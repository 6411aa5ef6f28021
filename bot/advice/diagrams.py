"""A hint or a verdict as marks for a board, with words that name each cell by what is drawn on it.

Google's board has no labels, so "row 17 column 16" means counting. Beside the board, the move is "the circled cell", a
number is "the boxed 2", and any other cell gets a letter.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from bot.advice.hints import Hint
from bot.advice.patterns import title_of
from bot.advice.proof import Proof
from bot.advice.verdicts import Review
from bot.board import FLAG, Cell, Position
from bot.wording import FIRST

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # an I or an O would look like a digit
_PLACE = re.compile(r"(?:([Tt]he) (\d) at )?([Rr])ow (\d+) column (\d+)\b(?! \(just outside)")
CIRCLED, STARRED = "the circled cell", "the starred cell"


class Shape(StrEnum):
    """In the order of drawing, so a later one lies over an earlier one."""

    STRIPES = auto()  # a cell that a pattern's numbers share
    FENCE = auto()  # a cell at the edge of an area; its text names the sides
    LABEL = auto()  # the chance of a mine
    SQUARE = auto()  # a number that the reason rests on
    SMALL_RING = auto()  # also safe
    CROSS = auto()  # a mine
    BIG_RING = auto()  # dig here: it is safe
    BROKEN_RING = auto()  # the best guess
    STAR = auto()  # the mine that was dug
    WARNING = auto()  # a wrong flag
    LETTER = auto()  # the cell's name in the words


_NOT_ON_FLAGS = Shape.CROSS, Shape.STRIPES, Shape.SMALL_RING
MEANINGS = {
    Shape.BIG_RING: "A circled cell is safe.",
    Shape.SMALL_RING: "A small ring marks another safe cell.",
    Shape.BROKEN_RING: "A dashed circle is the best guess.",
    Shape.SQUARE: "A boxed number is part of the reason.",
    Shape.STRIPES: "Two boxed numbers share each striped cell.",
    Shape.CROSS: "A cross is a mine.",
    Shape.LABEL: "The darker the label, the likelier a mine.",
    Shape.STAR: "The star is the mine that you dug.",
    Shape.WARNING: "A warning sign marks a wrong flag.",
}


class Mark(NamedTuple):
    cell: Cell
    shape: Shape
    text: str = ""


@dataclass(frozen=True)
class Diagram:
    title: str = ""
    lines: tuple[str, ...] = ()  # the first matters most, and then the last
    marks: frozenset[Mark] = frozenset()
    legend: tuple[Shape, ...] = ()

    def with_legend(self) -> "Diagram":
        """Of the marks that it uses."""
        used = {mark.shape for mark in self.marks}
        return replace(self, legend=self.legend or tuple(shape for shape in MEANINGS if shape in used))


def marks_on(cells: Iterable[Cell], shape: Shape) -> set[Mark]:
    return {Mark(cell, shape) for cell in cells}


def diagram_of_hint(position: Position, hint: Hint) -> Diagram:
    marks = _marks_of(hint.proof) | {Mark(hint.cell, Shape.BROKEN_RING if hint.risk else Shape.BIG_RING)}
    title = title_of(hint.pattern) if hint.pattern else "You have to guess" if hint.risk else "The first dig"
    lines = (hint.headline, *hint.reasons)
    return with_warnings(
        _lettered(position, title, lines, marks, {hint.cell: CIRCLED}), position, hint.wrong_flags, hint.warnings
    )


def diagram_of_proof(position: Position, proof: Proof) -> Diagram:
    marks = _marks_of(proof) | marks_on({proof.cell} - set(proof.mines), Shape.BIG_RING)
    return _lettered(position, title_of(proof.pattern), proof.reasons, marks, {proof.cell: "your cell"})


def diagram_of_review(position: Position, review: Review) -> Diagram:
    """For the position before the fatal dig."""
    marks, names = _marks_of(review.missed) | marks_on(review.wrong_flags, Shape.WARNING), {}
    if review.better is not None:
        marks.add(Mark(review.better, Shape.BIG_RING if review.missed else Shape.BROKEN_RING))
        names[review.better] = CIRCLED
    if review.fatal is not None:
        marks = marks - {Mark(review.fatal, Shape.CROSS)} | {Mark(review.fatal, Shape.STAR)}
        names[review.fatal] = STARRED
    if len(review.wrong_flags) == 1:
        names.setdefault(review.wrong_flags[0], "the warning sign")
    return _lettered(position, "You lost", (review.headline, *review.reasons), marks, names)


def with_warnings(diagram: Diagram, position: Position, wrong: tuple[Cell, ...], warnings: tuple[str, ...]) -> Diagram:
    """`wrong` are the flags that the warnings name. Without any, they name the numbers that the flags break."""
    if not warnings:
        return diagram
    if len(wrong) == 1:
        warnings = ("The flag with the warning sign is wrong: that cell is safe.",)
    elif wrong:
        warnings = ("The flags with warning signs are wrong: those cells are safe.",)
    marks = diagram.marks | marks_on(wrong, Shape.WARNING)
    return _lettered(position, diagram.title or "Check your flags", (*diagram.lines, *warnings), marks, {})


def _marks_of(proof: Proof | None) -> set[Mark]:
    if not proof:
        return set()
    on_the_way = {cell for step in proof.steps for cell in step.safe} - {proof.cell}
    found = marks_on(proof.mines, Shape.CROSS) | marks_on(on_the_way, Shape.SMALL_RING)
    return marks_on(proof.numbers, Shape.SQUARE) | marks_on(proof.shared, Shape.STRIPES) | found


def _lettered(
    position: Position, title: str, lines: Iterable[str], marks: Iterable[Mark], names: Mapping[Cell, str]
) -> Diagram:
    """Rewrites each row and column in the lines. Cells that `names` does not cover are given letters."""
    board = position.board
    drawn = {mark for mark in marks if mark.cell < board.size}
    drawn -= {mark for mark in drawn if position.marks[mark.cell] == FLAG and mark.shape in _NOT_ON_FLAGS}
    boxed = [position.marks[mark.cell] for mark in drawn if mark.shape is Shape.SQUARE]
    letters = {mark.cell: mark.text for mark in drawn if mark.shape is Shape.LETTER}

    def rename(found: re.Match[str]) -> str:
        the, digit, initial, row, column = found.groups()
        cell = board.cell(int(row) - FIRST, int(column) - FIRST)
        if cell in names:
            return names[cell].capitalize() if initial == "R" else names[cell]
        if Mark(cell, Shape.SQUARE) in drawn and boxed.count(digit) == 1:
            return f"{the} boxed {digit}"
        if cell not in letters and len(letters) == len(_LETTERS):
            return found[0]
        if cell not in letters:
            letters[cell] = _LETTERS[len(letters)]
        return f"{the} {digit} at {letters[cell]}" if the else letters[cell]

    renamed = tuple(_PLACE.sub(rename, line) for line in lines if line)
    return Diagram(title, renamed, frozenset(drawn | {Mark(cell, Shape.LETTER, letters[cell]) for cell in letters}))
