"""The header, with its counters and its difficulty menu. Places are in canvas pixels, so it lies above y = 0."""

from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw

from bot.board import DIFFICULTIES, Difficulty, difficulty_of
from bot.devices import Frame, Point, Rect
from bot.formats.pictures import to_frame
from bot.games.practice.art import WHITE, Look, flag_mask, mix
from bot.games.practice.panels import DARK, canvas_size, draw_clock, plate
from bot.google.colours import FLAG_RED, HEADER, Rgb
from bot.views.picture import font_of

_LABEL_SIZE, _COUNTER_SIZE = 15, 20
_ICON = 38
_ITEM_HEIGHT, _LIST_PADDING, _ITEM_INDENT = 23, 5, 28
_POINTED = 0.1  # the item under the pointer has this much ink mixed into its ground
_LIGHT_THEME, _DARK_THEME = (WHITE, DARK), ((32, 33, 36), (189, 193, 198))  # ground and ink
_ROOM_FOR_A_NAME = 440  # a narrower header does not say that this is only the practice game


def menu_button(difficulty: Difficulty, look: Look) -> Rect:
    return Rect(16, -look.header_height // 2 - 15, _length(_label(difficulty, look)) + 28, 30)


def menu_list(look: Look) -> Rect:
    width = max(map(_length, look.labels)) + _ITEM_INDENT + 16
    return Rect(16, -look.header_height // 2 + 15, width, len(look.labels) * _ITEM_HEIGHT + 2 * _LIST_PADDING)


def menu_item_at(point: Point, look: Look) -> Difficulty | None:
    area = menu_list(look)
    for index, difficulty in enumerate(DIFFICULTIES.values()):
        if area._replace(top=area.top + _LIST_PADDING + index * _ITEM_HEIGHT, height=_ITEM_HEIGHT).holds(point):
            return difficulty
    return None


@lru_cache(maxsize=32)
def header(difficulty: Difficulty, look: Look, flags_left: int, seconds: int) -> Frame:
    width, y = canvas_size(difficulty)[0], look.header_height // 2
    image = Image.new("RGB", (width, look.header_height), HEADER)
    pen = ImageDraw.Draw(image)
    button = menu_button(difficulty, look)
    ground, ink = _DARK_THEME if look.dark else _LIGHT_THEME
    right = button.left + button.width
    pen.rounded_rectangle((button.left, y - 15, right - 1, y + 14), 5, ground)
    _write_label(pen, button.left + 6, y, _label(difficulty, look), ink)
    pen.polygon([(right - 15, y - 2), (right - 7, y - 2), (right - 11, y + 2)], ink)
    flag = max(round(0.325 * width), right)
    clock = flag + _ICON + 4 + max(round(0.07 * width) + 3, 35)
    image.paste(FLAG_RED, (flag, y - _ICON // 2), Image.fromarray((flag_mask(_ICON, 1) * 255).astype(np.uint8)))
    pen.text((flag + _ICON + 4, y + 8), str(flags_left), WHITE, font_of(_COUNTER_SIZE), anchor="ls")
    draw_clock(pen, clock + _ICON // 2, y + 2, 14)
    pen.text((clock + _ICON + 4, y + 8), f"{seconds:03}", WHITE, font_of(_COUNTER_SIZE), anchor="ls")
    if width >= _ROOM_FOR_A_NAME:
        pen.text((width - 16, y), "practice", WHITE, font_of(_LABEL_SIZE), anchor="rm")
    return to_frame(image)


@cache
def open_menu(look: Look, pointed: Difficulty | None) -> Frame:
    _, _, width, height = menu_list(look)
    ground, ink = _DARK_THEME if look.dark else _LIGHT_THEME
    image, pen = plate(width, height, (*ground, 255))
    for index, (difficulty, label) in enumerate(zip(DIFFICULTIES.values(), look.labels, strict=True)):
        top = _LIST_PADDING + index * _ITEM_HEIGHT
        if difficulty == pointed:
            pen.rectangle((0, top, width, top + _ITEM_HEIGHT - 1), mix(ground, ink, _POINTED))
        _write_label(pen, _ITEM_INDENT, top + _ITEM_HEIGHT // 2, label, ink)
    return to_frame(image)


def _label(difficulty: Difficulty, look: Look) -> str:
    named = difficulty_of(difficulty.board)
    return look.labels[list(DIFFICULTIES).index(named.name)] if named else "Custom"


@cache
def _length(label: str) -> int:
    return round(font_of(_LABEL_SIZE).getlength(label))


def _write_label(pen: ImageDraw.ImageDraw, x: int, y: int, label: str, ink: Rgb) -> None:
    pen.text((x, y), label, ink, font_of(_LABEL_SIZE), anchor="lm", stroke_width=0.3)
