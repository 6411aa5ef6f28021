"""What a hint says."""

import re
from random import Random

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from bot.advice import check_flags, hint
from bot.advice.guesses import Merit, passed_over, winning_chance
from bot.board import COVERED, EASY, FLAG, MEDIUM, MINE, Board, Position
from bot.solver import Level, Move, analyse, prove
from bot.solver.part import Part
from bot.views.words import headline, hint_lines, hint_reasons
from bot.wording import row_and_column
from tests.advice.support import with_right_flags
from tests.solver.support import grid, layouts_of, played, scattered, small_positions, wins_by_first_dig


def short(lines):
    """With "row 2 column 3" as "2,3"."""
    return [re.sub(r"row (\d+) column (\d+)", r"\1,\2", line.strip()) for line in lines]


def test_the_move_comes_first_and_cells_are_counted_from_one():
    assert hint_lines(hint(grid("1#1# oooo", 1))) == [
        "Dig row 1 column 4. It is safe.",
        "  The 1 at row 1 column 1 touches only one covered cell, so row 1 column 2 is a mine.",
        "  The 1 at row 1 column 3 already touches its mine, so row 1 column 4 is safe.",
    ]


@pytest.mark.parametrize(
    ("text", "total", "words"),
    [
        (
            "#100 #200 #100",
            2,
            "The middle number needs two mines and shares only one with each end",
        ),
        ("#### 12o1", 2, "needs two mines, but the 1 at 2,1 allows only one in the cells that they share"),
        ("###11# 1#21#1", 3, "only one can be outside the cells that it shares with the 1 at 2,1"),
        (
            "##21## 1#####",
            3,
            "Suppose that 1,1 were a mine. Then the 1 at 2,1 would rule out a mine in 1,2 and 2,2; "
            "then the 2 at 1,3 would need a mine in 2,3 and 2,4; then the 1 at 1,4 would touch too many mines. "
            "That is impossible, so 1,1 is safe.",
        ),
        ("013# 02## 02##", 4, "Every mine on the board is accounted for, so 3,4 is safe."),
        (
            "##2# 3### ##21",
            4,
            "Four mines are left to find, and the 3 at 2,1 and the 1 at 3,4 need them all between them",
        ),
        ("##12## #2#2##", 3, "Three mines are left to find, which is the fewest that the numbers need."),
        ("#1## #3#1 ####", 4, "Four mines are left to find, which is the most that can fit."),
        ("##2### 1#2###", 4, "is only 14%, but it only puts the risk off: with best play, both win 11% of games."),
        ("###### ##11##", 3, "1,3 is only 21%, but with best play it wins 18% of games, and 2,5 wins 29%."),
        ("####### ##112## ##102## ##212## #######", 9, "2,2 is only 10%, but it leads to a safe move 6% of"),
    ],
)
def test_each_kind_of_reason_is_in_plain_words(text, total, words):
    assert words in " ".join(short(hint_reasons(hint(grid(text, total)))))


@pytest.mark.parametrize(
    ("top", "mines", "merit"),
    [
        (["#1oooooo", "#3oooooo", "**oooooo"], 3, Merit.COIN_FLIP),
        (["##oooooo", "#1oooooo"], 1, Merit.POCKET),
    ],
)
def test_a_risk_that_cannot_be_avoided_is_called_so(top, mines, merit):
    position = Position.from_rows([*top, "o" * 8, *["#" * 8] * 6], mines + 6)
    assert passed_over(analyse(position), Move(0, analyse(position).chances[0])).merit is merit


@given(small_positions(most_unknown=7, odd_marks=False))
def test_chances_of_winning_are_those_of_trying_every_way_to_play(position):
    analysis = analyse(position)
    guesses = set() if analysis.proofs.safe else set(analysis.chances) - analysis.proofs.mines
    wins = wins_by_first_dig(position) if guesses else {}
    for cell in guesses:
        assert winning_chance(analysis, cell) == pytest.approx(wins[cell] / len(layouts_of(position)))


