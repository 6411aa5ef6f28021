"""Opens a screenshot as a frame."""

from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from bot.devices import Frame
from bot.errors import BotError
from bot.google.colours import GRASS

MOST_PIXELS = 100_000_000
FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
TOO_LARGE = f"it has over {MOST_PIXELS // 10**6} megapixels. Crop it to the game."

_BAND = 1_000_000  # pixels converted at a time, so that a large picture is never held more than twice
_SAMPLE_STEP = 5
_SOME_GRASS = 0.001  # of the picture
_NEAR_GRASS = 35  # of red, green and blue: room for any screen's tint, and well short of grass with two swapped
_LARGE_WEBP = 40_000_000  # pixels; Pillow holds a WebP four times over, and OpenCV once


def open_picture(source: Path | str | IO[bytes] | Image.Image) -> Frame:
    """The pixels, the right way up. Of an animation, the first frame."""
    try:
        if isinstance(source, Image.Image):
            return to_frame(ImageOps.exif_transpose(_within_limit(source)))
        with Image.open(source, formats=FORMATS) as image:
            _within_limit(image)
            if image.format == "WEBP" and image.width * image.height > _LARGE_WEBP and image.fp:
                return _decode_webp(image.fp)
            ImageOps.exif_transpose(image, in_place=True)
            return to_frame(image)
    except Image.DecompressionBombError:
        raise BotError(TOO_LARGE) from None
    except UnidentifiedImageError:
        raise BotError("it is not a picture that can be read. Save it as PNG, JPEG or WebP.") from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        if reason := getattr(error, "strerror", None):
            raise BotError(f"cannot open it: {reason}. Check the file's name.") from error
        raise BotError(f"it is damaged or cut short ({error}). Save the screenshot again.") from error


def _within_limit(image: Image.Image) -> Image.Image:
    if image.width * image.height > MOST_PIXELS:
        raise BotError(TOO_LARGE)
    if not image.width * image.height:
        raise BotError("it has no pixels. Take the screenshot again.")
    return image


def _decode_webp(file: IO[bytes]) -> Frame:
    import cv2

    file.seek(0)
    pixels = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_COLOR)
    if pixels is None:
        raise ValueError("the WebP cannot be decoded")
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2BGRA), np.uint8)


def to_frame(image: Image.Image) -> Frame:
    width, height = image.size
    frame = np.empty((height, width, 4), np.uint8)
    rows = max(_BAND // max(width, 1), 1)
    for top in range(0, height, rows):
        band = image if rows >= height else image.crop((0, top, width, min(top + rows, height)))
        pixels = band.convert("RGBA").tobytes("raw", "BGRA")
        frame[top : top + rows] = np.frombuffer(pixels, np.uint8).reshape(band.height, width, 4)
    return frame


def from_array(pixels: np.ndarray) -> Frame:
    """The frame of an RGB or RGBA array."""
    if pixels.dtype != np.uint8 or pixels.ndim != 3 or pixels.shape[2] not in (3, 4) or not pixels.size:
        raise BotError(
            f"an array of {pixels.dtype} with the shape {pixels.shape} is no picture. "
            "Give uint8 of height x width x 3, in RGB order."
        )
    if pixels.shape[0] * pixels.shape[1] > MOST_PIXELS:
        raise BotError(TOO_LARGE)
    if _grass_in(pixels[..., 2::-1]) > _SOME_GRASS > _grass_in(pixels[..., :3]):
        raise BotError("the array seems to be in OpenCV's BGR order. Give array[..., 2::-1], which is RGB.")
    frame = np.full((*pixels.shape[:2], 4), 255, np.uint8)
    frame[..., :3] = pixels[..., 2::-1]
    return frame


def _grass_in(pixels: np.ndarray) -> float:
    sample = pixels[::_SAMPLE_STEP, ::_SAMPLE_STEP].astype(np.int16)
    return float((np.abs(sample - np.array(GRASS[0], np.int16)).max(axis=2) <= _NEAR_GRASS).mean())
