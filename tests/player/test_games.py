"""Whole games on the screen in memory."""

import gc
from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import COVERED, DIFFICULTIES, EASY, FLAG, HARD, MEDIUM, marked
from bot.devices import Button, Rect
from bot.formats.settings import Settings
from bot.games.practice.art import Look
from bot.games.practice.game import PracticeGame
from bot.games.rules import deal
from tests.player.support import FIRST_DIG, coin_flip_game, play
from tests.practice import tints
from tests.practice.faults import Covered, Escaped, Frozen, Lagging, SwappedButtons
from tests.practice.log import Fate
from tests.practice.scenery import Setup
from tests.support import costly

difficulties = st.sampled_from(list(DIFFICULTIES.values()))
seeds = st.integers(0, 10**6)
SMALL = (Rect(0, 0, 700, 640),)
SCREENS = {
    "67%": Setup(scale=0.67),
    "a Mac": Setup(SMALL, tint=tints.display_p3),
    "a night light": Setup(SMALL, tint=tints.warm),
    "the Search page": Setup(search_page=True),
    "a pointer in the capture": Setup(pointer_drawn=True),
    "slow grabs": Setup(grab_cost=0.02),
    "the screen's corner": Setup(origin=(0, 0)),
}


def first_dig(run):
    return next(click for click in run.clicks if click.button is Button.LEFT)


def assert_won_cleanly(run):
    assert (run.error, run.results, run.outcomes[0].guesses) == (None, ["won"], 0)
    assert all(click.fate is Fate.ON_BOARD and not click.restarted for click in run.clicks)


@costly
@given(difficulties, seeds, st.booleans())
def test_a_fair_deal_is_won_without_a_guess(difficulty, seed, serif):
    run = play(PracticeGame(difficulty, seed, look=Look(serif)))
    assert_won_cleanly(run)
    assert run.outcomes[0].clicks == len(run.clicks)
    assert not any(click.on_panel for click in run.clicks)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("seed", "latency"), [(34, 0.027), (475, 0.027), (642, 0.027), (126, 0.08), (80, 0.3), (359, 0.3), (531, 0.3)]
)
@pytest.mark.parametrize("chording", [False, True])
def test_last_cells_that_are_open_under_the_turf_draw_no_volley_onto_the_end_panel(
    monkeypatch, seed, latency, chording
):
    if chording:
        monkeypatch.setattr("bot.player.plan.planner._SMALL_BOARD", 0)
    run = play(PracticeGame(EASY, seed), Setup(latency=latency))
    assert_won_cleanly(run)
    assert not any(click.on_panel for click in run.clicks)


@pytest.mark.sampled
@pytest.mark.parametrize("screen", SCREENS)
def test_a_game_is_won_on(screen):
    assert_won_cleanly(play(setup=SCREENS[screen]))


@pytest.mark.sampled
@pytest.mark.parametrize("scale", [1, 1.25, 1.5, 2])
@pytest.mark.parametrize("name", DIFFICULTIES)
def test_clicks_land_mid_cell_at_every_scale(name, scale):
    game = PracticeGame(DIFFICULTIES[name], seed=2)
    game.resume_midway(0.7)
    run = play(game, Setup((Rect(0, 0, 1300, 1200),), scale=scale))
    assert_won_cleanly(run)
    for click in run.clicks:
        assert click.point == pytest.approx(run.desk.centre(click.cell), abs=1)


@pytest.mark.parametrize("density", [1, 2])
def test_it_plays_on_a_monitor_at_negative_coordinates_with_one_or_two_pixels_a_point(density):
    monitors = (Rect(0, 0, 600, 400), Rect(-700, -250, 700, 600))
    run = play(PracticeGame(EASY), Setup(monitors, origin=(-600, -120), pixels_per_point=density))
    assert_won_cleanly(run)
    assert run.clicks[0].point == pytest.approx(run.desk.centre(run.clicks[0].cell), abs=1)


