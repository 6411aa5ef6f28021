"""What overlays the cells: the tutorial card and the end panel."""

from functools import cache, lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw

from bot.board import EASY, HARD, Board, Difficulty, difficulty_of
from bot.devices import Frame, Rect
from bot.formats.pictures import to_frame
from bot.games.practice.art import WHITE, mix
from bot.google.colours import BLASTS, DIRT, DISC_SHADE, HEADER, SKY, Rgb
from bot.views.picture import font_of

_LAWN = ((142, 204, 57), (167, 217, 72))
_GOLD = BLASTS[0]
DARK = (48, 48, 48)
_CARD_OPACITY = 139  # of black
_CARD_LINES = (234, 242, 218)
_CORNER = 8
_GROUND_TOP = 197  # in the panel
_GROUND_CELLS = 11
_RUINS = (*_LAWN, DIRT[0], BLASTS[6], *DIRT, DIRT[0], BLASTS[1], DIRT[0], BLASTS[3], _LAWN[0])


def sized(board: Board) -> Difficulty:
    """Any board as a difficulty. Its cells are as large as lets it fit Hard's canvas, within Google's sizes."""
    width, height = canvas_size(HARD)
    side = min(max(min(width // board.columns, height // board.rows), HARD.cell_size), EASY.cell_size)
    return difficulty_of(board) or Difficulty(f"{board.columns}x{board.rows}", board, side)


def canvas_size(difficulty: Difficulty) -> tuple[int, int]:
    return difficulty.board.columns * difficulty.cell_size, difficulty.board.rows * difficulty.cell_size


def card_area(difficulty: Difficulty) -> Rect:
    return Rect(canvas_size(difficulty)[0] // 2 - 60, 72, 120, 120)


def panel_area(difficulty: Difficulty) -> Rect:
    width, height = canvas_size(difficulty)
    return Rect(width // 2 - 150, height // 2 - 180, 300, 225)


def button_area(difficulty: Difficulty) -> Rect:
    panel = panel_area(difficulty)
    return Rect(panel.left, panel.top + 237, 300, 64)


def lay(canvas: Frame, area: Rect, sprite: Frame) -> None:
    """Blend a sprite onto the canvas by its alpha. What sticks out is cut off."""
    left, top, width, height = area.overlap(Rect(0, 0, canvas.shape[1], canvas.shape[0]))
    under = canvas[top : top + height, left : left + width]
    sprite = sprite[top - area.top :, left - area.left :][:height, :width]
    if not under.size:
        return
    opacity = sprite[..., 3] / np.float32(255)
    under[:] = cv2.blendLinear(sprite, under, opacity, 1 - opacity)


@cache
def card() -> Frame:
    image, pen = plate(120, 120, (0, 0, 0, _CARD_OPACITY), corner=16)
    pen.rounded_rectangle((16, 40, 54, 100), 18, outline=_CARD_LINES, width=2)
    pen.line((16, 66, 54, 66), _CARD_LINES, 2)
    pen.pieslice((17, 41, 53, 91), 180, 270, _CARD_LINES)
    pen.text((86, 36), "Dig", _CARD_LINES, font_of(24), anchor="mm")
    return to_frame(image)


@lru_cache(maxsize=4)
def panel(won: bool, seconds: int) -> Frame:
    """Sky over a strip of ground: a lawn with flowers after a win, dug earth and mines after a loss."""
    image, pen = plate(300, 225, (*SKY, 255))
    outline = image.getchannel("A")
    draw_clock(pen, 110, 60, 24)
    pen.text((150, 60), f"{seconds:03}" if won else "- - -", WHITE, font_of(30), anchor="lm")
    step = image.width / _GROUND_CELLS
    for index in range(_GROUND_CELLS):
        colour = _LAWN[index % 2] if won else _RUINS[index]
        pen.rectangle((round(index * step), _GROUND_TOP, round((index + 1) * step), image.height), colour)
        if colour in BLASTS:
            pen.circle(((index + 0.5) * step, _GROUND_TOP + 14), 7, mix((0, 0, 0), colour, DISC_SHADE))
    if won:
        for index, colour in enumerate((BLASTS[3], _GOLD, BLASTS[1], BLASTS[4], BLASTS[6])):
            _flower(pen, 40 + 55 * index, 135 + 15 * (index % 2), colour)
    else:
        pen.pieslice((105, _GROUND_TOP - 30, 195, _GROUND_TOP + 30), 180, 360, (121, 85, 61))
    image.putalpha(outline)
    return to_frame(image)


@cache
def button(won: bool) -> Frame:
    image, pen = plate(300, 64, (*HEADER, 255))
    pen.text((150, 32), "Play again" if won else "Try again", WHITE, font_of(20), anchor="mm")
    return to_frame(image)


def plate(
    width: int, height: int, colour: tuple[int, int, int, int], corner: int = _CORNER
) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (width, height))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, width - 1, height - 1), corner, colour)
    return image, pen


def draw_clock(pen: ImageDraw.ImageDraw, x: int, y: int, radius: int) -> None:
    pen.circle((x, y), radius, WHITE, _GOLD, radius // 4)
    pen.line((x, y - radius * 0.6, x, y, x + radius * 0.4, y), DARK, 2)


def _flower(pen: ImageDraw.ImageDraw, x: int, y: int, colour: Rgb) -> None:
    pen.line((x, y, x, _GROUND_TOP), _LAWN[0], 5)
    for across, down in ((-10, 0), (10, 0), (0, -10), (0, 10)):
        pen.circle((x + across, y + down), 9, colour)
    pen.circle((x, y), 6, WHITE)
