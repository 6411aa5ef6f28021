"""What the caption says round the lessons: a welcome, a legend in the first game, and each game's verdict. Pure."""

from collections.abc import Sequence
from dataclasses import replace

from bot.advice.diagrams import Diagram, Shape, diagram_of_review
from bot.board import State
from bot.coach.adviser import Ending
from bot.coach.lesson import Lesson, Show
from bot.coach.options import Options
from bot.coach.pace import Stage
from bot.wording import spelled

_HINT_MARKS = (Shape.BIG_RING, Shape.BROKEN_RING, Shape.SQUARE, Shape.STRIPES, Shape.CROSS, Shape.WARNING)
_LEGENDS = {
    Show.HINT: _HINT_MARKS,
    Show.SAFE: (Shape.BIG_RING, Shape.SMALL_RING, *_HINT_MARKS[1:]),
    Show.CHANCES: (Shape.BIG_RING, Shape.SMALL_RING, Shape.LABEL, *_HINT_MARKS[1:]),
}


class Script:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._first_game = True

    def of_lesson(self, lesson: Lesson, stage: Stage) -> Diagram:
        show = self._options.show
        diagram = lesson.diagram(show, stage)
        if self._first_game and lesson.untouched:
            lines = self._options.promise, "Start anywhere: the first dig is never a mine."
            return Diagram("Minesweeper coach", lines, diagram.marks, _LEGENDS.get(show, ()))
        if lesson.hint and stage in (Stage.AREA, Stage.NUMBERS):
            more = "Press H for more help." if self._options.hears_key else "More help comes if you wait."
            diagram = replace(diagram, lines=(*diagram.lines, more))
        return diagram.with_legend() if self._first_game or show is Show.STUCK else diagram

    def of_ending(self, ending: Ending, remarks: Sequence[str]) -> Diagram:
        self._first_game = False
        review = ending.review
        lucky = [f"You survived {spelled(len(review.lucky), 'lucky dig')} on the way."] if review.lucky else []
        if ending.result is State.WON:
            return Diagram("You won", (*remarks, *lucky) or ("Every safe cell is open.",))
        if not review.before:
            return Diagram("You lost", ("The coach did not see the last dig, so it cannot judge it.", *remarks))
        diagram = diagram_of_review(review.before, review).with_legend()
        return replace(diagram, lines=(*diagram.lines, *lucky, *remarks))
