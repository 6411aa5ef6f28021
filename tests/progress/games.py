"""Kept games of a made-up player, who flags the mines that they find, and pauses whenever a pattern is needed."""

from datetime import UTC, datetime, timedelta
from functools import cache
from random import Random

from msgspec.structs import replace

from bot.advice import SINGLE_NUMBER, Judge, hint, why
from bot.board import COVERED, MEDIUM, State
from bot.coach.course import Help, Slip, Step
from bot.games import rules
from bot.progress.history import VERSION, Game, KeptMoment, Result
from bot.solver import Level, analyse

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


def kept(slip, position, proof=None, dug=None, at=None, seconds=None):
    place = position.board.place
    missed = (proof.pattern, place(proof.cell), tuple(map(place, proof.numbers))) if proof else (None, None, ())
    return KeptMoment(slip, tuple(position.rows()), None if dug is None else place(dug), *missed, at, seconds)


def game_on(board, **facts):
    """A win without help and without a course, unless the facts say otherwise."""
    plain = Game(VERSION, NOON, board.rows, board.columns, board.mines, Result.WON, 10, Help.NONE, 1, None, None, ())
    return replace(plain, **facts)


def stuck_at(*positions):
    """A history with one game for each position, in which the player paused and did not see that cell 2 is safe."""
    pauses = (kept(Slip.WAITED, position, why(position, 2), at=1, seconds=5) for position in positions)
    games = (game_on(position.board, moments=(pause,)) for position, pause in zip(positions, pauses, strict=True))
    return {f"game-{index}": game for index, game in enumerate(games)}


@cache
def played(seed, board=MEDIUM.board, loses_after=None):
    """The game, and the true grid after each of its steps. After so many steps, the player digs a mine."""
    random = Random(seed)
    truth = rules.Game(board, lambda first: rules.deal(board, first, random))
    steps, grids, moments, time = [], [], [], 0.0
    cell, flags = board.cell(board.rows // 2, board.columns // 2), set()
    while True:
        for flag in flags:
            truth.toggle_flag(flag)
        steps.append(Step(time, len(steps) + 1, tuple(truth.dig(cell)), tuple(flags)))
        grids.append((position := truth.position()).marks)
        if truth.state is State.WON:
            facts = {"three_bv": len(steps), "final": tuple(truth.solution().rows())}
            break
        covered = {cell for cell, mark in enumerate(position.marks) if mark == COVERED}
        proof, gap = hint(position, near=[cell], level=Level.COUNTING).proof, random.uniform(0.2, 0.9)
        if not (proof and proof.pattern == SINGLE_NUMBER) and len(moments) < 5:
            gap = round(random.uniform(3, 7), 1)
            moments.append(kept(Slip.WAITED, position, proof, at=time, seconds=gap))
        time = round(time + gap, 2)
        if len(steps) == loses_after:
            review = Judge(analyse(position)).review(max(covered & truth.mines))
            moments.append(kept(Slip.LOST, position, review.missed, review.fatal, time))
            cleared = sum(len(step.opened) for step in steps) / (board.size - board.mines)
            facts = {"result": Result.LOST, "verdict": review.verdict, "cleared": cleared, "final": moments[-1].grid}
            break
        if proof:
            cell, flags = proof.cell, {mine for step in proof.steps for mine in step.mines} & covered
        else:
            cell, flags = min(covered - truth.mines), set()
            moments.append(kept(Slip.FORCED, position, dug=cell, at=time))
    return game_on(board, seconds=round(time, 1), moments=tuple(moments), steps=tuple(steps), **facts), grids


def history(count, board=MEDIUM.board, deals=4):
    """Ten games a day, of which every other one is lost, with each kind of help in turn."""
    games = {}
    for index in range(count):
        game, _ = played(index % deals, board, board.mines if index % 2 else None)
        ended = NOON + timedelta(days=index // 10, minutes=index % 10)
        games[f"game-{index}"] = replace(game, ended=ended, help=list(Help)[index % 3])
    return games
