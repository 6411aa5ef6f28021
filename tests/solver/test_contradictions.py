"""The numbers that a contradiction names must really be the cause."""

from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.board import NUMBERS, UNSEEN, Board, Position
from bot.solver import Contradiction, analyse
from tests.solver.support import grid, layouts_of, scattered, small_positions


def layouts_under(position, numbers):
    """The layouts that fit these numbers alone, with any mine total."""
    others = [cell for cell, mark in enumerate(position.marks) if mark in NUMBERS and cell not in numbers]
    board, marks = position.board, position.with_marks(dict.fromkeys(others, UNSEEN)).marks
    totals = (Board(board.rows, board.columns, total) for total in range(board.size + 1))
    return [layout for other in totals for layout in layouts_of(Position(other, marks))]


@given(small_positions(most_unknown=9), st.randoms(use_true_random=True))
def test_a_changed_number_is_refused_exactly_when_nothing_fits(position, random):
    numbers = [cell for cell, mark in enumerate(position.marks) if mark in NUMBERS]
    assume(numbers)
    cell = random.choice(numbers)
    position = position.with_marks({cell: str(abs(int(position.marks[cell]) + random.choice((-1, 1))))})
    if layouts_of(position):
        assert analyse(position).exact
        return
    with pytest.raises(Contradiction) as refusal:
        analyse(position)
    if named := set(refusal.value.numbers):
        assert not layouts_under(position, named)
        assert all(layouts_under(position, named - {spare}) for spare in named)
    else:
        assert layouts_under(position, numbers)


@pytest.mark.parametrize(
    ("text", "total", "words"),
    [
        ("3# 11", 1, "the 3 at row 1 column 1 has room for only 1 mine"),
        ("*1*", 2, "the 1 at row 1 column 2 touches 2 mines"),
        ("1#0", 1, "the 1 at row 1 column 1 and the 0 at row 1 column 3 cannot all be right"),
        ("1##1", 1, "a total of 1 mine is too few: the grid needs at least 2"),
        ("#1##", 3, "a total of 3 mines is too many: the grid has room for at most 2"),
    ],
)
def test_a_contradiction_names_its_cause(text, total, words):
    with pytest.raises(Contradiction) as refusal:
        analyse(grid(text, total))
    assert words in str(refusal.value)


@pytest.mark.slow
def test_a_wild_total_is_refused_even_where_the_layouts_cannot_be_counted():
    position, _ = scattered(Board(60, 60, 1500), Random(1), share=0.4)
    with pytest.raises(Contradiction, match="700 mines is too few"):
        analyse(Position(Board(60, 60, 700), position.marks))
