"""Adds to the lessons what else the caption says: a welcome, a legend of the new marks, and each game's verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.board import NUMBERS, UNSEEN, Cell, State, marked
from bot.coach.course import Ending, Slip
from bot.coach.lesson import Lesson
from bot.coach.options import Options
from bot.coach.pace import Stage
from bot.views import words
from bot.views.diagrams import Diagram, diagram_of_review
from bot.views.shapes import Shape
from bot.wording import percent, row_and_column, spelled

_UNSEEN_DIG = "The coach did not see the last dig, so it cannot judge it."
_HOW_TO_ASK = "To ask about a covered cell, point at it and press H."
_HOW_TO_ASK_MORE = "Press H on a number for more help, or on a covered cell to ask about it."


class Script:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._first_game = True
        self._in_legends: set[Shape] = set()
        self._explained: set[Shape] = set()  # in the legends of earlier games

    def of_lesson(self, lesson: Lesson) -> Diagram:
        options = self._options
        diagram = lesson.diagram(options.show)
        if self._first_game and lesson.untouched:
            lines = [options.promise, "Start anywhere: the first dig is never a mine."]
            if options.hears_key:
                lines.append(_HOW_TO_ASK)
            return Diagram("Minesweeper coach", tuple(lines), diagram.marks)
        if diagram.lines and lesson.stage < Stage.ANSWER and not lesson.answer:
            more = _HOW_TO_ASK_MORE if options.hears_key else "More help comes if you wait."
            diagram = replace(diagram, lines=(*diagram.lines, more))
        self._in_legends.update(mark.shape for mark in diagram.marks)
        return diagram.with_legend(self._explained)

    def of_ending(self, ending: Ending, remarks: Sequence[str]) -> Diagram:
        self._first_game, self._explained = False, set(self._in_legends)
        review, remarks = ending.review, _summing_up(ending, remarks)
        if ending.result is State.WON:
            lucky = [f"You survived {spelled(len(review.lucky), 'lucky dig')} on the way."] if review.lucky else []
            return Diagram("You won", (*remarks, *lucky) or ("Every safe cell is open.",))
        diagram = diagram_of_review(review) if review.before else Diagram("You lost", (_UNSEEN_DIG,))
        return replace(diagram, lines=(*diagram.lines, *remarks))


def lines_of_ending(ending: Ending, remarks: Sequence[str]) -> Iterator[str]:
    """The review of a game for the terminal."""
    review, plain_name = ending.review, row_and_column(ending.board)
    blanks = {guess.cell for guess in review.lucky if ending.final.marks[guess.cell] == "0"}

    def name(cell: Cell) -> str:
        """Any blank of an area opens all of it, so the screen does not tell which one was dug."""
        return f"a blank at or near {plain_name(cell)}" if cell in blanks else plain_name(cell)

    lines = words.review_lines(review, name)
    if ending.result is State.WON:
        yield "You won."
    else:
        yield f"You lost. {lines.pop(0) if review.before else _UNSEEN_DIG}"
    if review.before or review.lucky or (ending.result is State.WON and not ending.has_gaps):
        yield from lines
    if ending.has_gaps:
        yield "Some digs were made while the coach could not see the board, so those are not judged."
    yield from _summing_up(ending, remarks)


def _summing_up(ending: Ending, remarks: Sequence[str]) -> list[str]:
    """The first remark on a win gives its time, and where that time went follows it."""
    lead = 1 if ending.result is State.WON else 0
    return [*remarks[:lead], *_where_the_time_went(ending), *remarks[lead:]]


def _where_the_time_went(ending: Ending) -> Iterator[str]:
    if ending.result is State.LOST and ending.seconds and len(ending.steps) > 1:
        board, speed = ending.board, ending.steps[-1].three_bv / ending.seconds
        share = marked(ending.final, NUMBERS + UNSEEN).bit_count() / (board.size - board.mines)
        yield f"You had cleared {percent(share)} in {ending.seconds:.1f} seconds, at {speed:.2f} 3BV/s."
    pauses = [moment for moment in ending.moments if moment.slip is Slip.WAITED]
    if pauses:
        longest, total = pauses[0], sum(pause.seconds or 0 for pause in pauses)
        cause = f"at a {longest.pattern or 'guess'}"
        if len(pauses) == 1:
            yield f"One pause took {total:.0f} seconds, {cause}."
        else:
            count = spelled(len(pauses), "pause").capitalize()
            yield f"{count} took {total:.0f} seconds. The longest took {longest.seconds:.0f}, {cause}."
    elif ending.result is State.WON and ending.seconds:
        yield "You kept a steady pace, with no long pause."
