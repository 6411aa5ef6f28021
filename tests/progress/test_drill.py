"""The drill's puzzles, and a round of them in Chromium."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.advice import MINE_COUNT, why
from bot.board import COVERED, FLAG, NUMBERS, Board
from bot.progress.drill import Grade, patterns, puzzle
from bot.progress.history import load_history
from tests.games.tutor.playing import OUT_OF_SIGHT
from tests.progress.games import played, stuck_at
from tests.progress.support import CORNER, WALL
from tests.progress.test_history import VERSION_1
from tests.solver.support import grid
from tests.support import costly

# Above, a 1-2-1 clears cells 0, 2 and 4. Below it, a blank clears its covered neighbours with no pattern at all.
DISTRACTED = grid("##### 11211 0oooo #oo##", 3)


def fits(numbers, mines):
    """Whether mines can be added so that each number, given as its count and its covered cells, is met."""
    if not numbers:
        return True
    (count, cells), *rest = numbers
    if free := [cell for cell in cells if cell not in mines]:
        return any(fits(numbers, mines | {free[0]: is_mine}) for is_mine in (False, True))
    return sum(mines[cell] for cell in cells) == count and fits(rest, mines)


@costly
@given(st.integers(0, 999))
def test_each_grade_follows_from_the_numbers_in_view_alone(seed):
    for pattern in patterns({"game": played(seed)[0]}):
        for made in pattern["puzzles"]:
            marks = made["grid"]
            around = Board(len(marks) // made["columns"], made["columns"], 0).neighbours
            numbers = [
                (
                    int(mark) - [marks[n] for n in around[cell]].count(FLAG),
                    [n for n in around[cell] if marks[n] == COVERED],
                )
                for cell, mark in enumerate(marks)
                if mark in NUMBERS
            ]
            assert made["answers"][made["solution"]]["grade"] is Grade.RIGHT
            for cell, answer in enumerate(made["answers"]):
                assert (answer is None) == (marks[cell] != COVERED)
                if answer and pattern["title"].lower() != MINE_COUNT:
                    is_safe = not fits(numbers, {cell: True})
                    assert is_safe == (answer["grade"] is not Grade.WRONG), (marks, cell)


def test_only_an_answer_that_needs_the_pattern_passes():
    made = puzzle(why(DISTRACTED, 2))
    grades = {cell: answer["grade"] for cell, answer in enumerate(made["answers"]) if answer}
    assert (grades[2], grades[1], grades[15], grades[19]) == (Grade.RIGHT, Grade.WRONG, Grade.ASIDE, Grade.WRONG)
    assert made["solution"] == 2


def test_one_position_from_a_game_is_enough_for_one_proof():
    (game,) = stuck_at(WALL).values()
    (pattern,) = patterns({"game": replace(game, moments=game.moments * 3)})
    assert (pattern["title"], pattern["waited"], len(pattern["puzzles"])) == ("The 1-2-1 pattern", 3, 1)


def test_a_moment_of_version_1_is_drilled_with_the_pattern_that_was_stored():
    """One of these games paused at a 1-2-1 where a 1-1 could be found too, and version 1 did not say which cell."""
    found = patterns(load_history(VERSION_1).games)
    assert {pattern["title"]: {made["question"][0] for made in pattern["puzzles"]} for pattern in found} == {
        "Single number": {f"Find {goal} by taking one number at a time." for goal in ("a safe cell", "a mine")},
        "The 1-2-1 pattern": {"Find a safe cell with the 1-2-1 pattern."},
    }


def start(tab):
    tab.get_by_role("button", name="Start the drill").click()


def pick(tab, cell):
    tab.locator("#drill-field .cell").nth(cell).click()
    return tab.locator("#answer h3").inner_text()


def test_a_failed_position_comes_back_and_only_its_first_answer_counts(visit):
    tab = visit(stuck_at(CORNER, DISTRACTED))
    start(tab)
    assert "1-2-1" in tab.locator("#answer").inner_text()
    assert pick(tab, 15) == "True, that cell is safe, but for another reason"
    assert tab.locator("#next").is_disabled()
    assert [pick(tab, 1), pick(tab, 2)] == ["No: that cell is a mine", "Right: that cell is safe"]
    tab.locator("#next").dblclick()
    assert tab.locator("#drill-title").inner_text() == "Drill: position 2 of 2"
    assert pick(tab, 2) == "Right: that cell is safe"
    tab.locator("#next").click()
    assert tab.locator("#drill-title").inner_text() == "Drill: position 1 of 2, again"
    pick(tab, 2)
    tab.locator("#next").click()
    score = tab.locator("#score").inner_text()
    assert ("You got 1 of 2 positions right" in score, "1-2-1" in score, "1-1" in score) == (True, True, False)
    assert not tab.locator("#drill-field").is_visible()


def test_a_position_is_mastered_across_reloads_and_by_keyboard(visit):
    tab = visit(stuck_at(CORNER))
    for _ in range(3):
        assert "Mastered 0 of 1" in tab.locator("#patterns").inner_text()
        tab.locator("#start-drill").press("Enter")
        for key in ("ArrowUp", "ArrowRight", "ArrowRight", "Enter", "Enter"):
            tab.keyboard.press(key)
        assert "You got 1 of 1" in tab.locator("#score").inner_text()
        tab.reload()
    assert "Mastered 1 of 1" in tab.locator("#patterns").inner_text()


@pytest.mark.sampled
@pytest.mark.parametrize(("width", "height"), [(320, 568), (667, 375), (770, 600)])
def test_the_cells_and_the_answer_are_both_in_view(visit, width, height):
    tab = visit({"game": played(0)[0]}, {"width": width, "height": height})
    start(tab)
    tab.locator("#solve").click()
    assert tab.locator("#drill-field .big_ring").count() == 1
    assert tab.evaluate(OUT_OF_SIGHT, ["#drill-field", "#answer h3", "#answer p"]) == []
