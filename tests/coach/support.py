"""The real coach at a desk in memory, whose captures show the marks, and a person who plays there."""

from contextlib import contextmanager

import cv2
import numpy as np

from bot.board import COVERED, FLAG, MEDIUM, State
from bot.coach.display import Display
from bot.coach.lesson import Lesson
from bot.coach.loop import Coach
from bot.coach.options import Options, Show
from bot.coach.presenter import Report, Words
from bot.devices import Button
from bot.games.practice.game import PracticeGame
from bot.views.shapes import Shape
from tests.practice.desk import Desk


class Glass:
    """An overlay, and the screen that shows it `lag` seconds late."""

    catches_clicks = False
    density = 1.0

    def __init__(self, desk, lag=0.0, visible=True, over=None):
        self._desk, self.under, self._lag, self._visible = desk, over or desk.devices.screen, lag, visible
        self._history = [(-1.0, None, None)]
        self.monitors, self.why_blind = self.under.monitors, self.under.why_blind

    @property
    def picture(self):
        return self._history[-1][2]

    def show(self, region, picture):
        self._history.append((self._desk.time + self._lag, region, picture))

    def hide(self):
        self.show(None, None)

    @property
    def place(self):
        return self._history[-1][1]

    def tend(self):
        pass

    def grab_ahead(self, region, step=1):
        pass

    def grab(self, region, step=1):
        frame = self.under.grab(region)
        _, place, picture = next(entry for entry in reversed(self._history) if entry[0] <= self._desk.time)
        if picture is None or not self._visible:
            return frame
        picture = cv2.resize(picture, place[2:], interpolation=0)
        shift = np.float32([[1, 0, place.left - region.left], [0, 1, place.top - region.top]])
        layer = cv2.resize(cv2.warpAffine(picture, shift, region[2:]), frame.shape[1::-1], interpolation=0)
        return cv2.copyTo(layer, layer[..., 3], frame.copy())


class Watched(Display):
    """Remembers what it was last asked to show."""

    live = past = None

    def show(self, placement, live, past=None):
        self.live, self.past = live, past
        super().show(placement, live, past)


class Table:
    """Every mark is checked against the game's own mines for as long as it is up."""

    def __init__(self, game=None, setup=None, show=Show.SAFE, patience=10, mines=None, hears_key=False, **glass):
        self.desk = Desk(game or PracticeGame(MEDIUM), setup)
        self.game, self.show = self.desk.game, show
        self.glass, self.window = Glass(self.desk, **glass), Glass(self.desk)
        self.events, self.said, self.pointed = [], [], []
        self._began_at = self.playing_time = 0  # the latter is from the first dig to the latest click
        clock = self.desk.devices.clock
        self.caption, self.keys = Glass(self.desk, over=self.glass, **glass), []
        self.display = Watched(self.caption, clock, (self.glass, self.caption), self.window, self.said.append)
        options = Options(show, patience, hears_key, mines=mines)
        self.coach = Coach(self.caption, clock, self.display, self.said.append, options, self._moves, asked=self._asked)

    def _moves(self):
        moves, self.pointed = self.pointed, []
        return moves

    def _asked(self):
        return bool(self.keys and self.keys.pop())

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def lesson(self):
        return self.all(Lesson)[-1]

    @property
    def endings(self):
        return [report.ending for report in self.all(Report)]

    @property
    def words(self):
        return "\n".join(line for event in self.all(Words | Report) for line in event.lines)

    @property
    def captioned(self):
        """The words that are beside the board now."""
        if self.caption.picture is None:
            return ""
        diagram = (self.display.past or self.display.live).diagram
        return "\n".join([diagram.title, *diagram.lines])

    def marked(self, *shapes):
        """The cells with such marks, of those that are up now."""
        marks = () if self.glass.picture is None else self.display.live.diagram.marks
        return {mark.cell for mark in marks if mark.shape in (shapes or Shape)}

    def wait(self, seconds):
        end = self.desk.time + seconds
        while self.desk.time < end:
            for event in self.coach.step():
                self.events.append(event)
                if isinstance(event, Lesson) and self.game.mines:
                    self._check(event)
        return self

    @contextmanager
    def in_another_tab(self, game):
        ours, self.glass.under = self.glass.under, Desk(game, self.desk.setup).devices.screen
        yield
        self.glass.under = ours

    def point(self, cell):
        self.pointed.append((self.desk.time, self.desk.centre(cell)))
        return self

    def press_h(self):
        self.keys.append(True)
        return self.wait(0.3)

    def click(self, cell, button=Button.LEFT, then=0.5, by_hand=True):
        """Unless it is `by_hand`, the coach's pointer stays where it was, as it does while a video plays."""
        if self.game.state is State.FRESH:
            self._began_at = self.desk.time
        self.playing_time = self.desk.time - self._began_at
        if by_hand:
            self.point(cell)
        self.desk.devices.mouse.click(self.desk.centre(cell), button)
        return self.wait(then)

    def _check(self, lesson):
        proofs = lesson.analysis.proofs
        assert not proofs.safe & self.game.mines
        assert proofs.mines <= self.game.mines
        pairs = zip(lesson.position.marks, self.game.position().marks, strict=True)
        assert all(read == true for read, true in pairs if read.isdigit())

    def covered(self):
        return {cell for cell, mark in enumerate(self.game.position().marks) if mark in (COVERED, FLAG)}
