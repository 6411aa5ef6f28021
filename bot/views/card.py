"""A diagram's words as a picture: a card with a title, the reasons, a legend, and perhaps a view of the board."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from math import inf

from PIL import Image, ImageDraw

from bot.board import Position
from bot.google.colours import Rgb
from bot.views.diagrams import Diagram
from bot.views.marks import stamp
from bot.views.picture import font_of
from bot.views.shapes import MEANINGS, Shape
from bot.views.sketch import SLATE, close_up, to_layer

_PAPER, _INK, _FAINT = (255, 255, 255), (24, 24, 27), (82, 82, 91)
_SMALLER = (1, 0.9, 0.8)  # of the text's size, tried in turn
_SMALLEST_TEXT = 12  # pixels
_LEADING = 1.35
_SPACE = 0.3  # of the text's size; with the font's own space, bold words run together
_SAMPLE = {Shape.LABEL: "50%"}


def card(
    diagram: Diagram, width: int, size: float, height: float = inf, position: Position | None = None
) -> Image.Image:
    """Draw the card with text of about this size. With `position`, it also shows the marks on a copy of the board.

    To fit the height, the text is made smaller. Then the legend goes, then the earliest reasons, and last the view.
    """
    for shorter, view, share in _cuts(diagram, position):
        sheet = _Sheet(width, max(round(size * share), _SMALLEST_TEXT))
        sheet.lay_out(shorter, view)
        if sheet.height <= height:
            return sheet.paint()
    return sheet.paint().crop((0, 0, width, int(height)))


def _cuts(diagram: Diagram, position: Position | None) -> Iterator[tuple[Diagram, Position | None, float]]:
    yield from ((diagram, position, share) for share in _SMALLER)
    first, rest = diagram.lines[:1], diagram.lines[1:]
    for start in range(len(rest) + 1):
        left_out = ("(There is no room here for every step.)",) if 0 < start < len(rest) else ()
        yield replace(diagram, lines=(*first, *left_out, *rest[start:]), legend=()), position, _SMALLER[-1]
    yield Diagram(lines=first), None, _SMALLER[-1]


class _Sheet:
    """A card that is measured before it is painted, since most of the layouts that are tried do not fit."""

    def __init__(self, width: int, size: int) -> None:
        self._width, self._size, self._pad = width, size, round(size * 0.75)
        self._texts: list[tuple[int, int, str, int, Rgb, bool]] = []
        self._pictures: list[tuple[int, int, Image.Image]] = []
        self._band = self.height = 0

    def lay_out(self, diagram: Diagram, position: Position | None) -> None:
        gap = self._size // 2
        if diagram.title:
            self.height += gap
            self._write(diagram.title, round(self._size * 1.1), _PAPER, bold=True)
            self._band = self.height = self.height + gap
        self.height += gap
        for index, line in enumerate(diagram.lines):
            self._write(line, self._size, _INK, bold=not index)
            self.height += gap
        if position and diagram.marks:
            view = close_up(position, diagram.marks, self._width - 2 * self._pad, 2 * self._size)
            self._pictures.append(((self._width - view.width) // 2, self.height, view))
            self.height += view.height + gap
        for shape in diagram.legend:
            self._explain(shape)
        self.height += gap // 2

    def paint(self) -> Image.Image:
        image = Image.new("RGB", (self._width, self.height), _PAPER)
        pen = ImageDraw.Draw(image)
        pen.rectangle((0, 0, self._width - 1, self.height - 1), outline=_INK, width=max(self._size // 8, 1))
        pen.rectangle((0, 0, self._width, self._band), _INK)
        for x, y, picture in self._pictures:
            image.paste(picture, (x, y))
        for x, y, text, size, colour, bold in self._texts:
            image.paste(colour, (x, y), _lettering(text, size, bold))
        return image

    def _explain(self, shape: Shape) -> None:
        side, top = round(self._size * 1.5), self.height
        sample = Image.new("RGB", (side, side), SLATE)
        mark = to_layer(stamp(shape, _SAMPLE.get(shape, ""), side))
        sample.paste(mark, mask=mark)
        self._pictures.append((self._pad, top, sample))
        self.height += side // 8
        self._write(
            MEANINGS[shape], max(round(self._size * 0.87), _SMALLEST_TEXT), _FAINT, indent=side + self._size // 2
        )
        self.height = max(self.height, top + side) + self._size // 4

    def _write(self, text: str, size: int, colour: Rgb, bold: bool = False, indent: int = 0) -> None:
        width = self._width - 2 * self._pad - indent
        for line in (line for part in text.splitlines() for line in _wrapped(part, size, width)):
            self._texts.append((self._pad + indent, self.height, line, size, colour, bold))
            self.height += round(size * _LEADING)


def _wrapped(text: str, size: int, width: int) -> Iterator[str]:
    line: list[str] = []
    length = 0.0
    for word in text.split():
        if line and length + _length(word, size) > width:
            yield " ".join(line)
            line, length = [], 0
        line.append(word)
        length += _length(word, size) + _SPACE * size
    yield " ".join(line)


@lru_cache(maxsize=2048)
def _length(word: str, size: int) -> float:
    return font_of(size).getlength(word)


@lru_cache(maxsize=256)
def _lettering(line: str, size: int, bold: bool) -> Image.Image:
    """A mask of the text. Pillow's font has one weight, so bold is the text again, a little to the right."""
    words = line.split()
    starts = list(accumulate((_length(word, size) + _SPACE * size for word in words), initial=0.0))
    mask = Image.new("L", (round(starts[-1]) + size, round(size * _LEADING) + 2))
    for shift in range(1 + bold * max(round(size / 20), 1)):
        for word, x in zip(words, starts, strict=False):
            ImageDraw.Draw(mask).text((round(x) + shift, size), word, 255, font_of(size), "ls")
    return mask
