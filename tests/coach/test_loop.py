"""The coach's loop, with a person's clicks."""

from dataclasses import replace

import pytest

from bot.advice import Verdict
from bot.board import EASY, HARD, MEDIUM, Board, State
from bot.camera import find_placement
from bot.coach import finder
from bot.coach.eraser import LONGEST_LAG
from bot.coach.lesson import Lesson, Show
from bot.coach.marks import Shape
from bot.devices import Button, Point
from bot.games.practice.game import PracticeGame
from bot.games.practice.header import menu_button, menu_list
from bot.google.colours import BLASTS
from bot.solver import analyse
from tests.coach.support import Table
from tests.practice.faults import Covered, Jumped, Moved, Restarted, Veiled
from tests.practice.scenery import Setup
from tests.practice.tints import display_p3

RINGS = Shape.BIG_RING, Shape.SMALL_RING


def midway(difficulty=MEDIUM, **options):
    game = PracticeGame(difficulty, seed=1)
    game.resume_midway(0.4)
    return Table(game, **options).wait(0.6)


def endgame(mines):
    """On Easy, with every cell dug that logic can reach."""
    game = PracticeGame(EASY, dealer=lambda _: frozenset(mines))
    game.resume([44])
    while safe := analyse(game.position()).proofs.safe:
        game.resume(safe)
    return Table(game).wait(0.6)


@pytest.mark.parametrize(
    ("show", "setup", "lag"),
    [
        (Show.HINT, Setup(), 0),
        (Show.SAFE, Setup(scale=0.8, tint=display_p3, pixels_per_point=2, search_page=True), 0.05),
        (Show.CHANCES, Setup(scale=0.67), 0.2),
    ],
)
def test_digging_only_what_is_marked_wins_with_no_guess(show, setup, lag):
    table = Table(PracticeGame(EASY, seed=2), setup, show, lag=lag).wait(0.3)
    while not table.endings:
        assert not table.marked(Shape.BROKEN_RING)
        rings = table.marked(*RINGS) & table.covered()
        table.click(min(rings), then=0.15) if rings else table.wait(0.05)
    assert table.game.state is State.WON
    table.wait(0.5)
    assert [ending.lines for ending in table.endings] == [("You won.", "No dig was a guess.")]
    assert not table.marked()


def test_each_level_shows_more_than_the_one_before():
    nothing, hint, safe, chances = (midway(show=show) for show in (Show.NOTHING, Show.HINT, Show.SAFE, Show.CHANCES))
    truth, advice = analyse(safe.game.position()).proofs, hint.lesson.hint
    assert (nothing.marked(), nothing.words) == (set(), "")
    assert (hint.marked(*RINGS), hint.marked(Shape.SQUARE)) == ({advice.cell}, set(advice.numbers))
    assert hint.words == "\n".join(advice.lines)
    assert (safe.marked(*RINGS), safe.marked(Shape.CROSS)) == (truth.safe, truth.mines)
    assert chances.marked(Shape.LABEL) == chances.covered() - truth.safe - truth.mines


@pytest.mark.parametrize("show", [Show.NOTHING, Show.SAFE])
def test_warns_of_a_wrong_flag_until_it_is_taken_off(show):
    table = midway(show=show)
    proofs, cell = table.lesson.analysis.proofs, table.lesson.hint.cell
    table.click(min(proofs.mines), Button.RIGHT, then=0).click(cell, Button.RIGHT, then=0.8)
    assert table.marked(Shape.WARNING) == {cell}
    assert min(proofs.mines) not in table.marked()
    assert table.words.count("is wrong") == 1
    table.click(cell, Button.RIGHT, then=1.7)
    assert not table.marked(Shape.WARNING)
    assert table.words.count("is wrong") == 1


@pytest.mark.parametrize("fault", [Covered, Veiled, Moved, Jumped])
def test_the_marks_leave_a_board_that_is_covered_or_moved_and_come_back(fault):
    table = midway()
    before = table.marked()
    table.desk.add(fault(table.desk.time, lasts=1))
    assert not table.wait(0.1).marked()
    assert bool(table.wait(0.8).marked()) == (fault in (Moved, Jumped))
    assert table.wait(1).marked() == before
    assert not table.endings


@pytest.mark.parametrize("colour", BLASTS)
def test_a_mine_of_any_colour_is_seen_where_its_cross_was(colour, monkeypatch):
    monkeypatch.setattr("bot.games.practice.round.BLASTS", [colour])
    table = midway()
    mine = min(table.marked(Shape.CROSS))
    assert table.click(mine, then=1).endings[0].review.fatal == mine


