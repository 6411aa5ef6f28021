import sys
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.board import HARD, MEDIUM, MINE, UNSEEN, Board
from bot.solver import PATIENT, Level, analyse, prove
from bot.solver.gauss import LARGEST_ENTRY, reduce_rows
from tests.solver.support import grid, oracle_chances, played, scattered, small_positions, true_chances


@pytest.mark.parametrize(
    ("text", "total", "phase", "safe", "mines"),
    [
        ("1#1##", 2, Level.RULES, {3}, {1, 4}),
        ("1* ##", 1, Level.RULES, {2, 3}, set()),
        ("##### ##### o121o", 4, Level.GAUSS, {7}, {6, 8}),
        ("#1#1#1#1#", 2, Level.COUNTING, {0, 4, 8}, {2, 6}),
    ],
)
def test_each_phase_finds_what_the_one_before_it_misses(text, total, phase, safe, mines):
    position = grid(text, total)
    proofs = prove(position, phase, thorough=True)
    assert safe <= proofs.safe
    assert mines <= proofs.mines
    assert {proofs.phases[cell] for cell in safe} == {phase}
    if phase > Level.RULES:
        assert not prove(position, Level(phase - 1), thorough=True).safe


@given(small_positions(), st.sampled_from(Level), st.booleans(), st.sampled_from([0, 10, 40, PATIENT]))
def test_no_phase_is_ever_wrong_whatever_the_budget(position, level, thorough, budget):
    chances = true_chances(position)
    proofs = prove(position, level, thorough=thorough, budget=budget)
    assert all(chances[cell] == 0 for cell in proofs.safe)
    assert all(chances[cell] == 1 for cell in proofs.mines)
    if thorough and level >= Level.COUNTING and not proofs.cut_short:
        assert proofs.safe | proofs.mines == {cell for cell, chance in chances.items() if chance in (0, 1)}


@given(small_positions())
def test_chances_are_those_of_brute_force(position):
    analysis = analyse(position)
    assert analysis.exact
    assert analysis.chances == true_chances(position)


@given(small_positions())
def test_a_quick_look_finds_a_cell_to_dig_if_there_is_one(position):
    diggable = {cell for cell, chance in true_chances(position).items() if not chance and position.marks[cell] != "?"}
    assert bool(prove(position).safe & diggable) == bool(diggable)


def test_chances_on_full_boards_agree_with_ms_toollib():
    if sys.platform == "win32":
        pytest.importorskip("ms_toollib", reason="it needs a DLL that Wine 8 lacks", exc_type=ImportError)
    random = Random(1)
    positions = [position for _ in range(8) for position, _ in played(HARD.board, random)[::3]]
    positions += [scattered(MEDIUM.board, random, share=0.12)[0] for _ in range(10)]
    for position in positions:
        assert analyse(position).chances == pytest.approx(oracle_chances(position), abs=1e-9)


def test_proofs_hold_while_numbers_are_hidden_as_in_live_play():
    random = Random(2)
    proved = 0
    for position, mines in (step for _ in range(6) for step in played(HARD.board, random)):
        hidden = [cell for cell, mark in enumerate(position.marks) if mark.isdigit() and random.random() < 0.3]
        known = prove(position, Level.RULES).mines
        proofs = prove(position.with_marks(dict.fromkeys(hidden, UNSEEN) | dict.fromkeys(known, MINE)))
        assert not proofs.safe & mines
        assert proofs.mines <= mines
        assert not proofs.cut_short
        proved += len(proofs.safe)
    assert proved > 500


def test_a_flag_is_only_an_opinion():
    assert prove(grid("0F#", 1)).safe == {1}


def test_an_unseen_number_says_nothing_and_holds_no_mine():
    assert analyse(grid("o1# ###", 1)).chances == {2: 0.25, 3: 0.25, 4: 0.25, 5: 0.25}


def test_an_answer_does_not_depend_on_what_was_asked_before():
    position, _ = scattered(HARD.board, Random(3), share=0.25)
    first = prove(position, thorough=True, budget=200)
    assert first.cut_short
    assert analyse(position).exact
    assert prove(position, thorough=True, budget=200) == first


def test_a_position_too_big_to_count_keeps_its_proofs_and_claims_no_more():
    position, mines = scattered(Board(100, 100, 3500), Random(1), share=0.35)
    analysis = analyse(position)
    proofs = analysis.proofs
    assert proofs.cut_short
    assert not analysis.exact
    assert proofs.safe > prove(position, Level.RULES).safe
    assert not proofs.safe & mines
    assert proofs.mines <= mines
    assert {cell for cell, chance in analysis.chances.items() if not 0 < chance < 1} == proofs.safe | proofs.mines
    assert sum(analysis.chances.values()) == pytest.approx(3500, rel=0.02)


@given(st.integers(0, 2**32))
def test_elimination_keeps_its_rows_true_when_the_entries_grow_large(seed):
    random = np.random.default_rng(seed)
    terms, answer = random.integers(-99, 100, (12, 14)), random.integers(0, 2, 14)
    matrix = np.column_stack([terms, terms @ answer])
    reduce_rows(matrix)
    assert np.abs(matrix).max() > LARGEST_ENTRY
    exact = matrix.astype(object)  # Python's integers cannot wrap round
    assert list(exact[:, :-1] @ answer.astype(object)) == list(exact[:, -1])
