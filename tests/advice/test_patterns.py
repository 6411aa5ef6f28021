"""Patterns by name."""

import re
from random import Random

import pytest

from bot.advice import every_proof, hint, why
from bot.board import FLAG, HARD, Position
from bot.solver import analyse
from bot.solver.part import Part
from bot.views.words import hint_reasons, proof_lines
from tests.advice.support import holds
from tests.solver.support import grid, played


def wall(numbers, flags=""):
    """A row of numbers with covered cells above it and to spare, and open cells or flags below."""
    width = len(numbers)
    return Position(Part(3, width, open_sides=frozenset()), "#" * width + numbers + (flags or "o" * width))


def turned(position):
    rows = ["".join(column) for column in zip(*position.rows(), strict=True)]
    return Position(Part(len(rows), len(rows[0]), open_sides=frozenset()), "".join(rows))


@pytest.mark.parametrize("turn", [lambda position: position, turned])
@pytest.mark.parametrize(
    ("numbers", "pattern"),
    [
        ("11ooo", "1-1"),
        ("o12oo", "1-2"),
        ("121", "1-2-1"),
        ("o121o", "1-2-1"),
        ("11211", "1-2-1"),
        ("1221", "1-2-2-1"),
        ("o1221o", "1-2-2-1"),
        ("22ooo", "single number"),
    ],
)
def test_the_longest_pattern_that_fits_is_named(numbers, pattern, turn):
    position = turn(wall(numbers))
    advice = hint(position)
    assert advice.pattern == pattern
    assert holds(position, advice.proof.steps)
    assert (f"This is the {pattern} pattern" in " ".join(hint_reasons(advice))) == ("-" in pattern)


@pytest.mark.parametrize(("mark", "steps"), [("F", 2), ("#", 3)])
def test_mines_that_are_already_found_are_taken_off_and_a_right_flag_needs_no_step(mark, steps):
    advice = hint(grid(f"##### o232o oo{mark}oo oo1oo", 3))
    assert (advice.pattern, len(advice.proof.steps)) == ("1-2-1", steps)
    assert [(number.shown, number.left) for number in advice.proof.key.numbers] == [(2, 1), (3, 2), (2, 1)]
    assert advice.proof.key.shared == {1, 2, 3}


@pytest.mark.parametrize("turn", [lambda position: position, turned])
@pytest.mark.parametrize("near", [(), (0,), (4,)])
def test_a_1_2_1_ends_at_its_middle_cell(turn, near):
    position = turn(wall("o121o"))
    assert sorted(position.board.place(hint(position, near=near).cell)) == [0, 2]


def test_a_flag_that_is_not_proved_is_not_taken_off():
    advice = hint(grid("F#### 11ooo", 2))
    assert (advice.pattern, advice.cell, advice.proof.key.shared) == ("1-1", 2, {0, 1})
    assert "flag" not in " ".join(hint_reasons(advice))


def test_a_number_whose_mine_is_flagged_is_told_by_its_flag():
    assert hint_reasons(hint(grid("1F1# oooo", 1))) == [
        "The 1 at row 1 column 3 already has its mine flagged, so row 1 column 4 is safe.",
    ]


def test_a_guess_has_no_pattern_and_a_mine_has_one():
    assert hint(grid("#1#", 1)).pattern is None
    assert why(wall("o12oo"), 3).pattern == "1-2"


def test_proofs_hold_through_games_with_flags_and_a_digit_is_never_a_count():
    named = set()
    for seed in range(3):
        random = Random(seed)
        for position, mines in played(HARD.board, random)[::3]:
            position = position.with_marks(dict.fromkeys(random.sample(sorted(mines), 50), FLAG))
            proofs = every_proof(analyse(position))
            for proof in {
                proof.pattern: proof for proof in proofs if all(step.numbers for step in proof.steps)
            }.values():
                named.add(proof.pattern)
                assert holds(position, proof.steps)
                words = re.sub(r"row \d+ column \d+|[Tt]he \d at|the [\d-]+ pattern", "", str(proof_lines(proof)))
                assert not re.search(r"\d", words)
    assert named >= {"1-1", "1-2", "1-2-1", "single number"}
