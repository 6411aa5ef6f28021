"""The one set of marks that is drawn on boards, and what each means. `bot.views.marks` draws them."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from bot.board import Cell


class Shape(StrEnum):
    FENCE = auto()  # a cell at the edge of an area; its text names the sides
    STRIPES = auto()
    LABEL = auto()  # its text is the chance of a mine
    SQUARE = auto()  # its text, if any, is a tag: what is left of the number, or a letter that the words use
    SMALL_RING = auto()
    CROSS = auto()
    BIG_RING = auto()
    BROKEN_RING = auto()
    STAR = auto()
    WARNING = auto()


MEANINGS = {
    Shape.BIG_RING: "A circled cell is safe.",
    Shape.SMALL_RING: "A small ring marks another safe cell.",
    Shape.BROKEN_RING: "A dashed circle is the best guess.",
    Shape.SQUARE: "A boxed number is part of the reason. A small digit on it is how many more mines it needs.",
    Shape.STRIPES: "Two boxed numbers share each striped cell.",
    Shape.CROSS: "A cross is a mine.",
    Shape.LABEL: "A label is the risk of a mine. The darker, the likelier.",
    Shape.STAR: "The star is the mine in question.",
    Shape.WARNING: "A warning sign marks a fault in your flags.",
}


class Mark(NamedTuple):
    cell: Cell
    shape: Shape
    text: str = ""


def marks_on(cells: Iterable[Cell], shape: Shape) -> set[Mark]:
    return {Mark(cell, shape) for cell in cells}
