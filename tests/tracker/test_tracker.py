"""The tracker follows a game that somebody else plays."""

from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import COVERED, EASY, FLAG, MEDIUM, NUMBERS, Board, State, each, grown
from bot.camera import Camera
from bot.devices import Button
from bot.games.practice.game import PracticeGame
from bot.google.colours import FLAG_RED
from bot.tracker import Tracker, Visibility
from bot.tracker.masks import cells_of, truths_of
from bot.watcher import Watcher
from tests.practice import faults, tints
from tests.practice.desk import Desk
from tests.practice.scenery import Setup
from tests.practice.tabs import STILLS
from tests.support import costly


def board_at(desk):
    return Watcher(desk.devices.screen, desk.devices.clock).wait_for(0)


class Onlooker:
    def __init__(self, game, setup=None):
        self.game, self.desk = game, Desk(game, setup)
        screen, self._clock = self.desk.devices.screen, self.desk.devices.clock
        self._camera, self._tracker = Camera(screen, self._clock), Tracker(board_at(self.desk))

    def click(self, cell, button=Button.LEFT):
        self.desk.devices.mouse.click(self.desk.centre(cell), button)

    def watch(self, seconds):
        observations = []
        for _ in range(round(seconds * 30)):
            observations.append(self._tracker.see(*self._camera.next_frame(self._tracker.placement.region)))
            self._clock.sleep(1 / 30)
        return observations


@costly
@given(st.integers(0, 10**6), st.sampled_from([None, tints.display_p3]))
def test_flags_come_and_go_and_cells_open_unasked(seed, tint):
    random, game = Random(seed), PracticeGame(MEDIUM, seed)
    game.resume_midway(0.3, right_flags=2, wrong_flags=2)
    onlooker = Onlooker(game, Setup(tint=tint))
    history = onlooker.watch(0.1)
    for _ in range(10):
        marks = game.position().marks
        safe = [cell for cell, mark in enumerate(marks) if mark == COVERED and cell not in game.mines]
        flagged = [cell for cell, mark in enumerate(marks) if mark == FLAG]
        cells, button = random.choice([(safe, Button.LEFT), (safe, Button.RIGHT), (flagged or safe, Button.RIGHT)])
        onlooker.click(random.choice(cells), button)
        history += onlooker.watch(0.15)
    history += onlooker.watch(2)
    truth = game.position().marks
    for seen in history:
        assert (seen.visibility, seen.surprises) == (Visibility.PLAIN, ())
        assert all(mark == true for mark, true in zip(seen.known.position.marks, truth, strict=True) if mark in NUMBERS)
        assert set(each(seen.known.mines)) <= game.mines
    assert history[-1].settled
    assert history[-1].shown().marks == truth