def test_pixel_fix_is_added_to_every_click():
    run = play(setup=Setup(pointer_offset=(-20, 17)), settings=Settings(pixel_fix=(20, -17)))
    assert_won_cleanly(run)


@pytest.mark.parametrize("lag", [0, 0.5])
def test_the_verdict_is_the_games_own(lag):
    runs = [play(coin_flip_game(mined), faults=[Lagging(seconds=lag)]) for mined in (0, 1)]
    assert sorted(run.results[0] for run in runs) == ["lost", "won"]
    for run in runs:
        [outcome] = run.outcomes
        assert outcome.guesses >= 1
        assert bool(outcome.fatal_guess) == (outcome.result == "lost")
        assert not run.said, "a lost guess is not worth a report"


def test_no_guess_hands_the_game_over_with_the_odds():
    run = play(coin_flip_game(0), guessing=False)
    assert "the game is yours" in run.error
    assert "50%" in run.error
    assert marked(run.desk.game.position(), COVERED + FLAG).bit_count() == EASY.board.mines + 1


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(6))
def test_any_deal_is_played_to_its_end_and_only_a_guess_loses(seed):
    run = play(PracticeGame(HARD, dealer=lambda first: deal(HARD.board, first, Random(seed))))
    [outcome] = run.outcomes
    assert run.results == ["won"] or outcome.fatal_guess.cell in [click.cell for click in run.clicks if click.dug_mine]


def test_flags_stand_on_mines_and_on_nothing_else():
    run = play(flags=True)
    assert_won_cleanly(run)
    in_play = run.clicks[run.clicks.index(first_dig(run)) :]  # that dig throws the probe's flag off
    right_clicked = Counter(click.cell for click in in_play if click.button is Button.RIGHT)
    flagged = [cell for cell, count in right_clicked.items() if count % 2]
    assert len(flagged) == len(set(flagged)) > 0.8 * MEDIUM.board.mines
    assert set(flagged) <= run.desk.game.mines


def test_a_delay_is_waited_out_after_each_round_of_clicks():
    run = play(PracticeGame(EASY, seed=1), settings=Settings(delay=1))
    assert_won_cleanly(run)
    pauses = [later.sent - click.sent for click, later in zip(run.clicks, run.clicks[1:], strict=False)]
    assert all(pause < 0.1 or 1 <= pause < 1.1 for pause in pauses)
    assert max(pauses) >= 1


def test_without_a_delay_it_digs_while_the_first_turf_still_flies():
    run = play()
    assert run.clicks[run.clicks.index(first_dig(run)) + 1].sent - first_dig(run).sent < 0.4


@costly
@given(difficulties, seeds, st.floats(0.2, 0.9))
def test_a_game_is_taken_over_with_right_and_wrong_flags(difficulty, seed, share):
    game = PracticeGame(difficulty, seed)
    game.resume_midway(share, right_flags=5, wrong_flags=3)
    if game.state.ended:
        return
    wrong = {cell for cell, mark in enumerate(game.position().marks) if mark == FLAG} - game.mines
    run = play(game)
    assert_won_cleanly(run)
    assert {click.cell for click in run.clicks if click.button is Button.RIGHT} == wrong


@pytest.mark.parametrize(
    "seed", [31, 1053, 1899, 665], ids=["like a 7", "like a flag", "as the screen goes still", "buttons swapped"]
)
def test_flags_that_we_send_flying_deceive_nothing(seed):
    random = Random(seed)
    game = PracticeGame((EASY, MEDIUM, HARD)[seed % 3], seed)
    game.resume_midway(random.uniform(0.1, 0.8), random.randrange(12), random.randrange(1, 10))
    run = play(game, faults=[SwappedButtons()] if seed == 665 else [])
    assert_won_cleanly(run)
    assert not run.said


