"""Opens a screenshot and reads the game in it."""

import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from bot.board import Difficulty, Position, State
from bot.devices import Box, Frame
from bot.errors import BotError
from bot.vision import TOLERANCE, NoBoardError, Reader, find_scene

MOST_PIXELS = 100_000_000
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff")


@dataclass(frozen=True)
class Reading:
    frame: Frame
    position: Position
    state: State
    difficulty: Difficulty
    box: Box


def is_picture(path: Path | str) -> bool:
    return Path(path).suffix.lower() in _SUFFIXES


def read_picture(path: Path | str, tolerance: int = TOLERANCE) -> Reading:
    frame = open_picture(path)
    try:
        scene = find_scene(frame)
    except NoBoardError as error:
        raise BotError(f"{path}: {error.cause}. {error.cure_for_picture}") from error
    grid = scene.grid
    part, inside = grid.cut_out(frame)
    sighting = scene.ended() or Reader(inside, scene.palette, part.shape, tolerance).read(part)
    return Reading(frame, sighting.position, sighting.state, grid.difficulty, grid.box)


def open_picture(path: Path | str) -> Frame:
    too_large = BotError(f"{path} has over {MOST_PIXELS // 10**6} megapixels. Crop it to the game.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            return to_frame(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise BotError(f"{path} is not a picture that can be read. Save it as PNG, JPEG or WebP.") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        if reason := getattr(error, "strerror", None):
            raise BotError(f"cannot open {path}: {reason}. Check the file's name.") from error
        raise BotError(f"{path} is damaged or cut short ({error}). Save the screenshot again.") from error


def to_frame(image: Image.Image) -> Frame:
    pixels = image.convert("RGBA").tobytes("raw", "BGRA")
    return np.frombuffer(pixels, np.uint8).reshape(image.height, image.width, 4).copy()
