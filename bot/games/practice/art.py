"""The look of one cell. Tiles are cached and shared: do not draw on them."""

from dataclasses import dataclass
from functools import cache, lru_cache
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from bot.board import has
from bot.devices import Frame
from bot.google.colours import BLASTS, DIRT, DISC_SHADE, FLAG_RED, GRASS, HOVER_WHITE, INKS, RIM, WATER, Rgb

Mask = NDArray[np.float32]  # how much of each pixel is covered, from 0 to 1

WHITE = (255, 255, 255)
# Bit n of a tile's `rim` says that there is grass this many rows and columns away.
AROUND = tuple((down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across)

_RIM_WIDTH = 0.08
_FINE = 8  # shapes are drawn this many times too large, then averaged down
_GLYPH = 200  # the font size at which digits are shaped, before they are fitted to a cell
# In shares of a cell: left, top, right, bottom.
_SANS_BOX = (0.295, 0.22, 0.705, 0.8)
_SANS_ONE_BOX = (0.33, 0.215, 0.6, 0.8)
_SERIF_BOX = (0.31, 0.24, 0.69, 0.8)
_SERIF_ONE_BOX = (0.35, 0.24, 0.68, 0.8)
# In shares of the digit's own width and height.
_SERIFS = {
    1: (0, 0.94, 1.65, 1),
    2: (0.9, 0.76, 1, 1),
    3: (0.04, 0.05, 0.16, 0.24),
    4: (0.42, 0.94, 1, 1),
    5: (0, 0.76, 0.12, 0.95),
    7: (0, 0, 0.1, 0.26),
}
_FLAG_SHAPES = (
    ((0.2, 0.14), (0.31, 0.14), (0.31, 0.82), (0.2, 0.82)),
    ((0.31, 0.14), (0.84, 0.2), (0.66, 0.33), (0.8, 0.48), (0.31, 0.48)),
    ((0.2, 0.78), (0.31, 0.78), (0.39, 0.89), (0.13, 0.89)),
)


@dataclass(frozen=True)
class Look:
    """What differs between one browser, or one year's styling, and another."""

    serif: bool = False
    digit_offset: tuple[int, int] = (0, 0)  # pixels right and down
    header_height: int = 60
    dark: bool = False  # the theme, which only the menu follows
    labels: tuple[str, str, str] = ("Easy", "Medium", "Hard")  # the menu is translated


def bgra(colour: Rgb) -> tuple[int, int, int, int]:
    return colour[2], colour[1], colour[0], 255


def mix(colour: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


@lru_cache(maxsize=256)
def grass_tile(side: int, parity: int, paleness: float, flag_growth: float) -> Frame:
    layers = [(FLAG_RED, flag_mask(side, flag_growth))] if flag_growth else []
    return _tile(side, mix(GRASS[parity], WHITE, paleness), layers)


@lru_cache(maxsize=2048)
def dirt_tile(side: int, parity: int, rim: int, number: int, hovered: bool, look: Look) -> Frame:
    layers = [(RIM, _rim_mask(side, rim))]
    if number:
        layers.append((INKS[number - 1], digit_mask(side, number, look)))
    return _tile(side, mix(DIRT[parity], WHITE, HOVER_WHITE if hovered and number else 0), layers)


@lru_cache(maxsize=512)
def water_tile(side: int, parity: int, rim: int) -> Frame:
    return _tile(side, WATER[parity], [(RIM, _rim_mask(side, rim))])


@lru_cache(maxsize=512)
def mine_tile(side: int, colour: Rgb, paleness: float) -> Frame:
    disc = (mix((0, 0, 0), colour, DISC_SHADE), _disc_mask(side, 0.5, 0.5, 0.25))
    return _tile(side, mix(colour, WHITE, paleness), [disc])


@lru_cache(maxsize=512)
def flower_tile(side: int, parity: int, kind: int, growth: float) -> Frame:
    random = Random(kind)
    layers = []
    for _ in range(2):
        x, y, colour = random.uniform(0.25, 0.75), random.uniform(0.25, 0.75), random.choice(BLASTS)
        radius = random.uniform(0.1, 0.2) * growth
        layers.append((colour, _disc_mask(side, x, y, radius)))
        layers.append((mix(colour, WHITE, 0.5), _disc_mask(side, x, y, radius / 3)))
    return _tile(side, GRASS[parity], layers)


@cache
def digit_mask(side: int, number: int, look: Look) -> Mask:
    boxes = (_SERIF_BOX, _SERIF_ONE_BOX) if look.serif else (_SANS_BOX, _SANS_ONE_BOX)
    left, top, right, bottom = (round(share * side * _FINE) for share in boxes[number == 1])
    across, down = look.digit_offset
    fine = Image.new("L", (side * _FINE, side * _FINE))
    glyph = _glyph(number, look.serif).resize((right - left, bottom - top))
    fine.paste(glyph, (left + across * _FINE, top + down * _FINE))
    return _averaged(fine)


@cache
def flag_mask(side: int, growth: float) -> Mask:
    """A flag that has risen from its foot to this share of its height."""
    fine = Image.new("L", (side * _FINE, side * _FINE))
    for shape in _FLAG_SHAPES:
        corners = [(x * fine.width, (0.89 - (0.89 - y) * growth) * fine.height) for x, y in shape]
        ImageDraw.Draw(fine).polygon(corners, 255)
    return _averaged(fine)


def _glyph(number: int, serif: bool) -> Image.Image:
    """Pillow's own light face, made bold. The serif is thickened only sideways, for thick stems and hairlines."""
    light = Image.new("L", (2 * _GLYPH, 2 * _GLYPH))
    ImageDraw.Draw(light).text((_GLYPH, _GLYPH), str(number), 255, ImageFont.load_default(_GLYPH), anchor="mm")
    nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (15, 3) if serif else (13, 12))
    bold = Image.fromarray(cv2.dilate(np.asarray(light), nib))
    left, top, right, bottom = bold.getbbox() or (0, 0, 0, 0)
    if serif and number in _SERIFS:
        x0, y0, x1, y1 = _SERIFS[number]
        width, height = right - left, bottom - top
        bar = (left + x0 * width, top + y0 * height, left + x1 * width, top + y1 * height)
        ImageDraw.Draw(bold).rectangle(bar, 255)
    return bold.crop(bold.getbbox())


@cache
def _rim_mask(side: int, rim: int) -> Mask:
    near = np.clip(side * _RIM_WIDTH - np.arange(side), 0, 1)
    reach = {-1: near, 0: np.ones(side), 1: near[::-1]}
    mask = np.zeros((side, side))
    for bit, (down, across) in enumerate(AROUND):
        if has(rim, bit):
            mask = np.maximum(mask, np.outer(reach[down], reach[across]))
    return mask.astype(np.float32)


def _disc_mask(side: int, x: float, y: float, radius: float) -> Mask:
    centres = np.arange(side, dtype=np.float32) + 0.5
    distance = np.hypot(centres - x * side, centres[:, None] - y * side)
    return np.asarray(np.clip(radius * side + 0.5 - distance, 0, 1), np.float32)


def _averaged(fine: Image.Image) -> Mask:
    return np.asarray(fine.reduce(_FINE), np.float32) / np.float32(255)


def _tile(side: int, ground: Rgb, layers: list[tuple[Rgb, Mask]]) -> Frame:
    tile = np.full((side, side, 4), bgra(ground), np.float32)
    for colour, mask in layers:
        tile += (np.array(bgra(colour), np.float32) - tile) * mask[..., None]
    return tile.round().astype(np.uint8)