def test_flags_on_an_untouched_board_do_not_block_the_first_dig():
    game = PracticeGame(HARD)
    game.resume(flags=[0, HARD.board.cell(10, 12), HARD.board.cell(10, 13)])
    assert_won_cleanly(play(game))


def test_games_follow_one_another_without_sitting_through_the_celebration():
    run = play(PracticeGame(EASY), games=4)
    assert run.results == ["won"] * 4
    assert sum(click.restarted for click in run.clicks) == 3
    assert run.ended_at < 3 * 6
    assert all(click.fate is Fate.ON_BOARD for click in run.clicks)


@pytest.mark.sampled
@pytest.mark.parametrize(("grab_cost", "latency"), [(0.008, 0.05), (0.012, 0.05), (0.024, 0.08)])
def test_a_panel_that_comes_up_between_two_looks_is_no_new_game(grab_cost, latency):
    run = play(PracticeGame(EASY), Setup(grab_cost=grab_cost, latency=latency), games=3)
    assert run.results == ["won"] * len(run.desk.log.results) == ["won"] * 3


@pytest.mark.slow
def test_the_next_game_starts_after_a_loss_too():
    runs = [play(coin_flip_game(mined), games=2) for mined in (0, 1)]
    assert ["lost", "lost"] in [run.results for run in runs]


@pytest.mark.parametrize(
    ("name", "won"), [("easy", False), ("medium", True), pytest.param("hard", False, marks=pytest.mark.slow)]
)
def test_a_finished_game_is_restarted_and_not_counted(name, won):
    game = PracticeGame(DIFFICULTIES[name], seed=1)
    game.resume_midway(1 if won else 0.5)
    game.resume(set(range(game.difficulty.board.size)) - game.mines if won else [min(game.mines)])
    game.advance(0)
    run = play(game)
    assert run.results == ["won"]
    assert sum(click.restarted for click in run.clicks) == 1


def test_searches_and_games_leave_no_screenshot_for_the_garbage_collector():
    """It does not count an array's bytes, so it would let hundreds of megabytes pile up."""
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        run = play(PracticeGame(EASY), faults=[Covered(at=0, lasts=0.5)], games=2)
        gc.collect()
        kept = [each for each in gc.get_referents(*gc.garbage) if isinstance(each, np.ndarray)]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert run.results == ["won"] * 2
    assert len(kept) == 0


def test_the_timings_account_for_the_whole_game():
    run = play()
    [outcome] = run.outcomes
    assert outcome.seconds == pytest.approx(run.ended_at - first_dig(run).sent, abs=0.01)
    assert outcome.timings.work["click"] == pytest.approx(len(run.clicks) * Setup.click_cost, rel=0.2)
    assert min(outcome.timings.waits()["open to read"]) >= 0


def test_the_page_is_left_in_peace_while_it_deals():
    run = play(PracticeGame(HARD), faults=[Frozen(after=1, lasts=1), Escaped(0.45, after=1)], chords=False)
    assert len(run.clicks) == 1
    assert run.desk.log.grabs - play(PracticeGame(HARD), faults=[Escaped(after=1)], chords=False).desk.log.grabs <= 30
    assert run.ended_at < FIRST_DIG + 0.5


def test_a_guess_follows_at_once_on_the_last_thing_seen():
    [outcome] = play(coin_flip_game(mined=0)).outcomes
    stages = outcome.timings.stages
    guessed_at = max(stages["clicked"].values())
    seen_at = max(time for time in stages["open"].values() if time <= guessed_at)
    assert outcome.guesses == 1
    assert guessed_at - seen_at < 0.1


@pytest.mark.parametrize("seed", [19, 25])
def test_the_probes_own_flag_falling_back_is_no_sign_of_swapped_buttons(monkeypatch, seed):
    monkeypatch.setattr("bot.player.plan.planner._SMALL_BOARD", 0)
    assert_won_cleanly(play(PracticeGame(EASY, seed), Setup(page_cost=0.0006, latency=0.02)))
