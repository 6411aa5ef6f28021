"""The plain desk's browser, but one that can lag, freeze, and fall behind under many clicks."""

from collections import deque

from bot.games.practice.desk import Browser, next_frame
from bot.games.practice.game import frame_at
from bot.games.practice.turf import FRAME_RATE
from tests.practice.workload import Workload


class SlowBrowser(Browser):
    def __init__(self, game, clock, latency):
        """`latency` is asked for the seconds that input takes at the moment."""
        super().__init__(game, clock)
        self.inbox = deque()  # the page's input, each with the time at which it is due
        self._latency = latency
        self._workload = Workload()
        self._frozen_page = None

    def picture(self):
        if self._frozen_page is not None:
            return self._frozen_page
        self.game.advance(self._workload.last_drawn(frame_at(self.clock.time)) / FRAME_RATE)
        return self.game.picture()

    def send(self, action, cost=0, holds_frames=False):
        due = next_frame(self._workload.take(self.clock.time + self._latency(), cost, holds_frames))
        self.inbox.append((due, action))
        self.clock.call_at(due, self._answer)

    def freeze(self):
        self._frozen_page = self.picture()

    def thaw(self):
        self._frozen_page = None
        self.clock.call_at(next_frame(self.clock.time), self._answer)

    def _answer(self):
        frame = frame_at(self.clock.time)
        if self._workload.last_drawn(frame) != frame:
            self.clock.call_at(next_frame(self.clock.time), self._answer)
            return
        while self.inbox and self.inbox[0][0] <= self.clock.time and self._frozen_page is None:
            self._act(self.inbox.popleft()[1])
