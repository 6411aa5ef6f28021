"""A short soak, and the proof that its judge notices a broken bot."""

from dataclasses import replace
from itertools import count, cycle, islice

import pytest

from bot.board import EASY, State
from bot.devices import Button
from bot.player import loop
from bot.player.actions import Decision, Phase
from bot.player.decide import decide
from bot.player.stops import Cause, Stop
from bot.session import session
from bot.tracker import Tracker, Visibility
from bot.watcher import Watcher
from tests.player import soak
from tests.player.judge import wrongs
from tests.practice import faults

TRIES = 10  # games in which the judge must catch each break
NOT_WON = {
    0: "lost",  # the page jumps a row while late clicks are on their way
    2: Cause.NO_NEXT_GAME,
    4: Cause.MOUSE_TAKEN,
    8: Cause.BUTTONS_CHANGED,
    17: Cause.INTERRUPTED,
    26: Cause.ESC,
    28: Cause.BUTTONS_CHANGED,
}


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(30))
def test_random_faults_bring_no_wrong_and_a_game_is_won_unless_they_must_end_it(seed):
    run = soak.play_with_faults(seed)
    assert not wrongs(run)
    assert (run.reason or run.outcomes[0].result) == NOT_WON.get(seed, "won")


def beside_a_twin(at, after):
    return [faults.Moved(0, (300, 0)), faults.Twin(at, after=after), faults.Covered(at, lasts=0.7, after=after)]


RARE_SCHEDULES = {
    "the probe digs": (517, [*beside_a_twin(0.0157, 87), faults.SwappedButtons()]),
    "a flag from before the swap": (
        854,
        [faults.SwappedButtons(), faults.NthClickDropped(0.0945, after=27, button=Button.RIGHT, nth=1)],
    ),
    "turf falls on the pale grass of a win": (992, [faults.Zoomed(after=189, factor=0.8)]),
    "a move among flags": (
        270,
        [
            faults.DeadButton(button=Button.MIDDLE),
            faults.Moved(0.0573, (-63, -34), after=3),
            faults.Flagged(after=8, cells=(79, 68)),
        ],
    ),
    "the game takes the place of its picture": (683, None),
    "a frozen page shows only the edges of a win": (756, None),
    "a move under a cover": (851, [faults.LateMoves(), *beside_a_twin(0.0478, 5), faults.Moved(by=(-70, 71), after=6)]),
}


@pytest.mark.sampled
@pytest.mark.parametrize(("seed", "troubles"), RARE_SCHEDULES.values(), ids=RARE_SCHEDULES)
def test_a_rare_schedule_is_won(seed, troubles):
    run = soak.play_with_faults(seed, troubles)
    assert (run.error, run.results, wrongs(run)) == (None, ["won"], [])


def test_a_game_that_is_lost_after_an_unheard_restart_is_owned():
    hand = faults.MouseTaken(0.089, after=5, speed=(1085, -351))
    assert not wrongs(soak.play_with_faults(478, [faults.MiddleAsLeft(), faults.Restarted(after=3), hand]))


def break_devices(monkeypatch, device, **methods):
    start = session.Session.__init__

    def start_broken(self, devices, *arguments, **options):
        for name, method in methods.items():
            part = getattr(devices, device)
            setattr(part, name, method(getattr(part, name)))
        start(self, devices, *arguments, **options)

    monkeypatch.setattr(session.Session, "__init__", start_broken)


def never_looks_for_a_moved_board(monkeypatch):
    monkeypatch.setattr(Watcher, "follow", lambda *_: None)


def clicks_on_under_a_cover(monkeypatch):
    def decide_blind(seen, *rest):
        return decide(replace(seen, visibility=Visibility.PLAIN, sighted_at=seen.time), *rest)

    monkeypatch.setattr(loop, "decide", decide_blind)


def is_deaf_to_ctrl_c(monkeypatch):
    break_devices(monkeypatch, "stop_key", interrupted=lambda _: lambda: False)


def now_and_then_clicks_the_next_cell(monkeypatch):
    def slip(click):
        errors = cycle((0, 0, 0, EASY.cell_size))
        return lambda point, button: click(point._replace(x=point.x + next(errors)), button)

    break_devices(monkeypatch, "mouse", click=slip)


def claims_the_win_early(monkeypatch):
    see = Tracker.see

    def see_a_win(*arguments):
        seen = see(*arguments)
        return replace(seen, result=State.WON) if seen.known.opened else seen

    monkeypatch.setattr(Tracker, "see", see_a_win)


def gives_up_on_a_passing_cover(monkeypatch):
    def decide_hastily(seen, *rest):
        decision = decide(seen, *rest)
        return Decision(Phase.OVER, ending=Stop(Cause.COVERED)) if decision.phase is Phase.SEARCHING else decision

    monkeypatch.setattr(loop, "decide", decide_hastily)


BREAKS = [
    (never_looks_for_a_moved_board, faults.Moved | faults.Jumped, "stopped with covered, where it could have played"),
    (clicks_on_under_a_cover, faults.Covered | faults.Veiled, "clicked outside the board"),
    (is_deaf_to_ctrl_c, faults.CtrlC, "after it was told to stop"),
    (now_and_then_clicks_the_next_cell, faults.Fault, "dug a mine"),
    (claims_the_win_early, faults.Fault, "said won, which it was not"),
    (gives_up_on_a_passing_cover, faults.Twin, "stopped with covered"),
]


@pytest.mark.sampled
@pytest.mark.parametrize(("break_the_bot", "kinds", "words"), BREAKS, ids=[each[0].__name__ for each in BREAKS])
def test_the_judge_catches_a_bot_that(break_the_bot, kinds, words, monkeypatch):
    def is_telling(seed):
        in_play = (fault for fault in soak.schedule(seed) if fault.after)
        return soak.difficulty_for(seed) is EASY and any(isinstance(fault, kinds) for fault in in_play)

    def is_caught(seed):
        return any(words in wrong for wrong in soak.soak([seed])[1])

    with monkeypatch.context() as patch:
        break_the_bot(patch)
        seed = next(filter(is_caught, islice(filter(is_telling, count()), TRIES)), None)
    assert seed is not None, "the judge found nothing"
    assert not is_caught(seed), "it says the same of the sound bot"


def test_too_few_wins_fail_the_soak_though_each_stop_has_its_cause(monkeypatch):
    monkeypatch.setattr(soak, "schedule", lambda _: [faults.Escaped()])
    assert soak.soak(range(6))[1] == ["only 0 of 6 games were won"]
