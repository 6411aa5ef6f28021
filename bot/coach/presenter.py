"""Decides what is on show and what is printed: the lesson of the moment, or the verdict on the last game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from bot.coach.course import Ending
from bot.coach.display import Display, Slide
from bot.coach.lesson import Lesson
from bot.coach.options import Options
from bot.coach.script import Script, lines_of_ending
from bot.tracker import Placement

_STEADY = 0.15  # seconds; words are printed once they have held for this long


class Words(NamedTuple):
    lines: Sequence[str]


class Report(NamedTuple):
    ending: Ending
    lines: Sequence[str] = ()  # none for a game that was restarted


Event = Lesson | Words | Report


class Presenter:
    def __init__(self, display: Display, options: Options) -> None:
        self._display, self._script = display, Script(options)
        self._lesson: Lesson | None = None  # the one that is on show
        self._verdict: tuple[Placement, Slide] | None = None  # of the last game, until the next begins
        self._lines: Sequence[str] = ()
        self._printed: Sequence[str] = ()
        self._reworded_at = -inf

    def teach(self, lesson: Lesson, placement: Placement, time: float) -> Iterator[Event]:
        if lesson is not self._lesson:
            self._lesson = lesson
            self._draw(lesson, placement)
            if (lines := lesson.lines()) != self._lines:
                self._lines, self._reworded_at = lines, time
            yield lesson
        if self._lines != self._printed and time - self._reworded_at > _STEADY:
            self._printed = self._lines
            if self._lines:
                yield Words(self._lines)

    def review(self, ending: Ending, remarks: Sequence[str], placement: Placement) -> Report:
        slide = Slide(ending.review.before or ending.final, self._script.of_ending(ending, remarks))
        self._verdict, self._printed = (placement, slide), ()
        self.show_verdict(placement)
        return Report(ending, tuple(lines_of_ending(ending, remarks)))

    def show_verdict(self, found: Placement) -> bool:
        """Put the last game's verdict up if this finished board is in that game's place, and say whether it is."""
        if not (self._verdict and self._verdict[0].overlaps(found)):
            return False
        self._display.show(self._verdict[0], None, self._verdict[1])
        return True

    def forget_verdict(self) -> None:
        self._verdict = None

    def hide_marks(self) -> None:
        self._lesson = None
        self._display.hide_marks()

    def hide(self) -> None:
        self._lesson = None
        self._display.hide()

    def _draw(self, lesson: Lesson, placement: Placement) -> None:
        """Show the lesson. The last verdict stays up until the next game's first dig, so that it can still be read."""
        past = None
        if self._verdict and lesson.untouched:
            position, diagram = self._verdict[1]
            past = Slide(position, replace(diagram, title=f"{diagram.title} the last game"))
        else:
            self._verdict = None
        self._display.show(placement, Slide(lesson.position, self._script.of_lesson(lesson)), past)
