"""Words that name cells by what is drawn on them."""

import re

from hypothesis import given, settings

from bot.advice import hint
from bot.advice.diagrams import Mark, Shape, diagram_of_hint
from bot.board import COVERED
from tests.solver.support import grid, small_positions


def test_a_pattern_is_named_and_its_shared_cells_are_striped():
    position = grid("##### o232o ooFoo oo1oo", 3)
    diagram = diagram_of_hint(position, hint(position))
    assert (diagram.title, diagram.lines[0]) == ("The 1-2-1 pattern", "Dig the circled cell. It is safe.")
    assert "Less its flag, the boxed 3 is a 2." in diagram.lines[1]
    assert {mark.cell for mark in diagram.marks if mark.shape is Shape.STRIPES} == {1, 2, 3}


@settings(max_examples=150)
@given(small_positions(most_unknown=10))
def test_every_name_in_the_words_is_drawn_on_the_cell_that_the_terminal_names(position):
    if not (advice := hint(position)):
        return
    diagram, board = diagram_of_hint(position, advice), position.board

    def place(cell):
        return "row {} column {}".format(*(line + 1 for line in board.place(cell)))

    letters = {mark.text: place(mark.cell) for mark in diagram.marks if mark.shape is Shape.LETTER}
    boxed = {position.marks[mark.cell]: place(mark.cell) for mark in diagram.marks if mark.shape is Shape.SQUARE}
    assert Mark(advice.cell, Shape.BROKEN_RING if advice.risk else Shape.BIG_RING) in diagram.marks
    drawn = {mark.cell for mark in diagram.marks if mark.shape is not Shape.LETTER}
    found = {cell for step in advice.steps for cell in (*step.safe, *step.mines) if position.marks[cell] == COVERED}
    assert found <= drawn  # a letter alone, on a corner, could belong to any of four cells
    for shown, printed in zip(diagram.lines, (advice.headline, *advice.reasons), strict=False):
        assert "column" not in shown
        shown = re.sub(r"boxed (\d)", lambda found: f"{found[1]} at {boxed[found[1]]}", shown)
        shown = re.sub(r"\b[A-Z]\b", lambda found: letters[found[0]], shown)
        assert shown.replace("the circled cell", place(advice.cell)) == printed
