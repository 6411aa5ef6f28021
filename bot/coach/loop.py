"""The coach's loop: screen, eraser, tracker, lesson, marks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from bot.assumptions import Origin
from bot.board import Board, State
from bot.camera import Camera
from bot.coach.adviser import Adviser, Ending
from bot.coach.display import Display, Slide
from bot.coach.finder import Finder
from bot.coach.lesson import Lesson
from bot.coach.options import Options
from bot.coach.pace import Stage
from bot.coach.script import Script
from bot.devices import Clock, Frame, Screen
from bot.errors import BotError
from bot.tracker import Placement, Tracker, Visibility
from bot.vision import NoBoardError

# Seconds.
_LIVELY_POLL = 0.015  # from the start of one look to the next
_STILL_POLLS = (0.05, 0.1)  # turf flies for longer than this before a number shows, and wakes the loop
_LIVELY_FOR = 0.4  # after a change
_FLICKER = 0.35  # a board out of sight for longer is searched for. Sooner, the fatal mine's frames would be missed.
_VERDICT = 1.0  # the same, if it has looked over
_STEADY = 0.15  # words are printed once they have held for this long
_MISSING = 2.0  # the user is told of a board that is out of sight for this long

_MANY_SURPRISES = 20  # a misreading is over in a frame or two, but a wrong mine total contradicts every frame
_STILL_SHARE = 0.04  # of the time that is spent looking at a still board


class Words(NamedTuple):
    lines: list[str]


Event = Lesson | Words | Ending


class Coach:
    """`remark` adds sentences to a game's ending, and `asked` says whether the key for help has just been pressed."""

    def __init__(
        self,
        screen: Screen,
        clock: Clock,
        display: Display,
        say: Callable[[str], None],
        options: Options,
        *,
        remark: Callable[[Ending], Sequence[str]] = lambda _: (),
        asked: Callable[[], bool] | None = None,
    ) -> None:
        self._clock, self._display, self._say = clock, display, say
        self._options, self._remark, self._asked = options, remark, asked or (lambda: False)
        self._camera, self._finder = Camera(screen, clock), Finder(display.eraser, clock, options.tolerance)
        self._adviser, self._script = Adviser(options.patience), Script(options)
        self._tracker: Tracker | None = None
        self._placement: Placement | None = None  # the latest, which outlives its game
        self._newly_found = False
        self._unconfirmed: Board | None = None  # none of Google's three, and found only once
        self._frames: tuple[Frame, Frame, float] | None = None  # as grabbed, as erased, and when that was
        self._taught: tuple[Lesson, Stage] | None = None
        self._verdict: tuple[Placement, Slide] | None = None  # of the last game, until the next begins
        self._lines: list[str] = []
        self._told: list[str] = []
        self._notice = ""
        self._patience = _FLICKER
        self._lively_until = self._reworded_at = -inf
        self._sighted_at = clock.now() - _MISSING

    def follow(self) -> Iterator[Event]:
        """For ever."""
        while True:
            yield from self.step()

    def step(self) -> Iterator[Event]:
        """Look once, tell what is new, and rest until another look is useful."""
        started, asked = self._clock.now(), self._asked()
        if self._tracker:
            yield from self._follow(self._tracker, asked)
        if not self._tracker or started - self._sighted_at > self._patience:
            self._search()
        self._display.tend()
        now = self._clock.now()
        if now < self._lively_until:
            self._clock.sleep(max(started + _LIVELY_POLL - now, 0))
        else:
            self._clock.sleep(min(max((now - started) / _STILL_SHARE, _STILL_POLLS[0]), _STILL_POLLS[1]))

    def _follow(self, tracker: Tracker, asked: bool) -> Iterator[Event]:
        frame, time = self._next_frame(tracker.placement)
        observation = tracker.see(frame, time)
        if self._options.mines and len(observation.surprises) >= _MANY_SURPRISES:
            raise BotError(f"the numbers on the board do not fit {self._options.mines} mines. Check --mines.")
        untouched = observation.visibility is Visibility.PLAIN and not observation.known.opened
        if not untouched and time - self._sighted_at < _MISSING:  # else it is the tutorial card that moves, or a cover
            self._lively_until = observation.changed_at + _LIVELY_FOR
        self._patience = {Visibility.PLAIN: _FLICKER, Visibility.ENDING: _VERDICT}.get(
            observation.visibility, self._patience
        )
        if observation.visibility is Visibility.PLAIN and not observation.result:
            lesson = self._adviser.lesson(observation, self._newly_found)
            self._newly_found, self._sighted_at, self._notice = False, time, ""
            if lesson:
                yield from self._teach(lesson, tracker.placement, time, asked)
                return
        self._taught = None
        self._display.hide_marks()
        if observation.result or observation.visibility is Visibility.REPLACED:
            self._tracker, self._told = None, []
            self._finder.hurry()
        if observation.result and (ending := self._adviser.ending(observation)):
            remarks = self._remark(ending)
            position = ending.review.before or ending.final
            self._verdict = tracker.placement, Slide(position, self._script.of_ending(ending, remarks))
            self._display.show(self._verdict[0], None, self._verdict[1])
            self._sighted_at = self._clock.now()
            yield ending._replace(lines=(*ending.lines, *remarks))

    def _next_frame(self, placement: Placement) -> tuple[Frame, float]:
        """Without our marks, and the very same array while nothing changes."""
        grabbed, time = self._camera.next_frame(placement.region)
        eraser, last = self._display.eraser, self._frames
        if not last or last[0] is not grabbed or last[2] < eraser.clear_at <= time:
            self._frames = last = grabbed, eraser.erase(grabbed, placement.region), time
        return last[1], time

    def _teach(self, lesson: Lesson, placement: Placement, time: float, asked: bool) -> Iterator[Event]:
        pace = self._adviser.pace
        pace.note(lesson.position, time, asked)
        stage = self._options.show.stage(pace.stage)
        if not self._taught or self._taught[0] is not lesson or self._taught[1] is not stage:
            news, self._taught = not self._taught or self._taught[0] is not lesson, (lesson, stage)
            pace.note_shown(stage)
            self._draw(placement, lesson, stage)
            if (lines := lesson.lines(stage)) != self._lines:
                self._lines, self._reworded_at = lines, time
            if news:
                yield lesson
        if self._lines != self._told and time - self._reworded_at > _STEADY:
            self._told = self._lines
            if self._lines:
                yield Words(self._lines)

    def _draw(self, placement: Placement, lesson: Lesson, stage: Stage) -> None:
        """A quick restart leaves no time to read the verdict, so that stays until the next game's first dig."""
        past = None
        if self._verdict and lesson.untouched:
            position, diagram = self._verdict[1]
            past = Slide(position, replace(diagram, title=f"{diagram.title} the last game"))
        else:
            self._verdict = None
        self._display.show(placement, Slide(lesson.position, self._script.of_lesson(lesson, stage)), past)

    def _search(self) -> None:
        if self._tracker or not self._verdict:
            self._display.hide()  # the board may have moved under the caption
        found = self._finder.find(self._placement)
        if found is None:
            if (failure := self._finder.failure) and self._clock.now() - self._sighted_at > _MISSING:
                self._display.hide()
                blind = failure is NoBoardError and self._display.eraser.why_blind()
                self._tell_once(f"Waiting: {failure.cause}. {blind or failure.cure_for_screen}")
            return
        found = found.with_mines(mines) if (mines := self._options.mines) else found
        frame = found.found_in  # a later one could show a new game, with the total read from the old
        unconfirmed, self._unconfirmed = self._unconfirmed, None
        self._placement, self._frames, self._sighted_at = found, None, self._clock.now()
        state = found.read(frame).state
        if not state.ended and self._display.may_hide(found):
            self._display.hide()
            self._finder.hurry()
            return
        # An untouched board is a restart, even where its tutorial card looks like a cover on the old game.
        if state is not State.FRESH and self._tracker and self._tracker.find_at(found, frame):
            return
        if state.ended:
            if self._verdict and not self._tracker and self._verdict[0].overlaps(found):
                self._display.show(self._verdict[0], None, self._verdict[1])
            self._tell_once("Waiting for a new game.")
        elif found.scene.mine_total.origin is Origin.UNKNOWN:
            self._tell_once("Waiting: the number of mines cannot be read. Bring the header into view, or use --mines.")
        elif not (found.difficulty or mines) and found.board != unconfirmed:
            # The counter and the flags do not change in the same frame.
            self._unconfirmed = found.board
            self._finder.hurry()
        else:
            self._tracker, self._newly_found = Tracker(found), True
            if found.scene.mine_total.origin is Origin.ASSUMED:
                self._tell_once(f"The mine counter is unclear, so the coach assumes {found.board.mines} mines.")

    def _tell_once(self, notice: str) -> None:
        if notice != self._notice:
            self._notice = notice
            self._say(notice)