@pytest.mark.parametrize("scale", [1, 1.5])
def test_an_eager_tracker_sees_cells_open_sooner_and_is_not_fooled_by_the_shake(scale):
    game = PracticeGame(MEDIUM, 2)
    desk = Desk(game, Setup(scale=scale))
    screen, clock = desk.devices.screen, desk.devices.clock
    placement = board_at(desk)
    patient, eager, lead = Tracker(placement), Tracker(placement, eager=True), 0
    for tick in range(90):
        frame, time = screen.grab(placement.region), clock.now()
        late, soon = (tracker.see(frame, time).known for tracker in (patient, eager))
        assert all(game.position().marks[cell] in NUMBERS for cell in each(soon.opened))
        lead += soon.opened.bit_count() - late.opened.bit_count()
        if tick % 4 == 0:
            for cell in list(each(soon.to_dig))[:2] if tick else [MEDIUM.board.size // 2 + 9]:
                desk.devices.mouse.click(desk.centre(cell), Button.LEFT)
        clock.sleep(1 / 60)
    assert lead > 0


@pytest.mark.parametrize("seed", range(4))
def test_a_loss_names_the_mine(seed):
    game = PracticeGame(EASY, seed)
    game.resume_midway(0.5)
    onlooker, mine = Onlooker(game), Random(seed).choice(sorted(game.mines))
    onlooker.watch(0.1)
    onlooker.click(mine)
    last = onlooker.watch(1)[-1]
    assert (last.result, last.fatal) == (State.LOST, mine)


@pytest.mark.parametrize(("difficulty", "pause"), [(EASY, 0.1), (MEDIUM, 0)])
def test_a_loss_is_never_taken_for_a_win_while_its_panel_fades_in(difficulty, pause):
    game = PracticeGame(difficulty, 3)
    game.resume_midway(0.5)
    onlooker = Onlooker(game)
    history = onlooker.watch(0.1)
    for _ in range(4):
        onlooker.click(min(game.mines))
        history += onlooker.watch(pause)
    history += onlooker.watch(1.5)
    assert game.panel_shown
    assert {seen.result for seen in history} == {None, State.LOST}
    assert history[-1].fatal in (None, min(game.mines))  # the panel may hide it, but no other mine is blamed


@pytest.mark.parametrize("share", [0.25, 0.45, 0.65])
def test_the_last_speck_of_a_flying_flag_is_no_3(share):
    game = PracticeGame(MEDIUM, 1)
    game.resume_midway(0.5)
    placement = board_at(Desk(game))
    tracker, still = Tracker(placement), placement.found_in
    blanks = [cell for cell, mark in enumerate(game.position().marks) if mark == "0"]
    tracker.see(still, 0)
    for time, cell, opacity in ((2, blanks[0], 1), (2.3, blanks[-1], share)):
        row, column = MEDIUM.board.place(cell)
        x, y = map(round, placement.scene.grid.pixel(column + 0.5, row + 0.5))
        frame = still.copy()
        frame[y - 3 : y + 4, x, :3] = opacity * np.array(FLAG_RED[::-1]) + (1 - opacity) * frame[y, x, :3]
        seen = tracker.see(frame, time)
    assert (seen.surprises, seen.known.position.marks[blanks[-1]]) == ((), "0")


@pytest.mark.parametrize("difficulty", [EASY, MEDIUM])
@pytest.mark.parametrize("shows", STILLS)
def test_another_tab_in_its_place_is_no_ending_and_the_game_goes_on_when_it_is_back(difficulty, shows):
    game = PracticeGame(difficulty, 3)
    game.resume_midway(0.4)
    onlooker = Onlooker(game)
    onlooker.desk.add(faults.OtherTab(0.3, shows, lasts=1))
    history = onlooker.watch(1.6)
    assert {(seen.result, seen.surprises) for seen in history} == {(None, ())}
    assert Visibility.PLAIN not in {seen.visibility for seen in history if 0.4 < seen.time < 1.2}
    assert (history[-1].visibility, history[-1].shown().marks) == (Visibility.PLAIN, game.position().marks)


def test_a_first_dig_is_timed_but_a_half_played_game_in_an_untouched_ones_place_is_not():
    dug, swapped = Onlooker(PracticeGame(MEDIUM)), Onlooker(PracticeGame(MEDIUM))
    dug.watch(0.2)
    dug.click(130)
    assert dug.watch(0.5)[-1].began_at == pytest.approx(dug.desk.log.clicks[0].sent, abs=0.2)
    swapped.desk.add(faults.OtherTab(0.2, "midway"))
    last = swapped.watch(0.7)[-1]
    assert (last.began_at, last.visibility, last.known.opened) == (None, Visibility.REPLACED, 0)


def test_a_restart_is_another_game():
    game = PracticeGame(EASY, 3)
    game.resume_midway(0.5)
    onlooker = Onlooker(game)
    onlooker.desk.add(faults.Restarted(0.2))
    history = onlooker.watch(0.8)
    assert (history[0].visibility, history[-1].visibility, history[-1].result) == (
        Visibility.PLAIN,
        Visibility.REPLACED,
        None,
    )


@pytest.mark.parametrize("opacity", [0.2, 0.35, 0.5])
def test_a_veil_over_a_game_that_is_all_but_won_is_no_win(opacity):
    game = PracticeGame(EASY, 3)
    game.resume_midway(0.5)
    last = next(
        cell
        for cell, around in enumerate(EASY.board.neighbours)
        if game.position().marks[cell] == COVERED and cell not in game.mines and game.mines & set(around)
    )
    game.resume(flags=[last])
    game.resume(set(range(EASY.board.size)) - game.mines)
    onlooker = Onlooker(game)
    onlooker.desk.add(faults.Veiled(0.1, opacity=opacity, fade=0.3))
    history = onlooker.watch(1.2)
    assert {seen.result for seen in history} == {None}
    assert history[-1].visibility is not Visibility.PLAIN


@given(st.integers(1, 12), st.integers(1, 12), st.integers(0, 2**144))
def test_sets_of_cells_grow_by_their_neighbours(rows, columns, bits):
    board = Board(rows, columns, 0)
    cells = bits % (1 << board.size)
    assert set(each(grown(cells, board))) == {n for cell in each(cells) for n in (cell, *board.neighbours[cell])}
    assert np.flatnonzero(truths_of(cells, board)).tolist() == list(each(cells))
    assert cells_of(truths_of(cells, board)) == cells


def test_the_tutorial_card_is_no_cover_even_if_a_window_hid_the_first_frame():
    placement = board_at(Desk(PracticeGame(MEDIUM)))
    tracker, frame = Tracker(placement), placement.found_in
    assert placement.reader.card(frame, placement.reader.scan(frame)).any()
    assert tracker.see(np.full_like(frame, 240), 0).visibility is Visibility.OCCLUDED
    assert tracker.see(frame, 0.1).visibility is Visibility.PLAIN


def test_a_larger_board_that_comes_before_the_first_frame_is_not_read_as_the_one_that_was_found():
    placement = board_at(Desk(PracticeGame(EASY)))
    game = PracticeGame(MEDIUM)
    game.resume_midway(0.3)
    seen = Tracker(placement).see(Desk(game).devices.screen.grab(placement.region), 0)
    assert (seen.visibility, seen.known.opened) == (Visibility.OCCLUDED, 0)
