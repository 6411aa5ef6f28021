"""`decide`, case by case. The board is a strip of a few cells, and the time is 100."""

from dataclasses import replace

import pytest

from bot.board import COVERED, NUMBERS, UNSEEN, Board, Position, State, marked
from bot.player.actions import Act, Action, Phase, Style
from bot.player.buttons import Buttons, Proof
from bot.player.decide import decide
from bot.player.ledger import OwnFlags, UnderWay
from bot.player.pending import Pending
from bot.player.stops import Cause
from bot.player.watchdog import LONGEST_IN_VAIN
from bot.tracker import Knowledge, Observation, Visibility
from bot.tracker.flags import Flags

NOW = 100.0
UNTOUCHED, ONE_SAFE, NUMBER_HIDDEN = "#" * 101, "01##", "#o###"
DIGS_WORK = UnderWay(buttons=Buttons(dig=Proof.WORKS))
DIG = Action(Act.PROVED, 3)


def seen(marks, mines=1, **changes):
    position = Position(Board(1, len(marks), mines), marks)
    known = Knowledge(position, marked(position, NUMBERS + UNSEEN))
    plain = Observation(
        NOW, Visibility.PLAIN, known.deduced() if known.opened else known, Flags(), marked(position, COVERED), 0, 0,
        None, None, sighted_at=NOW, plain_since=0, changed_at=NOW - 1, news_at=NOW - 1,
    )  # fmt: skip
    return replace(plain, **changes)


def sent(**changes):
    return replace(DIGS_WORK, **changes)


def in_vain(**changes):
    return sent(fruitless=LONGEST_IN_VAIN + 1, **changes)


def hidden(visibility, seconds):
    return seen(ONE_SAFE, visibility=visibility, sighted_at=NOW - seconds)


MOVES = {
    "an untouched board tests the right button": (seen(UNTOUCHED), UnderWay(), Style(), [(Act.PROBE, 0)]),
    "unless it will not be needed": (seen(UNTOUCHED), UnderWay(), Style(chords=False), [(Act.FIRST, 50)]),
    "or the board is small": (seen("#####"), UnderWay(), Style(), [(Act.FIRST, 2)]),
    "or is proved": (seen(UNTOUCHED), UnderWay(buttons=Buttons(flag=Proof.WORKS)), Style(), [(Act.FIRST, 50)]),
    "the probe's flag is awaited": (seen(UNTOUCHED), UnderWay(flags=OwnFlags(probing=1)), Style(), []),
    "a safe cell is dug": (seen(ONE_SAFE), DIGS_WORK, Style(), [(Act.PROVED, 3)]),
    "but not twice": (seen(ONE_SAFE), sent(pending=Pending(opening=8)), Style(), []),
    "and its flag comes off first": (
        seen(ONE_SAFE, flags=Flags(8, 8)), DIGS_WORK, Style(), [(Act.UNFLAG, 3), (Act.PROVED, 3)],
    ),
    "not while the person is busy": (seen(ONE_SAFE), sent(calm_since=NOW + 1), Style(), []),
    "nor during a delay": (seen(ONE_SAFE), sent(last_click_at=NOW - 1), Style(delay=2), []),
    "which a retry does not wait for": (
        seen(ONE_SAFE), sent(last_click_at=NOW - 1, pending=Pending(retry=DIG)), Style(delay=2), [(Act.PROVED, 3)],
    ),
    "a retry must not land in a menu that has not been drawn": (
        seen(ONE_SAFE), sent(right_click_at=NOW - 1, pending=Pending(retry=DIG)), Style(),
        [(Act.CLOSE_MENU, 0), (Act.PROVED, 3)],
    ),
    "a menu that shows only after a stall is closed": (
        hidden(Visibility.OCCLUDED, 0.2), sent(right_click_at=NOW - 1), Style(), [(Act.CLOSE_MENU, 0)],
    ),
    "no dig on a board out of sight": (hidden(Visibility.OCCLUDED, 0.1), DIGS_WORK, Style(), []),
    "nor on another game in its place": (hidden(Visibility.REPLACED, 5), DIGS_WORK, Style(), []),
    "Ctrl is tapped if both buttons flag": (
        seen(ONE_SAFE), UnderWay(buttons=Buttons(ctrl_stuck=True)), Style(), [(Act.TAP_CTRL, 0)],
    ),
    "no guess while a number is hidden": (seen(NUMBER_HIDDEN, 2), DIGS_WORK, Style(), []),
    "nor on a board that has just come back": (seen("#1#", plain_since=NOW - 0.1), DIGS_WORK, Style(), []),
    "a guess once all has shown": (seen("#1#"), DIGS_WORK, Style(), [(Act.GUESS, 0)]),
    "a strategy's choice is dug": (seen("#1#"), DIGS_WORK, Style(strategy=lambda _: [2, 0]), [(Act.GUESS, 2)]),
}  # fmt: skip
ENDINGS = {
    "a win": (seen(ONE_SAFE, result=State.WON), DIGS_WORK, State.WON),
    "a window stays over it": (hidden(Visibility.OCCLUDED, 11), in_vain(), Cause.COVERED),
    "a backdrop does": (hidden(Visibility.DIMMED, 11), in_vain(), Cause.DIMMED),
    "another game stays": (hidden(Visibility.REPLACED, 11), in_vain(), Cause.RESTARTED),
    "another game follows R": (hidden(Visibility.REPLACED, 0), sent(restart_heard=True), Cause.RESTARTED),
    "after a move": (replace(hidden(Visibility.REPLACED, 11), moved_at=NOW - 12), in_vain(), Cause.MOVED),
    "long after a move": (replace(hidden(Visibility.REPLACED, 11), moved_at=1), in_vain(), Cause.RESTARTED),
    "surprises": (seen(ONE_SAFE, surprises=("odd",) * 4), DIGS_WORK, Cause.CONTRADICTION),
    "a dig flagged": (seen(ONE_SAFE), UnderWay(buttons=Buttons(dig=Proof.BROKEN)), Cause.BUTTONS_CHANGED),
    "digs go on flagging": (seen(ONE_SAFE), in_vain(buttons=Buttons(digs_flag=True)), Cause.BUTTONS_CHANGED),
    "silence": (seen(ONE_SAFE), in_vain(pending=Pending(opening=8)), Cause.FROZEN),
    "a flag stays on": (seen(ONE_SAFE, flags=Flags(8, 8)), in_vain(pending=Pending(opening=8)), Cause.FLAG_STAYS),
    "from the start": (seen(UNTOUCHED), in_vain(pending=Pending(opening=8), buttons=Buttons()), Cause.NO_EFFECT),
    "a stuck pointer": (seen(ONE_SAFE), in_vain(pointer_stuck=True), Cause.NO_EFFECT),
    "a number never shows": (seen(NUMBER_HIDDEN, 2), in_vain(), Cause.UNREADABLE),
    "a guess is forbidden": (seen("#1#"), DIGS_WORK, Cause.GUESS_NEEDED),
}


@pytest.mark.parametrize("case", MOVES)
def test_it_moves(case):
    *given, expected = MOVES[case]
    decision = decide(*given)
    assert ([action[:2] for action in decision.actions], decision.ending) == (expected, None)


@pytest.mark.parametrize("case", ENDINGS)
def test_it_ends(case):
    observation, under_way, expected = ENDINGS[case]
    phase, actions, ending = decide(observation, under_way, Style(guessing=False))
    assert (phase, getattr(ending, "reason", ending)) == (Phase.OVER, expected)
    assert not any(action.act.clicks for action in actions)
