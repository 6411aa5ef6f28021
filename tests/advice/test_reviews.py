"""Mistake or bad luck?"""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.advice import Dig, Verdict, review, review_board
from bot.board import MINE
from bot.solver import Contradiction
from bot.views.words import review_lines
from tests.advice.support import holds
from tests.solver.support import grid, layouts_of, small_positions, true_chances, wins_by_first_dig


@given(small_positions(most_unknown=7, odd_marks=False), st.data())
def test_a_verdict_agrees_with_trying_every_layout(position, data):
    chances = true_chances(position)
    assume(min(chances.values()) < 1)
    cell = data.draw(st.sampled_from([cell for cell, chance in chances.items() if chance]))
    result = review([Dig(position, cell)])
    assert (result.fatal, result.risk) == (cell, pytest.approx(chances[cell]))
    assert not result.missed or holds(position, result.missed.steps)
    if chances[cell] == 1:
        assert (result.verdict, result.missed.steps[-1].mines) == (Verdict.PROVABLE_MINE, (cell,))
    elif result.forced:
        best = max(wins_by_first_dig(position).values()) / len(layouts_of(position))
        assert result.verdict is Verdict.BAD_LUCK
        assert best <= 1 - chances[cell] + 1e-9  # no way to play avoids a risk of this size
    elif 0 in chances.values():
        assert (result.verdict, result.missed.steps[-1].safe) == (Verdict.NEEDLESS_GUESS, (result.better,))
    else:
        wins = wins_by_first_dig(position)
        if result.verdict is Verdict.POOR_GUESS:
            assert wins[result.better] > wins[cell]
            assert chances[cell] > min(chances.values())
        else:
            assert result.verdict is Verdict.BAD_LUCK
            assert wins[cell] >= 0.95 * max(wins.values()) or chances[cell] <= min(chances.values()) + 0.05


@pytest.mark.parametrize(
    ("top", "mines", "cells"),
    [("#1oooooo #3oooooo **oooooo", 3, [0, 8]), ("##oooo## #1oooo1o", 2, [0, 1, 8, 6, 7])],
)
def test_a_guess_that_had_to_be_made_is_bad_luck_though_other_cells_were_safer(top, mines, cells):
    position = grid(f"{top} oooooooo" + " ########" * 6, mines + 6)
    assert {review([Dig(position, cell)]).verdict for cell in cells} == {Verdict.BAD_LUCK}


def test_a_fifty_fifty_that_nothing_could_settle_is_bad_luck_though_a_cell_was_safe():
    result = review_board(grid("*2F101F# #2110111", 3), 0)
    assert (result.verdict, result.forced, result.better) == (Verdict.BAD_LUCK, True, None)


def test_a_fifty_fifty_elsewhere_does_not_excuse_another():
    position = grid("#1oooooo #3oooooo **ooo1oo ooooo##o" + " ########" * 6, 10)
    assert review([Dig(position, 29)]).verdict is Verdict.POOR_GUESS


def test_a_risk_that_could_wait_is_a_poor_guess_on_a_board_too_big_to_play_out():
    result = review([Dig(grid("2#######" + " ########" * 7, 8), 1)])
    assert result.verdict is Verdict.POOR_GUESS
    assert review_lines(result)[0] == "A poor guess: row 1 column 2 had a risk of 67%."
    assert review_lines(result)[1].endswith("had a risk of only 10%.")


def test_a_wrong_flag_that_made_a_number_look_finished_is_named_as_the_mistake():
    result = review([Dig(grid("#1F1# oooo1", 2), 0)])
    assert (result.verdict, result.wrong_flags) == (Verdict.PROVABLE_MINE, (2,))
    assert review_lines(result)[1] == (
        "  The flag at row 1 column 3 was wrong, which made the 1 at row 1 column 2 look finished. "
        "That was the real mistake."
    )


def test_no_flag_is_singled_out_where_either_of_two_may_be_the_wrong_one():
    result = review([Dig(grid("F2F o#o", 2), 4)])
    assert not result.wrong_flags
    assert "A flag was wrong, which made the 2 at row 1 column 2 look finished." in review_lines(result)[1]


def test_lucky_guesses_are_listed_but_not_the_first_dig_or_a_proved_one():
    digs = [Dig(grid(text, 2), cell) for text, cell in [("#######", 1), ("#1#####", 6), ("#1####0", 5), ("#1####0", 3)]]
    result = review(digs, lost=False)
    assert (result.fatal, result.verdict) == (None, None)
    assert [(guess.cell, guess.risk) for guess in result.lucky] == [(6, 0.25), (3, 0.5)]
    assert review_lines(result) == [
        "2 lucky guesses on the way:",
        "  row 1 column 7, at a risk of 25%, where a guess was needed",
        "  row 1 column 4, at a risk of 50%, while another cell was safe",
    ]
    assert review_lines(review(digs[:1], lost=False)) == ["No dig was a guess."]


@given(small_positions(most_unknown=8, odd_marks=False), st.data())
def test_a_board_alone_is_given_a_verdict_only_if_it_holds_for_every_mine_shown(position, data):
    assume(min(true_chances(position).values()) < 1)
    shown = data.draw(st.sets(st.sampled_from(sorted(data.draw(st.sampled_from(layouts_of(position))))), min_size=1))
    verdicts = {cell: review([Dig(position, cell)]).verdict for cell in shown}
    lost = position.with_marks(dict.fromkeys(shown, MINE))
    result = review_board(lost)
    assert (result.fatal, dict(result.suspects)) == (None, verdicts)
    assert "cannot be told which mine" in review_lines(result)[0]
    assert {result.verdict} == (set(verdicts.values()) if len(set(verdicts.values())) == 1 else {None})
    assert all(review_board(lost, cell).verdict is verdict for cell, verdict in verdicts.items())


def test_bad_luck_is_not_claimed_while_a_number_may_be_hidden():
    assert review_board(grid("*1#o0", 1), 0).verdict is Verdict.BAD_LUCK
    hidden = review_board(grid("*1#?0", 1), 0)
    assert hidden.verdict is None
    assert review_lines(hidden)[0] == "Too much is hidden to tell whether row 1 column 1 was a mistake or bad luck."


def test_a_guess_is_not_claimed_where_a_hidden_number_may_have_proved_the_mine():
    assert review_board(grid("*10####0#", 2), 0).verdict is Verdict.PROVABLE_MINE
    assert review_board(grid("*###?0##", 2), 0).verdict is Verdict.NEEDLESS_GUESS
    hidden = review_board(grid("*?0####0#", 2), 0)
    assert hidden.verdict is None
    assert "a provable mine or a needless guess" in review_lines(hidden)[0]


def test_a_mine_where_none_can_be_is_refused():
    with pytest.raises(Contradiction):
        review_board(grid("0*#", 1), 1)
