"""Explanations and contradictions: the numbers that they name must really be the cause."""

from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.board import HARD, MINE, NUMBERS, UNSEEN, Board, Position
from bot.solver import Contradiction, Level, analyse, explain
from bot.wording import row_and_column
from tests.solver.support import grid, layouts_of, scattered, small_positions


def layouts_under(position, numbers):
    """The layouts that fit these numbers alone, with any mine total."""
    others = [cell for cell, mark in enumerate(position.marks) if mark in NUMBERS and cell not in numbers]
    board, marks = position.board, position.with_marks(dict.fromkeys(others, UNSEEN)).marks
    totals = (Board(board.rows, board.columns, total) for total in range(board.size + 1))
    return [layout for other in totals for layout in layouts_of(Position(other, marks))]


@settings(max_examples=100)
@given(small_positions(most_unknown=9))
def test_each_reason_follows_from_the_numbers_it_names_and_the_reasons_before_it(position):
    proofs = analyse(position).proofs
    told = []
    known = position
    for reason in explain(position):
        layouts = layouts_under(known, reason.numbers) if reason.numbers else layouts_of(known)
        assert layouts
        assert all(layout.isdisjoint(reason.safe) and layout.issuperset(reason.mines) for layout in layouts)
        assert all(row_and_column(position.board)(cell) in reason.text for cell in reason.numbers)
        known = known.with_marks(dict.fromkeys(reason.safe, UNSEEN) | dict.fromkeys(reason.mines, MINE))
        told += reason.safe + reason.mines
    assert sorted(told) == sorted(proofs.safe | proofs.mines)


@pytest.mark.parametrize(
    ("text", "total", "phase", "words"),
    [
        (
            "1###",
            2,
            Level.RULES,
            "The 1 at row 1 column 1 needs one mine and touches only one covered cell, so row 1 column 2 is a mine.",
        ),
        ("*1###", 2, Level.RULES, "The 1 at row 1 column 2 already touches its one mine, so row 1 column 3 is safe."),
        (
            "#### 11oo",
            2,
            Level.GAUSS,
            "The 1 at row 2 column 1 needs one mine, and every cell where it can be "
            "touches the 1 at row 2 column 2 too. "
            "That gives the 1 at row 2 column 2 the mine that it still needs, so row 1 column 3 is safe.",
        ),
        (
            "#1#1#",
            1,
            Level.COUNTING,
            "One mine is left to find, and the 1 at row 1 column 2 needs it, so row 1 column 5 is safe.",
        ),
    ],
)
def test_reasons_are_in_plain_words(text, total, phase, words):
    reason = explain(grid(text, total))[0]
    assert (reason.phase, reason.text) == (phase, words)


def test_a_tangled_position_is_explained_in_full():
    position, _ = scattered(HARD.board, Random(1), share=0.4)
    reasons = explain(position)
    assert sorted(cell for reason in reasons for cell in reason.safe) == sorted(analyse(position).proofs.safe)
    assert any("Suppose" in reason.text and len(reason.numbers) > 2 for reason in reasons)


@settings(max_examples=150)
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


def test_a_wild_total_is_refused_even_where_the_layouts_cannot_be_counted():
    position, _ = scattered(Board(60, 60, 1500), Random(1), share=0.4)
    with pytest.raises(Contradiction, match="700 mines is too few"):
        analyse(Position(Board(60, 60, 700), position.marks))
