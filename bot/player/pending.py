"""The clicks that are to open cells, from when they are sent until the screen shows those cells open.

The page takes clicks in order. So once it has answered one, every click before it has either worked or been dropped:
those are overtaken, and are given only a little longer to show.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from bot.board import Cell, Cells, each, has, set_of, surroundings
from bot.google.timing import TIMING
from bot.player.actions import Act, Action
from bot.player.page_speed import PageSpeed
from bot.tracker import Knowledge

MOST_UNANSWERED = 24  # sent clicks cannot be recalled
RETRY_GAPS = (1, 1, 2, 4, inf)  # in patiences. A frozen page gets them all at once, perhaps after the win.


class BlindChord(NamedTuple):
    flags: int  # that stood round it
    was_open: bool  # for certain, when the chord came


@dataclass(frozen=True)
class Pending:
    """The defaults are for a game in which nothing has been sent."""

    opening: Cells = 0  # our clicks are to open these, and may yet
    blind_chords: Mapping[Cell, BlindChord] = field(default_factory=dict)  # those whose fate is not yet known
    room: int = MOST_UNANSWERED  # for more digs
    recent: int = 0  # clicks whose effect cannot be expected to show yet
    backlog: int = 0  # clicks since the latest that was answered
    retry: Action | None = None  # a dig to send again, since the page has answered nothing for long
    click_cost: float = TIMING.click  # seconds of the page's time


@dataclass
class Request:
    action: Action
    time: float
    number: int  # among the clicks that expect an answer
    click: int  # among all clicks
    backlog: int  # clicks before it that had no answer yet
    overtaken_at: float = inf


class PendingClicks:
    def __init__(self, page: PageSpeed) -> None:
        self._page = page
        self._requests: dict[Cell, Request] = {}  # by the cell that each is to open
        self._blind: dict[Cell, tuple[BlindChord, Request]] = {}
        self._times: list[float] = []  # of every click
        self._asked = self._answered = self._clicks_answered = self._retries = 0

    def __iter__(self) -> Iterator[tuple[Cell, Request]]:
        return iter(self._requests.items())

    @property
    def clicks(self) -> int:
        return len(self._times)

    @property
    def last_click_at(self) -> float:
        return self._times[-1] if self._times else -inf

    def sent(self, action: Action, time: float, known: Knowledge, flagged: Cells) -> None:
        act, cell = action.act, action.cell
        if act.digs and cell in self._unanswered():
            self._retries += 1
        self._asked += act.digs or bool(action.opens)
        request = Request(action, time, self._asked, self.clicks, self.clicks - self._clicks_answered)
        if act.digs:
            self._requests[cell] = request
        elif action.opens:
            self._requests |= dict.fromkeys(each(action.opens), request)
        elif act is Act.CHORD:
            self._blind.pop(cell, None)  # so that they stay in the order sent
            self._blind[cell] = BlindChord(known.around(cell, flagged), not has(known.undecided, cell)), request
        self._times.append(time)

    def take_answers(self, known: Knowledge, time: float) -> list[Request]:
        """Strike off the requests whose cells are now open, and return them."""
        self._settle_blind_chords(known)
        answered = []
        for cell, request in list(self._requests.items()):
            first = request.action.act is Act.FIRST
            # The first dig's own cell may stay under turf for longer than the rest of its opening.
            if has(known.opened, cell) or (first and known.opened):
                answered.append(self._requests.pop(cell))
                if not first:  # which also waits for the deal
                    self._page.answered(time - request.time, request.backlog)
                self._clicks_answered = max(self._clicks_answered, request.click + 1)
                self._answered, self._retries = max(self._answered, request.number), 0
        for request in self._requests.values():
            if request.number <= self._answered:
                request.overtaken_at = min(request.overtaken_at, time)
        return answered

    def may_have_missed(self) -> None:
        """The board has been out of sight, so any of them may have landed on something else."""
        for request in self._requests.values():
            request.overtaken_at = min(request.overtaken_at, self.last_click_at)

    def forget(self) -> None:
        self._requests, self._retries = {}, 0

    def as_of(self, time: float) -> Pending:
        patience, unanswered = self._page.patience, self._unanswered()
        opening = set_of(cell for cell, request in self if time - request.overtaken_at < patience)
        recent = self.clicks - bisect_left(self._times, time - self._page.usual_answer)
        overdue = time - self.last_click_at > patience * RETRY_GAPS[min(self._retries, len(RETRY_GAPS) - 1)]
        return Pending(
            opening=opening,
            blind_chords={cell: chord for cell, (chord, _) in self._blind.items()},
            room=max(MOST_UNANSWERED - (self._asked - self._answered), 0) if opening else MOST_UNANSWERED,
            recent=recent,
            backlog=self.clicks - self._clicks_answered if recent or opening else 0,
            retry=self._dig_for(unanswered[0]) if unanswered and overdue else None,
            click_cost=self._page.click_cost,
        )

    def _unanswered(self) -> list[Cell]:
        return [cell for cell, request in self._requests.items() if request.overtaken_at == inf]

    def _dig_for(self, cell: Cell) -> Action:
        action = self._requests[cell].action
        return action if action.act.digs else Action(Act.PROVED, cell)

    def _settle_blind_chords(self, known: Knowledge) -> None:
        """Once its number is known, so is whether a chord has fired. If it has, its neighbours need no dig."""
        around = surroundings(known.board)
        for cell, (_, request) in list(self._blind.items()):
            if has(known.awaited | known.undecided, cell):
                continue
            mark, chord = known.position.marks[cell], self._blind.pop(cell)[0]
            if chord.was_open and chord.flags == (int(mark) if mark.isdigit() else known.around(cell, known.mines)):
                for other in each(around[cell] & known.to_dig):
                    self._requests.setdefault(other, request)
                for other in each(around[cell]):
                    if (later := self._blind.get(other)) and later[1].click > request.click:
                        self._blind[other] = later[0]._replace(was_open=True), later[1]
