"""Random schedules of faults, which a player should either win through or stop for."""

from dataclasses import replace
from math import inf
from random import Random

from bot.devices import Button
from tests.practice import faults
from tests.practice.tabs import FILM, STILLS

_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)
_VEILS = ((_WHITE, 0.5, 0.0), (_WHITE, 1.0, 0.3), (_BLACK, 0.1, 0.0), (_BLACK, 0.32, 0.0), (_BLACK, 0.32, 0.2))
_JUMPS = ((0, 0.27), (0.3, 0), (0, 0.83), (0, 1), (-1, 0), (0, -2), (1, 1), (0, 3.33))
_KEYS = ("ctrl", "ctrl", "ctrl", "alt", "shift", "super")
_ROOM_FOR_A_TWIN = (300, 0)  # on the plain screen
_CLICKS_A_MINE = 3  # a game takes at least about this many
_FOR_GOOD = 0.2  # the share of faults that never pass


def random_faults(seed, board):
    """One to three kinds. Those that come in mid-play follow a click, so a faster player does not outrun them."""
    random = Random(f"faults {seed}")
    from_the_start, in_play = _from_the_start(random), _in_play(random, board)
    schedule = []
    for fault in random.sample(from_the_start + in_play, random.randint(1, 3)):
        if fault in in_play:
            early = random.random() < 0.25  # the first clicks test the buttons, and deserve more than their share
            clicks = random.randint(1, 6 if early else _CLICKS_A_MINE * board.mines)
            fault = replace(fault, at=random.choice((0, random.uniform(0, 0.1))), after=clicks)
        schedule.append(fault)
        if isinstance(fault, faults.Twin):  # it tempts most when it is of the same size, and the only board in sight
            schedule += [faults.Moved(0, _ROOM_FOR_A_TWIN), faults.Covered(fault.at, lasts=0.7, after=fault.after)]
    return schedule


def _from_the_start(random):
    return [
        faults.LateMoves(),
        faults.Unfocused(),
        faults.SwappedButtons(),
        faults.SlowGrabs(),
        faults.RestlessHand(lasts=random.uniform(0.2, 0.8)),
        faults.LatePointer(),
        faults.DeadButton(button=random.choice((Button.MIDDLE, Button.RIGHT))),
        random.choice((faults.MiddleAsLeft(), faults.RightAsLeft())),
        faults.NthClickDropped(button=random.choice(list(Button)), nth=random.randint(1, 4)),
        faults.ModifierHeld(key="alt", lasts=random.uniform(0.1, 1)),  # from Alt-Tab
        faults.CtrlStuck(lasts=20),  # from Ctrl-Alt-T
        faults.ButtonHeld(lasts=random.uniform(0.1, 1.5)),
        faults.OtherTab(
            shows=random.choice((FILM, "untouched", "midway", "won", "lost")), lasts=random.uniform(0.1, 3)
        ),
        faults.Covered(part=(0, 0.75, 0.42, 0.5), lasts=random.uniform(0.1, 3)),  # by the terminal
    ]


def _in_play(random, board):
    between = random.uniform

    def a_while():
        return inf if random.random() < _FOR_GOOD else between(0.1, 1)

    part = (between(0, 0.6), between(0, 0.6), between(0.2, 0.6), between(0.2, 0.6))
    return [
        faults.Moved(by=(random.randint(-150, 150), random.randint(-100, 100))),
        faults.Jumped(cells=random.choice(_JUMPS)),
        faults.Zoomed(factor=random.choice((0.8, 0.9, 1.1, 1.25))),
        faults.ScrolledOff(share=between(0.1, 0.7), lasts=a_while()),
        faults.Covered(part=random.choice(((0, 0, 1, 1), part)), lasts=a_while()),
        faults.Veiled(0, *random.choice(_VEILS), lasts=random.choice((faults.ONE_FRAME, a_while(), a_while()))),
        faults.Twin(),
        faults.Restarted(heard=random.random() < 0.7),
        faults.MouseTaken(speed=(random.choice((-1, 1)) * between(400, 1500), between(-800, 800))),
        random.choice((faults.CtrlC(), faults.CtrlC(), faults.Escaped())),
        faults.ModifierHeld(key=random.choice(_KEYS), lasts=between(0.02, 1)),
        faults.ModifierSlipsIn(key=random.choice(_KEYS), before_press=random.random() < 0.8, lasts=between(0.02, 1)),
        faults.Flagged(cells=tuple(random.sample(range(board.size), random.randint(1, 8)))),
        faults.Unfocused(),
        faults.Lagging(seconds=between(0.05, 0.5), lasts=a_while()),
        faults.Frozen(lasts=random.choice((between(0.05, 0.5), 3))),
        faults.DroppedClicks(share=between(0.05, 0.5), lasts=a_while()),
        faults.ModifierHeld(lasts=between(0.02, 1), reported=False),
        faults.CtrlStuck(),
        faults.OtherTab(shows=random.choice(STILLS), lasts=a_while() * 3),
        faults.NthClickDropped(button=random.choice(list(Button)), nth=1),
        faults.LateClicks(seconds=between(0.02, 0.3), lasts=a_while()),
    ]
