import json
from io import BytesIO

import numpy as np
from PIL import Image

from bot.board import COVERED, MEDIUM, NUMBERS, UNREAD
from bot.formats.pictures import open_picture
from bot.games.practice.game import PracticeGame
from bot.vision import TOLERANCE, Reader, find_scene
from tests.practice.desk import Desk
from tests.support import FIXTURES

LABELS = {path: json.loads(path.read_text(encoding="utf-8")) for path in sorted(FIXTURES.glob("*/*.json"))}


def read(frame, tolerance=TOLERANCE):
    frame = np.ascontiguousarray(frame)
    return Reader(find_scene(frame), frame.shape, tolerance).read(frame)


def as_image(frame):
    return Image.fromarray(np.ascontiguousarray(frame[..., 2::-1]))


def as_jpeg(frame, scale, quality):
    image, file = as_image(frame), BytesIO()
    size = round(image.width * scale), round(image.height * scale)
    image.resize(size, Image.Resampling.LANCZOS).save(file, "JPEG", quality=quality)
    return open_picture(BytesIO(file.getvalue()))


def screenshot(desk):
    screen = desk.devices.screen
    return screen.grab(screen.monitors()[0])


def midway(setup=None, difficulty=MEDIUM, seed=0, flags=0, **options):
    game = PracticeGame(difficulty, seed, **options)
    game.resume_midway(0.55, flags, flags // 2)
    return Desk(game, setup)


def misreadings(marks, truth):
    """While turf flies an open cell may pass for covered, but nothing may be given as what it is not."""
    return [
        (cell, mark, true)
        for cell, (mark, true) in enumerate(zip(marks, truth, strict=True))
        if mark not in (true, UNREAD) and not (mark == COVERED and true in NUMBERS)
    ]
