"""Imitates a photo of a screen."""

from dataclasses import dataclass
from io import BytesIO

import cv2
import numpy as np

from bot.formats.pictures import open_picture


@dataclass(frozen=True)
class Shot:
    pitch: float = 30  # pixels to a cell
    turn: float = 0  # degrees
    slant: tuple[float, float] = (0, 0)  # how much further away the right and the bottom are than the left and the top
    room: float = 1.5  # the photo's size over the board's
    aim: tuple[float, float] = (0, 0)  # off the board's centre, in shares of its size
    bulge: float = 0  # the lens's barrel distortion at the board's corners, as a share of their distance
    curve: float = 0  # degrees of a curved monitor that the board spans, seen from two of its widths away
    blur: float = 0.02  # cells
    shadow: float = 0  # the share of the light that the darkest corner lacks
    cast: tuple[float, float, float] = (1, 1, 1)  # blue, green and red
    gamma: float = 1
    saturation: float = 1
    moire: float = 0  # its height, as a share of the brightness
    glare: float = 0  # the share of white in the middle of a reflection
    noise: float = 2  # levels
    quality: int = 85
    seed: int = 0


def photograph(frame, box, columns, shot):
    """`box` holds the cells of a screenshot."""
    chance = np.random.default_rng(shot.seed)
    left, top, width, height = box
    zoom = shot.pitch * columns / width
    size = np.array([width, height]) * zoom
    y, x = np.indices((size * shot.room).astype(int)[::-1], np.float32)
    # From the middle of the photo, in widths of the board.
    seen = ((x - x.mean()) + 1j * (y - y.mean())) / np.float32(size[0])
    place = seen * (1 + 2 * shot.bulge * abs(seen) ** 2) * np.complex64(np.exp(1j * np.radians(shot.turn)))
    place = place / (1 - shot.slant[0] * place.real - shot.slant[1] * place.imag)
    if shot.curve:
        across = np.linspace(-1, 1, 201)
        angle = np.radians(shot.curve)
        depth = 1 - (1 - np.cos(across * angle)) / angle / 2
        along_screen = np.interp(place.real, np.sin(across * angle) / angle / depth, across)
        place = along_screen + 1j * place.imag * np.interp(along_screen, across, depth)
    place *= width
    place += complex(left + width * (0.5 + shot.aim[0]) - 0.5, top + height * (0.5 + shot.aim[1]) - 0.5)
    screen = cv2.GaussianBlur(frame[..., :3], (0, 0), max(shot.blur * width / columns, 0.4 / zoom))
    maps = (part.astype(np.float32) for part in (place.real, place.imag))
    pixels = cv2.remap(screen, *maps, cv2.INTER_LINEAR, borderValue=(40, 36, 34)).astype(np.float32)

    def along(angle):
        return (seen * np.complex64(np.exp(1j * angle))).real

    light = 1 - shot.shadow * (along(chance.uniform(0, 7)) * 0.7 + 0.3 + abs(seen) ** 2 / 2).clip(0, 1)
    pixels *= light[..., None]
    angle, waves = chance.uniform(0, 7), 2 * np.pi * columns / np.exp(chance.uniform(np.log(0.2), np.log(4)))
    stripes = np.array([0, 1, 2], np.float32) * chance.uniform(0, 2)  # each colour of subpixel has its own phase
    for way in (angle, angle + np.pi / 2):
        pixels *= 1 + shot.moire / 2 * np.sin((waves * (along(way) + 0.2 * abs(seen) ** 2))[..., None] + stripes)
    spot = abs(seen - complex(*chance.uniform(-0.4, 0.4, 2))) / chance.uniform(0.1, 0.35)
    pixels += (255 - pixels) * (shot.glare * np.exp(-(spot**2)))[..., None]
    grey = pixels.mean(axis=-1, keepdims=True)
    pixels = 255 * ((grey + (pixels - grey) * shot.saturation) * np.float32(shot.cast) / 255).clip(0, 1) ** shot.gamma
    pixels += chance.standard_normal(pixels.shape, np.float32) * shot.noise
    jpeg = cv2.imencode(".jpg", pixels.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, shot.quality])[1]
    return open_picture(BytesIO(jpeg.tobytes()))
