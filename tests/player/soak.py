"""Plays seeded games with random faults: `python -m tests.player.soak [GAMES [FIRST]]`. The tests play a few."""

import os
import sys
import tempfile
from collections import Counter
from math import sqrt
from random import Random

from bot.board import DIFFICULTIES
from bot.games.practice.clock import HangError
from bot.games.practice.game import PracticeGame
from tests.player.judge import wrongs
from tests.player.support import play
from tests.practice import faults
from tests.practice.scenery import Setup
from tests.practice.schedules import random_faults

USUAL_SHARE_WON = 0.72  # the other games hold a fault that must end them


def difficulty_for(seed):
    return list(DIFFICULTIES.values())[seed % 3]


def schedule(seed):
    return random_faults(seed, difficulty_for(seed).board)


def play_with_faults(seed, troubles=None):
    """The seed chooses the deal, the start, the desk and, unless they are given, the faults."""
    random = Random(f"start {seed}")
    game = PracticeGame(difficulty_for(seed), seed)
    start = random.choices([_untouched, _with_flags, _midway, _over], [4, 4, 1, 1])[0]
    setup = Setup(
        grab_cost=0.018 if seed % 4 == 0 else 0.001, pointer_drawn=seed % 8 == 0, hears_keys=seed % 7 > 1, time_limit=90
    )
    return play(
        game, setup, start(game, random) + (troubles or schedule(seed)), seed=seed, flags=seed % 5 == 0, wait=10
    )


def _untouched(game, random):
    return []


def _with_flags(game, random):
    """They often lie where the bot makes its first clicks."""
    board = game.difficulty.board
    centre = board.cell(board.rows // 2, board.columns // 2)
    likely = [centre, *board.neighbours[centre], 0, board.columns - 1, board.size - board.columns, board.size - 1]
    cells = {*random.sample(range(board.size), random.choice((1, 2, 12))), *random.sample(likely, random.randint(0, 4))}
    return [faults.Flagged(cells=tuple(sorted(cells)))]


def _midway(game, random):
    game.resume_midway(random.uniform(0.1, 0.6), right_flags=random.randint(0, 8), wrong_flags=random.randint(0, 4))
    return []


def _over(game, random):
    game.resume_midway(0.3)
    game.resume(random.choice([[min(game.mines)], sorted(set(range(game.difficulty.board.size)) - game.mines)]))
    return random.choice([[], [faults.Unfocused(on_panel=True)]])


def fewest_wins(games):
    """The floor: three standard deviations below the usual number. It catches a bot that hides behind excuses."""
    return games * USUAL_SHARE_WON - 3 * sqrt(games * USUAL_SHARE_WON * (1 - USUAL_SHARE_WON))


def soak(seeds, say=print):
    """Returns how many games ended in each way, and every wrong."""
    endings, found = Counter(), []
    for seed in seeds:
        try:
            run = play_with_faults(seed)
        except HangError:
            ending, its_wrongs = "hung", ["hung"]
        else:
            ending, its_wrongs = str(run.reason or run.outcomes[0].result), wrongs(run)
        endings[ending] += 1
        if its_wrongs:
            found.append(f"seed {seed}: {'; '.join(its_wrongs)}")
            say(found[-1])
    if endings["won"] < fewest_wins(len(seeds)):
        found.append(f"only {endings['won']} of {len(seeds)} games were won")
        say(found[-1])
    return endings, found


def main(games=1000, first=0):
    endings, found = soak(range(first, first + games))
    for ending, count in endings.most_common():
        print(f"{count:5} {ending}")
    print(f"{len(found)} failures in {games} games")
    return bool(found)


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as reports:
        os.environ["XDG_STATE_HOME"] = reports
        sys.exit(main(*map(int, sys.argv[1:])))
