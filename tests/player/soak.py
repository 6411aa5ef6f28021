"""Plays seeded games with random faults: `python -m tests.player.soak [GAMES [FIRST]]`. Tests run a few."""

import os
import sys
import tempfile
from collections import Counter
from math import inf

from bot.board import DIFFICULTIES
from bot.games.practice.clock import HangError
from bot.games.practice.game import PracticeGame
from bot.player.pending import RETRY_GAPS
from tests.player.support import play, wrongs
from tests.practice import faults
from tests.practice.log import Fate
from tests.practice.scenery import Setup


def play_with_faults(seed):
    difficulty = list(DIFFICULTIES.values())[seed % 3]
    slow = seed % 4 == 0
    setup = Setup(grab_cost=0.018 if slow else 0.001, pointer_drawn=seed % 8 == 0, time_limit=90)
    troubles = faults.random_faults(seed, within=0.5 + 0.5 * (seed % 3))
    return play(PracticeGame(difficulty, seed), setup, troubles, seed=seed, flags=seed % 5 == 0)


def is_winnable(run):
    """Whether every fault was one that passes, or that leaves the board in place and the mouse to the bot."""
    troubles = [incident.fault for incident in run.desk.log.incidents]
    # A hand that has only just begun to move, and is reported late, looks at rest.
    unseen_hand = {faults.RestlessHand, faults.LatePointer} <= set(map(type, troubles))
    # It repeats a dig only so often, since a frozen page would get them all after the win.
    never_arrived = all(click.fate is Fate.DROPPED for click in run.clicks[-len(RETRY_GAPS) :]) and bool(run.clicks)
    return not (unseen_hand or never_arrived or run.chose_under(faults.Twin) or any(map(_excuses, troubles)))


def _excuses(fault):
    if isinstance(fault, faults.Covered | faults.Veiled):
        return fault.lasts == inf
    if isinstance(fault, faults.Moved):
        return fault.at > 0
    moves = isinstance(fault, faults.Jumped | faults.Zoomed | faults.ScrolledOff)
    return moves or type(fault) in (faults.Restarted, faults.MouseTaken)


def main(games=1000, first=0):
    endings, failures = Counter(), 0
    for seed in range(first, first + games):
        try:
            run = play_with_faults(seed)
        except HangError:
            failures += 1
            print(f"seed {seed}: hung", flush=True)
            continue
        ending = str(run.reason or run.outcomes[0].result)
        endings[ending] += 1
        for wrong in wrongs(run) + [f"{ending}, where it could have won"] * (ending != "won" and is_winnable(run)):
            failures += 1
            print(f"seed {seed}: {wrong}", flush=True)
    for ending, count in endings.most_common():
        print(f"{count:5} {ending}")
    print(f"{failures} wrongs in {games} games")
    return bool(failures)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as reports:
        os.environ["XDG_STATE_HOME"] = reports
        sys.exit(main(*map(int, sys.argv[1:])))
