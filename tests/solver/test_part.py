"""A part of a board: what it proves must hold on the board that it was cut from, and on any other."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bot
from bot.advice import explain
from bot.board import EASY, HARD, MEDIUM, NUMBERS, Board, Position, Side
from bot.solver import Contradiction, Level, analyse, best_move, prove
from bot.solver.part import DENSITY, Part
from bot.views.reasons import Naming, in_words
from tests.solver.support import played, scattered


def crop(position, random, longest):
    """Any rectangle, and where each of its cells lies. A side that is the board's own is sometimes said to be."""
    board = position.board
    rows, columns = (random.randint(1, min(side, longest)) for side in (board.rows, board.columns))
    top, left = random.randint(0, board.rows - rows), random.randint(0, board.columns - columns)
    ends = {Side.TOP: not top, Side.LEFT: not left}
    ends |= {Side.BOTTOM: top + rows == board.rows, Side.RIGHT: left + columns == board.columns}
    open_sides = frozenset(side for side in Side if not ends[side] or random.random() < 0.5)
    cells = [board.cell(top + row, left + column) for row in range(rows) for column in range(columns)]
    return Position(Part(rows, columns, open_sides=open_sides), "".join(position.marks[c] for c in cells)), cells


@given(st.randoms(use_true_random=True), st.sampled_from([EASY, MEDIUM, HARD]))
def test_nothing_false_is_said_of_a_crop_of_a_played_game(random, difficulty):
    for position, mines in played(difficulty.board, random)[:12]:
        part, cells = crop(position, random, 24)
        analysis = analyse(part)
        for proofs in (analysis.proofs, prove(part), prove(part, Level.RULES)):
            assert not {cells[cell] for cell in proofs.safe} & mines
            assert {cells[cell] for cell in proofs.mines} <= mines
        assert analysis.chances.keys() == {cell for cell, mark in enumerate(part.marks) if mark not in NUMBERS}
        if move := best_move(analysis):
            assert move.risk == min(analysis.chances.values())


@given(st.randoms(use_true_random=True))
def test_a_part_proves_all_that_brute_force_does(random):
    whole, _ = scattered(Board(4, 4, random.randint(1, 6)), random, 0.7)
    part, _ = crop(whole, random, 3)
    near = part.board.neighbours
    numbers = {cell: int(mark) for cell, mark in enumerate(part.marks) if mark in NUMBERS}
    layouts = [{}]
    for cell, number in numbers.items():
        new = [other for other in near[cell] if other not in numbers and other not in layouts[0]]
        tries = (
            old | dict(zip(new, bits, strict=True)) for old in layouts for bits in product((0, 1), repeat=len(new))
        )
        layouts = [layout for layout in tries if sum(layout.get(other, 0) for other in near[cell]) == number]
    values = {cell: {layout[cell] for layout in layouts} for cell in layouts[0] if cell < part.board.size}
    proofs = analyse(part).proofs
    assert proofs.safe == {cell for cell in values if values[cell] == {0}}
    assert proofs.mines == {cell for cell in values if values[cell] == {1}}


@given(st.randoms(use_true_random=True))
def test_the_words_for_a_part_never_rest_on_a_total(random):
    part, _ = crop(scattered(Board(8, 8, 12), random, 0.5)[0], random, 8)
    advice = bot.solve(part.rows(), part=True)
    words = " ".join([advice.explain(), *in_words(explain(advice.analysis), Naming(advice.analysis.position))])
    assert not any(phrase in words for phrase in ("total", "left to find", "accounted", "of games", "first dig"))


def test_a_number_on_an_open_side_may_have_its_mine_outside():
    assert bot.solve(["1#"], mines=1).mines == [(0, 1)]
    advice = bot.solve(["1#"], part=True)
    assert (advice.mines, advice.exact) == ([], False)
    assert advice.probability[0][1] == pytest.approx(1 / 8)
    assert "no mine total" in advice.assumed[0]


def test_an_untouched_part_has_no_free_first_dig():
    assert bot.solve(["#" * 10] * 8, part=True).risk == pytest.approx(DENSITY, abs=0.01)


def test_a_part_can_still_contradict_itself():
    with pytest.raises(Contradiction, match="row 1 column 1"):
        bot.solve(["80"], part=True)
