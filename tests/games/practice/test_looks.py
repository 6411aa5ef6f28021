"""The page's pixels, against what is known of the real game."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import EASY, HARD, MEDIUM
from bot.devices import Button
from bot.games.practice.art import Look, dirt_tile
from bot.games.practice.game import PracticeGame
from bot.games.practice.panels import panel_area
from bot.games.practice.turf import Air, flying_flag, turf
from bot.google.colours import BLASTS, DIRT, FLAG_RED, GRASS, HEADER, INKS, RIM, SKY, WATER
from tests.practice.support import bounds, canvas, centre, click, matching, rgb, tile, walled_game, win


@pytest.mark.parametrize(("difficulty", "size"), [(EASY, (420, 450)), (MEDIUM, (480, 540)), (HARD, (560, 600))])
def test_a_fresh_board_is_checkered_grass_under_the_header(difficulty, size):
    game = PracticeGame(difficulty)
    assert game.picture().shape == (*size, 4)
    assert rgb(game.picture()[59, 0]) == HEADER
    for cell, parity in [(0, 0), (1, 1), (difficulty.board.columns, 1)]:
        assert matching(tile(game, cell), GRASS[parity]).all()


def test_only_an_untouched_medium_board_has_the_card():
    def has_card(game):
        return not matching(canvas(game), GRASS[0], 10).all()

    game = PracticeGame(MEDIUM)
    assert has_card(game)
    assert not has_card(PracticeGame(HARD))
    game.resume(flags=[0, 0])
    assert not has_card(game)
    game.restart()
    assert not has_card(game)


@pytest.mark.parametrize("serif", [False, True])
@pytest.mark.parametrize("side", [25, 30, 45])
def test_each_digit_has_its_own_ink_in_the_middle_of_the_cell(side, serif):
    for number, ink in enumerate(INKS, 1):
        inked = matching(dirt_tile(side, 0, 0, number, False, Look(serif)), ink, 15)
        left, top, right, bottom = np.array(bounds(inked)) / side
        assert 0.25 < left < right < 0.75
        assert bottom - top == pytest.approx(0.56, abs=0.08)


def test_dirt_has_a_rim_only_beside_grass():
    game = walled_game()
    game.resume([0])
    assert matching(tile(game, 0), DIRT[0]).all()
    assert bounds(matching(tile(game, 14), RIM)) == (42, 0, 45, 45)


@pytest.mark.parametrize(("cell", "ground"), [(0, DIRT[0]), (4, (236, 209, 183)), (6, (191, 225, 124))])
def test_hover_pales_grass_and_numbers_but_not_blanks(cell, ground):
    game = walled_game()
    game.resume([0])
    before = game.picture()
    game.point_at(*centre(game, cell))
    assert rgb(tile(game, cell)[5, 5]) == ground
    game.point_at(-1, -1)
    assert np.array_equal(game.picture(), before)


def test_a_flag_grows_and_flies_off():
    game = walled_game()
    click(game, 44, Button.RIGHT)
    red = []
    for time in (0.02, 0.15, 1):
        game.advance(time)
        red.append(matching(canvas(game), FLAG_RED).sum())
    assert 0 < red[0] < red[1] == red[2]
    click(game, 44, Button.RIGHT)
    assert matching(canvas(game), FLAG_RED, 15).any()
    game.advance(2.7)
    assert not matching(canvas(game), FLAG_RED, 15).any()


def test_a_number_shows_from_under_its_turf_after_about_an_eighth_of_a_second():
    def frames_to_ink(seed):
        game = walled_game(seed=seed)
        game.resume([0])
        click(game, 36)
        for frame in range(60):
            game.advance(frame / 60)
            if matching(tile(game, 36), INKS[2], 15).any():
                return frame + 1
        return None

    frames = [frames_to_ink(seed) for seed in range(40)]
    assert min(frames) > 1
    assert 0.08 < np.mean(frames) / 60 < 0.18


def test_young_turf_cannot_be_told_from_grass_by_its_colour():
    game = walled_game()
    game.resume([0])
    click(game, 36)
    game.advance(0.04)
    assert rgb(tile(game, 36)[22, 22]) == GRASS[1]


@given(st.integers(0, 9999), st.floats(0.01, 0.5))
def test_turf_flies_by_whole_pixels_along_its_parabola_and_is_gone_within_a_second(seed, time):
    piece = turf(HARD, seed, 252, 0)
    air = Air()
    air.throw([piece])
    sky = np.zeros((500, 600, 4), np.uint8)
    air.draw(sky, time)
    cover = sky[..., 3] / 255
    y, x = ((cover * (places + 0.5)).sum() / cover.sum() for places in np.indices(cover.shape))
    assert x == pytest.approx(int(312.5 + piece.speed_x * time + 0.5), abs=0.45)
    assert y == pytest.approx(int(262.5 + piece.speed_y * time + 200 * time**2 + 0.5), abs=0.45)
    assert cover.sum() ** 0.5 == pytest.approx(25 * min(piece.size - 1.25 * time, 1), abs=1)
    assert 0.8 <= air.clear_at <= 0.96


def test_the_opening_shakes_the_cells_for_a_second_within_the_canvas():
    game = walled_game()
    click(game, 6)
    shifts = []
    for frame in range(70):
        game.advance(frame / 60)
        assert rgb(game.picture()[59, 0]) == HEADER
        assert matching(canvas(game)[:, 0], GRASS[0], 8).all()
        assert matching(canvas(game)[-1, :200], GRASS[0], 8).all()
        shifts.append(np.flatnonzero(canvas(game)[337, :90, 2] > 166)[0] - 45)
    assert max(map(abs, shifts)) <= 4
    assert min(shifts) < -1 < 1 < max(shifts)
    assert set(shifts[60:]) == {0}


def test_a_win_flashes_and_then_fills_with_water_from_the_top():
    game = walled_game()
    game.resume([0])
    win(game)
    assert tile(game, 75)[40, 5, 0] > GRASS[0][2] + 40
    game.advance(1.1)
    assert (rgb(tile(game, 0)[5, 5]), rgb(tile(game, 71)[5, 5])) == (WATER[0], DIRT[0])
    game.advance(2)
    assert rgb(tile(game, 71)[5, 5]) == WATER[0]


def test_after_a_loss_the_dug_mine_shows_first():
    game = walled_game()
    game.resume([0])
    click(game, 75)
    game.advance(0.15)
    assert not matching(tile(game, 75)[30:-5, 5:-5], GRASS[0], 15).any()
    assert matching(tile(game, 9)[5:-5, 5:-5], GRASS[1], 15).all()
    game.advance(3)
    assert all(rgb(tile(game, mine)[3, 3]) in BLASTS for mine in game.mines)


@pytest.mark.parametrize("won", [True, False])
def test_the_panels_ground_tells_the_result_and_the_panel_fades_after_a_restart(won):
    game = walled_game()
    click(game, 0)
    if won:
        win(game)
    else:
        click(game, 5)
    game.advance(10)
    left, top, width, height = panel_area(EASY)
    assert rgb(canvas(game)[top + 20, left + 20]) == SKY
    assert matching(canvas(game)[top + height - 25, left : left + width], DIRT[0]).any() != won
    game.type_key("r")
    greens = []
    for time in (10, 10.15, 10.3):
        game.advance(time)
        greens.append(canvas(game)[5, 5, 1])
    assert greens[0] < 80 < greens[1] < 200
    assert np.array_equal(game.picture(), walled_game().picture())


moves = st.lists(st.tuples(st.sampled_from(["dig", "flag", "hover"]), st.integers(0, 79), st.floats(0, 1)), max_size=12)


@given(moves, st.booleans())
def test_a_picture_does_not_depend_on_which_frames_were_drawn_before(moves, finish):
    def play(watched):
        game, time = walled_game(), 0
        for move, cell, pause in moves:
            if move == "hover":
                game.point_at(*centre(game, cell))
            else:
                click(game, cell, Button.LEFT if move == "dig" else Button.RIGHT)
            if watched:
                game.picture()
            game.advance(time := time + pause)
        if finish:
            game.resume(flags=[cell for cell, mark in enumerate(game.position().marks) if mark == "F"])
            click(game, 0)
            for cell in set(range(80)) - game.mines:
                click(game, cell)
        for _ in range(4):
            if watched:
                game.picture()
            game.advance(time := time + 0.35)
        return game.picture()

    assert np.array_equal(play(watched=True), play(watched=False))


def test_a_flag_flies_over_turf_that_is_thrown_later():
    air, picture = Air(), np.zeros((360, 450, 4), np.uint8)
    air.throw([flying_flag(EASY, 0, 44, 0)])
    air.throw([turf(EASY, 0, 44, 0)])
    air.draw(picture, 0.01)
    assert rgb(picture[202, 202]) == pytest.approx(FLAG_RED, abs=1)
