"""The coach's marks, through Xwayland."""

import json
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from bot.board import MEDIUM
from bot.desktop.overlay import open_overlay
from bot.devices import Rect
from bot.games.practice.window import practice_window
from bot.google.colours import GRASS
from bot.vision import find_scene
from tests.desktop.sessions.gnome import SIZE
from tests.desktop.sessions.session import until


@pytest.mark.parametrize("scale", [1, 1.25])
def test_the_marks_lie_on_their_cells_and_a_click_goes_through(person, start_bot):
    with practice_window(MEDIUM, seed=2):
        coach = start_bot("coach", "--json", "--show", "chances")
        person.share_screen()
        row, column = json.loads(coach.stdout.readline())["move"]
        grid = find_scene(person.look()).grid
        left, top = (round(side) for side in grid.pixel(column - 0.5, row - 0.5))

        def ring():
            around = person.look()[top:, left:][: round(2 * grid.pitch), : round(2 * grid.pitch)]
            return np.argwhere(around[..., :3].max(axis=-1) < 110).tolist()

        black = np.array(until(ring, "the mark"))
        assert (black.min(axis=0) + black.max(axis=0) + 1) / 2 == pytest.approx([grid.pitch] * 2, abs=2)
        person.click(*grid.pixel(column + 0.07, row + 0.5))
        line = json.loads(coach.stdout.readline())
        while not line["safe"] or "?" in "".join(line["grid"]):
            line = json.loads(coach.stdout.readline())
        assert line["grid"][row][column] == "0"
        marks, certain = np.array([list(marks) for marks in line["grid"]]), line["safe"] + line["mines"]
        edge = (marks == "#") & (cv2.dilate((marks != "#").astype(np.uint8), None) > 0)
        row, column = next(place for place in np.argwhere(edge).tolist() if place not in certain)
        x, y = (round(side) for side in grid.pixel(column + 0.5, row + 0.25))
        until(
            lambda: person.look()[y : y + round(grid.pitch / 2), x - 5 : x + 5, :3].max(axis=-1).min() < 130,
            "a percentage",
        )
        x, y = (round(side) for side in grid.pixel(0.5, 0.25))
        until(lambda: tuple(person.look()[y, x, 2::-1]) == GRASS[0], "grass with no shadow")


@pytest.mark.parametrize("scale", [1, 1.25])
def test_the_marks_come_down_again(person, scale):
    def pink():
        return (person.look()[..., :3] == (255, 0, 255)).all(axis=-1).any()

    layout = Rect(0, 0, *(round(side / scale) for side in SIZE))
    region, marks = Rect(200, 200, 400, 300), np.zeros((300, 400, 4), np.uint8)
    marks[100:140, 10:50] = (255, 0, 255, 255)
    with closing(open_overlay(SimpleNamespace(layout=layout, monitors=lambda: [Rect(0, 0, *SIZE)]))) as overlay:
        bare = person.look()[200:500, 200:600, :3]
        for take_down in (overlay.hide, lambda: overlay.show(region, marks * 0)):
            overlay.show(region, marks)
            until(pink, "the marks")
            take_down()
            until(lambda: (person.look()[200:500, 200:600, :3] == bare).all(), "the marks to go")
