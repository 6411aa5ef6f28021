"""Proofs as marks, with a caption that names cells by what is drawn on them."""

import re
from collections import Counter
from random import Random
from statistics import median

from hypothesis import given
from hypothesis import strategies as st

from bot.advice import Judge, ask, every_proof, hint
from bot.board import COVERED, FLAG, HARD
from bot.solver import analyse
from bot.views.diagrams import diagram_of_answer, diagram_of_clue, diagram_of_hint, diagram_of_proof, diagram_of_review
from bot.views.shapes import Mark, Shape
from tests.solver.support import grid, played, small_positions


def test_what_is_left_of_each_number_is_drawn_on_it():
    diagram = diagram_of_hint(hint(grid("##### o232o ooFoo oo1oo", 3)))
    assert (diagram.title, diagram.lines[0]) == ("The 1-2-1 pattern", "Dig the circled cell.")
    assert diagram.marks == {
        Mark(1, Shape.CROSS),
        Mark(2, Shape.BIG_RING),
        Mark(3, Shape.CROSS),
        Mark(6, Shape.SQUARE, "1"),
        Mark(7, Shape.SQUARE, "2"),
        Mark(8, Shape.SQUARE, "1"),
    }


def test_a_clue_shows_the_numbers_and_not_the_answer():
    diagram = diagram_of_clue(hint(grid("##### 11ooo", 2)))
    assert {(mark.cell, mark.shape) for mark in diagram.marks} == {
        (0, Shape.STRIPES),
        (1, Shape.STRIPES),
        (5, Shape.SQUARE),
        (6, Shape.SQUARE),
    }


def test_an_answer_says_whether_a_cell_can_be_known_and_whether_to_guess():
    analysis = analyse(grid("##### 11ooo", 2))
    assert diagram_of_answer(ask(analysis, 2)).lines[0] == "You can know that the circled cell is safe."
    assert diagram_of_answer(ask(analysis, 0)).lines == (
        "The numbers do not settle the labelled cell: its risk is 50%.",
        "Another cell is safe.",
    )


def check(diagram):
    assert max(Counter(mark.cell for mark in diagram.marks).values()) == 1
    assert not re.search("column|None", " ".join(diagram.lines))


@given(small_positions(most_unknown=10))
def test_a_cell_has_one_mark_and_no_caption_needs_counting(position):
    if advice := hint(position):
        diagram = diagram_of_hint(advice)
        assert Mark(advice.cell, Shape.BROKEN_RING if advice.risk else Shape.BIG_RING) in diagram.marks
        check(diagram)
    for proof in every_proof(analyse(position)):
        check(diagram_of_proof(proof))


@given(small_positions(most_unknown=9, odd_marks=False), st.data())
def test_no_caption_of_a_loss_or_an_answer_needs_counting_whatever_the_flags(position, data):
    covered = [cell for cell, mark in enumerate(position.marks) if mark == COVERED]
    analysis = analyse(position.with_marks(dict.fromkeys(data.draw(st.sets(st.sampled_from(covered))), FLAG)))
    for cell, chance in analysis.chances.items():
        check(diagram_of_answer(ask(analysis, cell)))
        if chance:
            check(diagram_of_review(Judge(analysis).review(cell)))


def test_a_loss_by_a_wrong_flag_names_the_flag_by_its_mark():
    diagram = diagram_of_review(Judge(analyse(grid("#1F1# oooo1", 2))).review(0))
    assert diagram.lines[1] == "The marked flag was wrong, which made the left 1 look finished."
    assert diagram.lines[-1] == "The right 1 already touches its mine, so the marked flag's cell is safe."
    assert Mark(2, Shape.WARNING) in diagram.marks


def test_captions_of_real_games_are_short():
    words = []
    for seed in range(3):
        for position, _ in played(HARD.board, Random(seed))[::2]:
            flags = analyse(position).proofs.mines if seed % 2 else ()
            diagram = diagram_of_hint(hint(position.with_marks(dict.fromkeys(flags, FLAG))))
            check(diagram)
            words.append(len(" ".join(diagram.lines).split()))
    assert median(words) <= 35
    assert max(words) <= 60
