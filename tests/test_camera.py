"""The camera grabs when the screen says that it has been drawn on, but only for as long as that proves true."""

from math import floor

import numpy as np
import pytest

from bot.camera import Camera
from bot.devices import Rect

FRAME = 0.019
FRAMES = 100


class Page:
    """A screen and its clock. It shows a new frame at a steady pace, and announces drawing at a pace of its own."""

    def __init__(self, announces_every):
        self.time, self.grabs, self._gap, self._announced = 0.0, 0, announces_every, 0

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.time += seconds

    def grab(self, region, step=1):
        self.grabs += 1
        self.time += 0.0005
        return np.full((1, 1, 4), floor(self.time / FRAME), np.uint8)

    def grab_ahead(self, region, step=1):
        pass

    def await_drawing(self, seconds):
        due = (self._announced + 1) * self._gap + 1e-9
        self.time = max(self.time, min(due, self.time + seconds))
        self._announced = floor(self.time / self._gap)
        return self.time >= due


def watch(announces_every, listens=True):
    """The grabs for each frame, and how late a frame was seen on average."""
    page = Page(announces_every)
    camera, seen = Camera(page, page, page.await_drawing if listens else None), {}
    while page.time < FRAMES * FRAME:
        number = int(camera.next_frame(Rect(0, 0, 1, 1))[0].max())
        seen.setdefault(number, page.time - number * FRAME)
        camera.rest()
    assert len(seen) >= FRAMES
    return page.grabs / FRAMES, np.mean(list(seen.values()))


def test_announced_frames_take_one_grab_each_and_are_seen_at_once():
    grabs, lateness = watch(FRAME)
    assert grabs < 1.2
    assert lateness < 0.001


@pytest.mark.parametrize("announces_every", [99, 0.0001], ids=["never", "all the time"])
def test_announcements_that_mislead_do_no_worse_than_none(announces_every):
    (grabs, lateness), (usual_grabs, usual_lateness) = watch(announces_every), watch(99, listens=False)
    assert grabs < usual_grabs + 1
    assert lateness < usual_lateness + 0.001
