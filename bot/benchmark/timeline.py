"""A plot of one game: a bar for each dug cell, from being proved to being read."""

from collections.abc import Mapping
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.board import Cell
from bot.devices import Frame
from bot.formats.pictures import to_frame
from bot.views.picture import font_of

_WIDTH, _HEIGHT = 900, 560
_LEFT, _TOP, _RIGHT, _BOTTOM = 50, 70, 870, 510
_COLOURS = ((213, 94, 0), (0, 114, 178), (0, 158, 115))
_TEXT, _RULE = (32, 33, 36), (222, 222, 222)
_TICKS = (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 60)


def plot_timeline(stages: Mapping[str, Mapping[Cell, float]], title: str) -> Frame:
    """`stages` gives, for each stage in order, the time at which each cell reached it. The second is its click."""
    clicked = list(stages.values())[1]
    start = min(clicked.values())
    length = max(time for times in stages.values() for time in times.values()) - start
    image = Image.new("RGB", (_WIDTH, _HEIGHT), "white")
    pen, font = ImageDraw.Draw(image), font_of(14)

    def x_of(time: float) -> float:
        return _LEFT + (time - start) / length * (_RIGHT - _LEFT)

    tick = next((tick for tick in _TICKS if length / tick <= 10), _TICKS[-1])
    for step in range(int(length / tick) + 1):
        x = x_of(start + step * tick)
        pen.line((x, _TOP, x, _BOTTOM), _RULE)
        pen.text((x, _BOTTOM + 6), f"{step * tick:g}", _TEXT, font, anchor="ma")
    pen.text((_WIDTH / 2, _BOTTOM + 26), "seconds from the first click", _TEXT, font, anchor="ma")
    pen.text((_LEFT, 12), f"{title}: a bar for each of its {len(clicked)} digs", _TEXT, font_of(18))
    pitch = (_BOTTOM - _TOP) / len(clicked)
    for index, ((before, after), colour) in enumerate(zip(pairwise(stages), _COLOURS, strict=True)):
        x = _LEFT + 190 * index
        pen.rectangle((x, 44, x + 22, 54), colour)
        pen.text((x + 30, 41), f"{before} to {after}", _TEXT, font)
        for row, cell in enumerate(sorted(clicked, key=clicked.__getitem__)):
            begun, ended = stages[before].get(cell), stages[after].get(cell)
            if begun is not None and ended is not None and ended > begun:
                y = _TOP + row * pitch
                pen.rectangle((x_of(max(begun, start)), y, x_of(ended), y + max(pitch - 1, 0)), colour)
    return to_frame(image)
