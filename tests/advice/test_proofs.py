"""A hint's steps prove its move with nothing else, and none of them is spare."""

from random import Random

import pytest
from hypothesis import assume, given

from bot.advice import SINGLE_NUMBER, WHAT_IF, ask, every_proof, explain, hint, is_untouched, why
from bot.board import COVERED, EASY, FLAG, HARD, MEDIUM, UNREAD
from bot.solver import Level, analyse
from bot.views.reasons import Naming, in_words
from bot.wording import row_and_column
from tests.advice.support import holds
from tests.solver.support import grid, played, scattered, small_positions, true_chances


def check_proof(position, cell, steps):
    assert steps[-1].safe + steps[-1].mines == (cell,)
    assert holds(position, steps)
    name = row_and_column(position.board)
    for step, words in zip(steps, in_words(steps, Naming(position)), strict=True):
        assert all(name(named) in words.lower() for named in step.safe + step.mines)
    # A count of the mines follows from the position without any step before it, so none of those looks needed.
    # A pattern takes every found mine off its numbers, needed or not.
    if all(step.pattern == SINGLE_NUMBER for step in steps):
        assert not any(holds(position, steps[:spare] + steps[spare + 1 :]) for spare in range(len(steps) - 1))


@given(small_positions(most_unknown=10))
def test_a_hint_is_a_proved_cell_whenever_there_is_one_and_otherwise_gives_the_true_risk(position):
    chances, advice = true_chances(position), hint(position)
    if all(chance == 1 for chance in chances.values()):
        assert advice is None
        return
    assert advice.risk == pytest.approx(chances[advice.cell])
    assert bool(advice.proof) == (0 in chances.values())
    if advice.proof:
        check_proof(position, advice.cell, advice.proof.steps)
    if any(not chance and position.marks[cell] != UNREAD for cell, chance in chances.items()):
        assert position.marks[advice.cell] != UNREAD


@given(small_positions(most_unknown=10))
def test_every_certain_cell_has_a_proof_and_no_other(position):
    for cell, chance in true_chances(position).items():
        proof = why(position, cell)
        assert bool(proof) == (chance in (0, 1))
        if proof:
            assert bool(proof.steps[-1].mines) == (chance == 1)
            check_proof(position.with_marks({cell: COVERED}), cell, proof.steps)


@given(small_positions(most_unknown=10))
def test_one_search_proves_every_certain_cell_but_the_flagged_mines(position):
    chances, proofs = true_chances(position), every_proof(analyse(position))
    wanted = [cell for cell in chances if chances[cell] == 0 or (chances[cell] == 1 and position.marks[cell] != FLAG)]
    assert sorted(proof.cell for proof in proofs) == sorted(wanted)
    for proof in proofs:
        check_proof(position, proof.cell, proof.steps)


@pytest.mark.parametrize("difficulty", [EASY, MEDIUM, HARD])
def test_hints_hold_through_whole_games(difficulty):
    checked = 0
    for seed in range(4):
        for position, mines in played(difficulty.board, Random(seed)):
            advice = hint(position, level=Level.COUNTING)
            if advice.proof and all(step.numbers for step in advice.proof.steps):
                assert advice.cell not in mines
                check_proof(position, advice.cell, advice.proof.steps)
                checked += 1
    assert checked > 10


def test_cells_of_a_tangled_position_are_proved_by_supposing_the_opposite():
    position, _ = scattered(HARD.board, Random(1), share=0.4)
    proofs = analyse(position).proofs
    hard = [cell for cell, phase in proofs.phases.items() if phase > Level.RULES][::-8]
    told = [why(position, cell).steps for cell in hard]
    assert all(holds(position, steps) for steps in told if all(step.numbers for step in steps))
    assert any(step.pattern == WHAT_IF for steps in told for step in steps)


def test_one_number_that_shows_two_mines_stands_in_for_two_that_show_one_each():
    steps = why(grid("o2oo 1##1 o2oo o#oo", 2), 13).steps
    assert [[number.cell for number in step.numbers] for step in steps] == [[1], [9]]


@given(small_positions(most_unknown=9))
def test_all_that_is_certain_is_explained_once_by_steps_that_follow_each_other(position):
    position = position.with_marks({cell: COVERED for cell, mark in enumerate(position.marks) if mark == FLAG})
    analysis = analyse(position)
    steps = explain(analysis)
    assert holds(position, steps)
    told = [cell for step in steps for cell in step.safe + step.mines]
    assert sorted(told) == sorted(analysis.proofs.safe | analysis.proofs.mines)


def test_a_tangled_position_is_explained_in_full():
    analysis = analyse(scattered(HARD.board, Random(1), share=0.4)[0])
    steps = explain(analysis)
    assert sorted(cell for step in steps for cell in step.safe) == sorted(analysis.proofs.safe)
    assert any(step.pattern == WHAT_IF and len(step.numbers) > 2 for step in steps)


@given(small_positions(most_unknown=9, odd_marks=False))
def test_the_answer_about_any_cell_agrees_with_trying_every_layout(position):
    assume(not is_untouched(position))
    chances, analysis = true_chances(position), analyse(position)
    for cell, chance in chances.items():
        answer = ask(analysis, cell)
        assert (answer.risk, answer.must_guess) == (pytest.approx(chance), 0 not in chances.values())
        assert bool(answer.proof) == (chance in (0, 1))
        if answer.proof:
            check_proof(position, cell, answer.proof.steps)
