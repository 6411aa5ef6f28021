"""Runs the real play loop at a desk in memory, and judges it by the desk's own log."""

from dataclasses import dataclass, fields

from bot.board import EASY, MEDIUM
from bot.games.practice.game import PracticeGame
from bot.player.actions import Style
from bot.player.stops import Cause, StoppedError
from bot.session.session import Session
from tests.practice.desk import Desk

FIRST_DIG = 0.17  # seconds into a run, once the pointer and the right button have been tested


@dataclass
class Run:
    desk: Desk
    outcomes: list
    error: str | None
    reason: str | None
    said: list[str]
    ended_at: float
    began_ended: bool  # the game in view was over when the bot started
    hidden_since: float  # as the log had it when the bot ended

    @property
    def clicks(self):
        return self.desk.log.clicks

    def incidents(self, kinds):
        """Those of these kinds that happened before the bot ended."""
        incidents = self.desk.log.incidents
        return [each for each in incidents if isinstance(each.fault, kinds) and each.happened <= self.ended_at]

    @property
    def results(self):
        """The bot's verdicts, once they have been checked against the game's own."""
        verdicts = [outcome.result == "won" for outcome in self.outcomes]
        assert verdicts == [result.won for result in self.desk.log.results][: len(verdicts) or None], self.error
        return [str(outcome.result) for outcome in self.outcomes]


def play(game=None, setup=None, faults=(), *, seed=0, games=1, wait=2, wanted=None, watch_pointer=None, **options):
    desk = Desk(game or PracticeGame(MEDIUM, seed), setup, faults, seed)
    if watch_pointer:
        options["listeners"] = [lambda _: watch_pointer(desk.devices.mouse.position())]
    style = Style(**{field.name: options.pop(field.name) for field in fields(Style) if field.name in options})
    outcomes, said, error, reason = [], [], None, None
    began_ended = desk.game.state.ended
    try:
        session = Session(desk.devices, said.append, style=style, **options)
        placement = session.find_board(wanted, wait)
        outcomes.extend(session.play(placement, games))
    except StoppedError as stop:
        error, reason = str(stop), stop.reason
    except KeyboardInterrupt:
        error, reason = "stopped by Ctrl-C.", Cause.INTERRUPTED
    ended_at, hidden_since = desk.time, desk.log.hidden_since
    desk.settle()
    return Run(desk, outcomes, error, reason, said, ended_at, began_ended, hidden_since)


def coin_flip_game(mined):
    """On Easy, a game that comes down to cells 0 and 1, of which one holds the last mine."""
    mines = frozenset([mined, 10, 11, 2, 12, 79, 77, 70, 9, 39])
    return PracticeGame(EASY, dealer=lambda _: mines)
