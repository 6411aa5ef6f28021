"""Runs the real play loop at a desk in memory, and judges it by the desk's own log."""

from dataclasses import dataclass, fields
from math import inf

from bot.board import EASY, MEDIUM
from bot.games.practice.game import PracticeGame
from bot.player.actions import Style
from bot.player.stops import Cause, StoppedError
from bot.session.session import Session
from tests.practice.desk import Desk
from tests.practice.faults import Restarted, SlowGrabs, Twin, Veiled, ViewFault
from tests.practice.log import Fate

FIRST_DIG = 0.23  # seconds into a run, once the right button has been tested


@dataclass
class Run:
    desk: Desk
    outcomes: list
    error: str | None
    reason: str | None
    said: list[str]
    found_at: float
    ended_at: float

    @property
    def clicks(self):
        return self.desk.log.clicks

    def chose_under(self, kind):
        """Whether such a fault was there when the bot chose its board."""
        incidents = (each for each in self.desk.log.incidents if isinstance(each.fault, kind))
        return any(each.happened <= self.found_at < each.happened + each.fault.lasts for each in incidents)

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
    outcomes, said, error, reason, found_at = [], [], None, None, -inf
    try:
        session = Session(desk.devices, said.append, style=style, **options)
        placement = session.find_board(wanted, wait)
        found_at = desk.time
        outcomes.extend(session.play(placement, games))
    except StoppedError as stop:
        error, reason = str(stop), stop.reason
    except KeyboardInterrupt:
        error, reason = "stopped by Ctrl-C.", Cause.INTERRUPTED
    ended_at = desk.time
    desk.settle()
    return Run(desk, outcomes, error, reason, said, found_at, ended_at)


def coin_flip_game(mined):
    """On Easy, a game that comes down to cells 0 and 1, of which one holds the last mine."""
    mines = frozenset([mined, 10, 11, 2, 12, 79, 77, 70, 9, 39])
    return PracticeGame(EASY, dealer=lambda _: mines)


def wrongs(run):
    """What the bot did that no fault excuses. The deal must be a fair one, where no guess is needed."""
    changes = [each for each in run.desk.log.incidents if isinstance(each.fault, ViewFault | Restarted)]
    # A grab shows the screen as it was when it began.
    grab = max((each.fault.seconds for each in run.desk.log.incidents if isinstance(each.fault, SlowGrabs)), default=0)

    def sent_unawares(click, grace):
        """The board changed before the click took effect, and had not been seen to by the time it was sent."""
        for change in changes:
            ended = change.happened + change.fault.lasts
            for happened, visible in ((change.happened, change.visible), (ended, ended + 1 / 60)):
                if happened <= (click.shown or click.landed) and (
                    visible is None or click.sent <= visible + grab + grace
                ):
                    return True
        return False

    # It cannot know which of two boards is meant, nor tell a veil that was always there from the screen's tint.
    unknowable = {Fate.OFF_BOARD: run.chose_under(Twin), Fate.ON_COVER: run.chose_under(Veiled)}
    found = []
    for click in run.clicks:
        if click.dug_mine and not sent_unawares(click, _ONE_BURST):
            found.append(f"dug a mine at {click.sent:.3f}")
        if click.fate in unknowable and not (unknowable[click.fate] or sent_unawares(click, 0.1)):
            found.append(f"clicked outside the board at {click.sent:.3f}")
        if click.restarted and not sent_unawares(click, _ONE_BURST):
            found.append(f"restarted the game at {click.sent:.3f}")
    if run.outcomes and (run.outcomes[0].result == "won") not in [result.won for result in run.desk.log.results]:
        found.append(f"said {run.outcomes[0].result}, which it was not")
    lost = any(not result.won for result in run.desk.log.results[:1])
    if lost and "lost" not in f"{run.outcomes} {run.error}" and run.reason not in _CANNOT_SEE:
        found.append(f"lost, and said only {run.reason}")
    return found


_CANNOT_SEE = (Cause.COVERED, Cause.DIMMED, Cause.MOUSE_TAKEN, Cause.RESTARTED)
_ONE_BURST = 0.035  # the clicks that follow one grab go out within this long of it
