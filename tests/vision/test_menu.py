"""The difficulty menu is found by its look, in any language and theme, and nothing else passes for it."""

import json

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.board import DIFFICULTIES, MEDIUM
from bot.devices import Button, Point
from bot.formats.pictures import to_frame
from bot.games.practice.art import Look
from bot.games.practice.game import PracticeGame
from bot.games.practice.header import menu_button, menu_item_at
from bot.vision.grid import Grid
from bot.vision.header.menu import find_menu
from tests.practice import tints
from tests.practice.desk import Desk
from tests.practice.scenery import Setup
from tests.support import ROOT

LABELS = [("Easy", "Medium", "Hard"), ("Leicht", "Mittel", "Schwer"), ("Nivel facil", "Nivel medio", "Nivel dificil")]
GRID = Grid.of(MEDIUM.board, (0, 60, 540, 420))


def opened(game):
    game.press(30, -30, Button.LEFT)
    game.release(30, -30)
    return game


def on_canvas(spot, difficulty):
    return Point(*(round(cells * difficulty.cell_size) for cells in spot))


@given(
    st.sampled_from(list(DIFFICULTIES.values())),
    st.builds(Look, labels=st.sampled_from(LABELS), dark=st.booleans()),
    st.builds(Setup, scale=st.floats(0.67, 1.5), tint=st.sampled_from([None, tints.warm, tints.display_p3])),
    st.integers(-30, 50),
)
def test_the_button_and_then_its_items_are_found(difficulty, look, setup, pointer):
    desk = Desk(PracticeGame(difficulty, look=look), setup)

    def seen():
        desk.devices.clock.sleep(0.02)
        return find_menu(desk.devices.screen.grab(setup.monitors[0]), Grid.of(difficulty.board, desk.box))

    assert menu_button(difficulty, look).holds(on_canvas(seen().button, difficulty))
    assert seen().items == ()
    opened(desk.game).point_at(50, pointer)
    assert [menu_item_at(on_canvas(item, difficulty), look) for item in seen().items] == list(DIFFICULTIES.values())


def test_a_page_that_runs_from_right_to_left_has_it_at_the_other_end():
    picture = opened(PracticeGame(MEDIUM)).picture()
    menu, mirrored = find_menu(picture, GRID), find_menu(cv2.flip(picture, 1), GRID)
    assert np.allclose([(18 - x, y) for x, y in mirrored.items], menu.items, atol=0.05)


@pytest.mark.parametrize(
    "area", [np.s_[:60, :120], np.s_[:, :], np.s_[15:45, 16:100]], ids=["a window", "all", "a blank plate"]
)
def test_a_hidden_button_is_not_found(area):
    picture = PracticeGame(MEDIUM).picture().copy()
    picture[area] = 255
    assert find_menu(picture, GRID) is None


@pytest.mark.parametrize("lines", [0, 2, 4, 5])
def test_a_list_of_any_other_length_is_not_taken_for_the_three_difficulties(lines):
    picture = opened(PracticeGame(MEDIUM)).picture()
    blank, line = picture[45:50, 16:112], picture[73:96, 16:112]
    other = np.concatenate([blank, *([line] * lines or [np.full((69, 96, 4), 255, np.uint8)]), blank])
    picture = PracticeGame(MEDIUM).picture().copy()
    picture[45 : 45 + len(other), 16:112] = other
    assert find_menu(picture, GRID).items == ()


@pytest.mark.parametrize("name", ["benily_mp4_f600", "brandon_retina_easy_fresh", "pangene_hard_fresh"])
def test_the_button_is_found_in_published_screenshots(name):
    path = ROOT.parent / "shared" / "captures" / "public" / f"{name}.png"
    if not path.exists():
        pytest.skip("the published screenshots are not here")
    label = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    difficulty = DIFFICULTIES[label["difficulty"]]
    with Image.open(path) as image:
        menu = find_menu(to_frame(image), Grid.of(difficulty.board, label["board"]))
    assert on_canvas(menu.button, difficulty) == pytest.approx((50, -30), abs=12)
