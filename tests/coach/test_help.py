"""Where help is given, what H answers, and what counts as help."""

import pytest

from bot.board import COVERED, EASY, MEDIUM, NUMBERS
from bot.coach.course import Help
from bot.coach.lesson import Lesson, Situation
from bot.coach.options import Options, Show
from bot.coach.pace import Pace, Stage
from bot.coach.script import Script
from bot.devices import Button
from bot.games.practice.game import PracticeGame
from bot.solver import analyse
from bot.views.shapes import Shape
from tests.coach.support import Table
from tests.coach.test_loop import midway
from tests.progress.support import win
from tests.solver.support import grid

# A 1-1 at each end of a wall, too far apart for either to be at hand from the other.
TWO_ENDS = grid("############ 111111111111", 4)


def lessons(show, *sights):
    """The pace after these sights of TWO_ENDS, and the lesson that it leads to. Each is a time, a pointer and H."""
    pace = Pace(Options(show, patience=3))
    for sight in sights:
        pace.note(TWO_ENDS, *sight)
    return pace, Lesson.of(Situation(TWO_ENDS, True, pace.near, pace.stage, pace.question))


@pytest.mark.parametrize(("pointer", "move"), [(12, 2), (23, 9)])
def test_help_that_comes_by_waiting_is_at_the_pointer_and_then_stays_there(pointer, move):
    waiting = [(second, pointer, False) for second in range(1, 7)]
    elsewhere = [(second, 35 - pointer, False) for second in range(7, 20)]
    pace, lesson = lessons(Show.STUCK, (0, None, False), *waiting, *elsewhere)
    assert (lesson.hint.cell, lesson.stage, pace.help) == (move, Stage.ANSWER, Help.ANSWERS)


def test_a_hint_moves_to_the_pointer_only_when_h_is_pressed():
    assert lessons(Show.HINT, (0, 12, False), *((second, 23, False) for second in range(1, 20)))[1].hint.cell == 2
    assert lessons(Show.HINT, (0, 12, False), (1, 23, True))[1].hint.cell == 9


def test_the_first_stage_only_says_whether_to_guess():
    pace, lesson = lessons(Show.STUCK, (0, 12, False), (1, 12, True))
    diagram = lesson.diagram(Show.STUCK)
    assert (diagram.title, diagram.marks, pace.help) == ("No need to guess", frozenset(), Help.CLUES)


def test_an_answer_stays_while_the_pointer_does_and_a_second_h_asks_for_the_next_stage():
    asking = (0, 12, False), (1, 2, True)
    pace, lesson = lessons(Show.STUCK, *asking, *((second, 2, False) for second in range(2, 20)))
    assert (lesson.answer.cell, pace.help) == (2, Help.ANSWERS)
    lesson = lessons(Show.STUCK, *asking, (2, 2, True))[1]
    assert (lesson.answer, lesson.stage) == (None, Stage.MUST_GUESS)


def test_h_on_a_covered_cell_says_whether_it_can_be_known():
    table = midway(show=Show.STUCK, hears_key=True)
    truth = analyse(table.game.position())
    safe, mine = max(truth.proofs.safe), max(truth.proofs.mines)
    unsettled = min(table.covered() - truth.proofs.safe - truth.proofs.mines)
    for cell, shape, words in (
        (safe, Shape.BIG_RING, "is safe"),
        (mine, Shape.STAR, "is a mine"),
        (unsettled, Shape.LABEL, f"its risk is {truth.chances[unsettled]:.0%}"),
    ):
        assert table.point(cell).press_h().marked(shape) == {cell}
        assert words in table.captioned.splitlines()[1]
        assert words in table.words
    assert (table.click(safe).marked(), table.captioned) == (set(), "")


def test_the_hint_is_beside_the_last_dig_if_a_single_number_there_gives_one():
    table, checked = midway(show=Show.HINT), 0
    board = MEDIUM.board
    for pick in (max, min, max):
        dug = pick(analyse(table.game.position()).proofs.safe)
        position = table.click(dug, then=1.1).game.position()
        proofs, around = analyse(position).proofs, board.neighbours[dug]
        if position.marks[dug] in NUMBERS[1:] and proofs.safe.intersection(around):
            checked += 1
            apart = [abs(a - b) for a, b in zip(board.place(table.lesson.hint.cell), board.place(dug), strict=True)]
            assert max(apart) <= 2
    assert checked


def test_show_nothing_is_silent_about_a_wrong_flag_and_a_long_wait():
    table = Table(PracticeGame(EASY, seed=2), show=Show.NOTHING, patience=1).wait(0.5).click(44, then=1.1)
    table.click(min(analyse(table.game.position()).proofs.safe), Button.RIGHT, then=3)
    assert (table.marked(), table.captioned, table.words) == (set(), "", "")
    mine = min(cell for cell in table.game.mines if table.game.position().marks[cell] == COVERED)
    assert table.click(mine, then=0.6).endings[0].help is Help.NONE


def test_each_mark_is_explained_during_the_first_game_that_shows_it():
    script = Script(Options(Show.HINT))
    hint, mine = lessons(Show.HINT, (0, 12, False))[1], lessons(Show.HINT, (0, 12, False), (1, 1, True))[1]
    assert Shape.BIG_RING in script.of_lesson(hint).legend
    assert Shape.BIG_RING in script.of_lesson(hint).legend
    script.of_ending(win(9), ())
    assert not script.of_lesson(hint).legend
    assert Shape.STAR in script.of_lesson(mine).legend
