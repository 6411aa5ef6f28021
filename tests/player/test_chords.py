"""Chords, against the rules and at a desk."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import solver
from bot.board import COVERED, FLAG, HARD, MEDIUM, NUMBERS, UNSEEN, State, each, marked
from bot.devices import Button
from bot.formats.settings import Settings
from bot.games.practice.game import PracticeGame
from bot.games.rules import Game, deal
from bot.player.actions import Act, Style
from bot.player.buttons import Buttons, Proof
from bot.player.decide import decide
from bot.player.guard import Person
from bot.player.ledger import Ledger
from bot.player.page_speed import PageSpeed
from bot.player.plan.chords import Chords
from bot.player.stops import Cause
from bot.tracker import Knowledge, Observation, Visibility
from bot.tracker.flags import Flags
from tests.player.support import FIRST_DIG, play
from tests.practice import faults
from tests.practice.scenery import Setup


def glanced(known, game, random, time):
    """An observation that has caught up with the game in some of its cells."""
    truth = game.position()
    news = {
        cell: random.choice((mark, UNSEEN))
        for cell, mark in enumerate(truth.marks)
        if mark in NUMBERS and not known.read >> cell & 1 and random.random() < 0.6
    }
    known = known.given(news, sum(1 << cell for cell in news))
    known = known.deduced() if news else known
    flags = marked(truth, FLAG) & known.mines  # the promise must hold even if a dig's flag is never noticed
    covered = ~known.opened & ~flags & (1 << truth.board.size) - 1
    result = game.state if game.state.ended else None
    return Observation(
        time, Visibility.PLAIN, known, Flags(flags, flags), covered, 0, 0, result, None, time, 0, time, time
    )


def planned_game(seed, dropped=0, flagging=0, middle_digs=False):
    """Plays by the rules alone, until the end or the first guess. Returns the game, every click and the ending.

    The shares are those of the clicks that are lost, and of the digs that arrive as flags.
    """
    random, board = Random(seed), MEDIUM.board
    game = Game(board, lambda first: deal(board, first, random))
    ledger, known, clicks = (
        Ledger(Buttons(dig=Proof.WORKS, flag=Proof.WORKS), PageSpeed()),
        Knowledge.of_nothing(board),
        [],
    )
    for turn in range(100):
        seen = glanced(known, game, random, turn * 0.05)
        known = seen.known
        ledger.see(seen, Person())
        under_way = ledger.under_way(seen.time)
        decision = decide(seen, under_way, Style(guessing=False))
        assert decision == decide(seen, under_way, Style(guessing=False))
        if decision.ending:
            break
        for action in decision.actions:
            if not action.act.clicks:
                continue
            ledger.sent(action, seen.time)
            clicks.append(action)
            if random.random() >= dropped:
                chord = game.dig if middle_digs else game.chord
                dig = game.toggle_flag if random.random() < flagging else game.dig
                (dig if action.act.digs else chord if action.act is Act.CHORD else game.toggle_flag)(action.cell)
    return game, clicks, decision.ending


@given(st.integers(0, 10**6), st.sampled_from([0, 0.02, 0.2, 0.5]), st.sampled_from([0, 0.1, 0.5]), st.booleans())
def test_whichever_clicks_are_dropped_and_whichever_digs_flag_no_mine_is_dug(seed, dropped, flagging, middle_digs):
    game, clicks, _ = planned_game(seed, dropped, flagging, middle_digs)
    assert game.state is not State.LOST
    assert {click.cell for click in clicks if click.act is Act.FLAG} <= game.mines


def test_a_chord_beside_a_dig_that_flags_would_dig_a_mine(monkeypatch):
    monkeypatch.setattr(Chords, "_shun", lambda *_: None)
    assert any(planned_game(seed, flagging=0.5)[0].state is State.LOST for seed in range(30))


def test_the_planned_games_have_both_kinds_of_chord_and_go_as_far_as_logic_does():
    games = [planned_game(seed) for seed in range(6)]
    assert {bool(click.opens) for _, clicks, _ in games for click in clicks if click.act is Act.CHORD} == {True, False}
    for game, _, ending in games:
        position = game.position().with_marks(dict.fromkeys(each(marked(game.position(), FLAG)), COVERED))
        if ending is not State.WON:
            assert ending.reason is Cause.GUESS_NEEDED
            assert min(solver.analyse(position).chances.values()) > 0


def buttons(run):
    return [click.button for click in run.clicks]


@pytest.mark.slow
def test_chords_save_simulated_time():
    with_chords, without = ([play(seed=seed, chords=chords) for seed in range(2)] for chords in (True, False))
    seconds = [sum(run.desk.log.results[0].seconds for run in runs) for runs in (with_chords, without)]
    assert seconds[0] < 0.95 * seconds[1]
    assert {button for run in without for button in buttons(run)} == {Button.LEFT}


def test_a_delay_means_no_chords():
    assert set(buttons(play(settings=Settings(delay=0.5)))) == {Button.LEFT}


@pytest.mark.sampled
@pytest.mark.parametrize(
    "fault",
    [faults.DeadButton(), faults.DeadButton(button=Button.RIGHT), faults.MiddleAsLeft(), faults.RightAsLeft()],
    ids=repr,
)
def test_with_a_button_that_does_not_do_its_job_it_goes_back_to_digs(fault):
    run = play(faults=[fault], games=2)
    assert (run.error, run.results) == (None, ["won"] * 2)
    assert not any(click.dug_mine for click in run.clicks)
    assert Button.MIDDLE not in buttons(run)[-run.outcomes[1].clicks :]


def test_a_game_that_may_hold_a_persons_flags_gets_no_chord():
    game = PracticeGame(HARD, seed=1)
    game.resume_midway(0.2, right_flags=3, wrong_flags=3)
    run = play(game)
    assert run.results == ["won"]
    assert Button.MIDDLE not in buttons(run)


def test_after_the_board_has_moved_there_is_no_chord():
    run = play(faults=[faults.Jumped(FIRST_DIG + 0.4, (0, 0.27))])
    assert run.results == ["won"]
    assert {click.sent < FIRST_DIG + 0.45 for click in run.clicks if click.button is Button.MIDDLE} == {True}


@pytest.mark.slow
def test_a_page_that_is_slow_to_take_clicks_gets_fewer_chords():
    quick, slow = (play(PracticeGame(HARD, 2), Setup(page_cost=cost)) for cost in (0, 0.012))
    assert quick.results == slow.results == ["won"]
    assert buttons(slow).count(Button.MIDDLE) < 0.7 * buttons(quick).count(Button.MIDDLE)