def test_a_provable_mine_is_named_with_its_proof_and_the_next_game_is_followed():
    table = midway()
    mine = min(table.marked(Shape.CROSS))
    (ending,) = table.click(mine, then=1).endings
    assert (ending.result, ending.review.fatal, ending.review.verdict) == (State.LOST, mine, Verdict.PROVABLE_MINE)
    assert ending.review.missed.steps[-1].text in table.words
    assert not table.marked()
    table.desk.add(Restarted(table.desk.time))
    (first,) = table.wait(0.6).marked()
    assert table.click(first, then=1).marked(*RINGS) == analyse(table.game.position()).proofs.safe
    assert len(table.endings) == 1


def test_a_needless_guess_is_named_after_the_lucky_one_before_it():
    table = midway(show=Show.CHANCES)
    neighbours, mines = MEDIUM.board.neighbours, table.game.mines
    lucky = max(cell for cell in table.marked(Shape.LABEL) - mines if mines & set(neighbours[cell]))
    fatal = min(table.click(lucky, then=1).marked(Shape.LABEL) & mines)
    review = table.click(fatal).endings[0].review
    assert (review.fatal, review.verdict) == (fatal, Verdict.NEEDLESS_GUESS)
    assert [move.cell for move in review.lucky] == [lucky]


def test_a_forced_guess_is_bad_luck():
    table = endgame([0, 20, 21, 22, 79, 77, 70, 9, 39, 59])
    (guess,) = table.marked(Shape.BROKEN_RING)
    assert guess in table.covered()
    (mine,) = table.game.mines & {0, 10}
    assert table.click(mine, then=1).endings[0].review.verdict is Verdict.BAD_LUCK


def test_a_chord_round_a_wrong_flag_is_traced_to_the_mine_that_it_dug():
    table = midway(show=Show.HINT)
    marks, covered, mines = table.game.position().marks, table.covered(), table.game.mines
    around = [set(cells) & covered for cells in MEDIUM.board.neighbours]
    one = next(cell for cell, mark in enumerate(marks) if mark == "1" and len(around[cell]) > 1)
    table.click(min(around[one] - mines), Button.RIGHT).click(one, Button.MIDDLE)
    assert {table.endings[0].review.fatal} == around[one] & mines


def test_a_restart_in_mid_game_takes_the_marks_down_and_is_no_ending():
    table = midway()
    table.desk.add(Restarted(table.desk.time))
    assert len(table.wait(0.15).marked()) <= 1
    assert table.wait(0.5).marked() == {MEDIUM.board.cell(7, 9)}
    assert not table.endings


def test_follows_a_change_of_difficulty():
    table = midway()
    game = table.game
    button, items = menu_button(MEDIUM, game.look), menu_list(game.look)
    for x, y in ((button.left + 5, button.top + 5), (items.left + 20, items.top + items.height - 12)):
        left, top, _, _ = table.desk.box
        table.desk.devices.mouse.click(Point(round(left + x), round(top + y)), Button.LEFT)
        table.wait(0.6)
    assert table.lesson.position.board == game.difficulty.board == HARD.board
    assert table.marked() == {HARD.board.cell(10, 12)}
    assert not table.endings


def test_a_total_that_the_counter_gave_for_a_moment_is_not_used(monkeypatch):
    shortfalls = [4]

    def find_while_the_counter_lags(*arguments):
        found = find_placement(*arguments)
        grid = found.scene.grid.with_mines(found.board.mines - (shortfalls or [0]).pop(), found.scene.grid.scale)
        return replace(found, scene=replace(found.scene, grid=grid))

    monkeypatch.setattr(finder, "find_placement", find_while_the_counter_lags)
    assert {lesson.position.board for lesson in midway().all(Lesson)} == {MEDIUM.board}


def test_coaches_a_board_of_another_size_with_the_total_from_its_counter():
    table = midway(Board(rows=16, columns=30, mines=99))
    assert table.lesson.position == table.game.position()
    assert table.marked(*RINGS) == analyse(table.game.position()).proofs.safe != set()


def test_a_game_that_was_over_before_the_coach_came_is_not_reviewed():
    game = PracticeGame(MEDIUM)
    game.resume_midway(0.4)
    game.resume([min(game.mines)])
    table = Table(game).wait(0.5)
    assert (table.events, table.said) == ([], ["Waiting for a new game."])


def test_a_still_board_is_seldom_grabbed_and_never_redrawn():
    table = midway().wait(LONGEST_LAG + 1)
    grabs, events, picture = table.desk.log.grabs, len(table.events), table.glass.picture
    table.wait(5)
    assert table.desk.log.grabs - grabs <= 100
    assert len(table.events) == events
    assert table.glass.picture is picture


def test_marks_that_never_show_move_to_a_window():
    table = midway(visible=False).wait(LONGEST_LAG)
    assert table.glass.picture is None
    assert table.window.picture is not None
    assert "a window of their own" in table.said[-1]


def test_cells_too_small_for_marks_get_the_window():
    table = midway(HARD, setup=Setup(scale=0.56))
    assert table.glass.picture is None
    assert table.window.picture is not None