@given(small_positions(most_unknown=10, odd_marks=False))
@example(grid("#210 3#20 ##20 #221 ##1#", 5))
def test_no_longer_proof_is_given_where_one_mine_and_one_number_would_do(position):
    near = position.board.neighbours
    covered = {
        cell: {other for other in near[cell] if position.marks[other] == COVERED}
        for cell, mark in enumerate(position.marks)
        if mark.isdigit()
    }
    full = [set(), *(cells for cell, cells in covered.items() if len(cells) == int(position.marks[cell]))]
    assume(
        any(
            len(cells & mines) == int(position.marks[cell]) < len(cells)
            for cell, cells in covered.items()
            for mines in full
        )
    )
    steps = hint(position).proof.steps
    assert len(steps) <= 2
    assert all(len(step.numbers) == 1 for step in steps)


@given(small_positions(most_unknown=10))
def test_a_count_of_the_mines_left_rests_on_the_steps_before_it(position):
    advice = hint(position)
    found = with_right_flags(position).marks.count(MINE)
    for step in advice.proof.steps if advice and advice.proof else ():
        if step.counts_mines:
            assert step.mines_left == position.board.mines - found
        found += len(step.mines)


def test_the_mines_under_a_count_are_told_as_one_step():
    advice = hint(grid("1#o" * 7 + "o#", 7))
    assert len(advice.proof.steps) == 8
    assert short(hint_reasons(advice)) == [
        "Count the mines: the numbers round the board already show the places of seven unflagged mines.",
        "Every mine on the board is accounted for, so 1,23 is safe.",
    ]


def test_among_equally_simple_moves_the_nearest_is_taken():
    position = grid("#1#1o1#1#", 2)
    assert [hint(position, near=[near]).cell for near in (1, 7)] == [0, 8]


def test_a_pattern_at_hand_is_preferred_to_a_single_number_across_the_board():
    position = grid("#####" + "o" * 15 + "0# " + "11ooo" + "o" * 17, 2)
    assert [hint(position, near=near).cell for near in ((), [22], [20])] == [21, 2, 21]


def test_a_wrong_flag_is_pointed_out_and_never_trusted():
    advice = hint(grid("1#1F oooo", 1))
    assert (advice.cell, advice.flags.wrong) == (3, (3,))
    assert short(hint_lines(advice)[::3]) == [
        "Dig 1,4. It is safe. Take its flag off first.",
        "The flag at 1,4 is wrong: that cell is safe.",
    ]


@given(small_positions(most_unknown=9, odd_marks=False), st.data())
def test_flags_get_a_warning_exactly_when_they_cannot_all_be_right(position, data):
    covered = [cell for cell, mark in enumerate(position.marks) if mark == COVERED]
    flags = data.draw(st.sets(st.sampled_from(covered), max_size=3))
    fault = check_flags(analyse(position.with_marks(dict.fromkeys(flags, FLAG))))
    assert (fault is not None) != any(flags <= mines for mines in layouts_of(position))


def test_only_on_googles_boards_is_the_first_dig_safe():
    assert headline(hint(Position(EASY.board, "#" * 80))) == "Dig row 5 column 6. It is safe."
    phone = Position(Board(12, 6, 10), "#" * 72)
    assert hint(phone, google=True).risk == 0
    assert hint(phone, level=Level.COUNTING).risk == pytest.approx(10 / 72)


def test_a_hint_on_a_part_of_a_board_holds_on_the_whole_and_counts_no_mines():
    proved = 0
    for seed in range(25):
        random = Random(seed)
        whole, mines = random.choice(played(MEDIUM.board, random)) if seed % 2 else scattered(MEDIUM.board, random, 0.4)
        part = Position(Part(6, 7), "".join(row[3:10] for row in whole.rows()[2:8]))
        if advice := hint(part):
            row, column = part.board.place(advice.cell)
            assert advice.cell < part.board.size
            assert not re.search("left to find|accounted for|of games", " ".join(hint_lines(advice)))
            assert ("about" in headline(advice)) == bool(advice.risk)
            if not advice.risk:
                assert whole.board.cell(row + 2, column + 3) in prove(whole, thorough=True).safe - mines
                proved += 1
    assert proved > 10


def test_a_cell_beyond_a_part_is_named_as_such():
    assert row_and_column(Part(2, 2))(4) == "row 0 column 0 (just outside the picture)"
