"""Old names, until their users have moved to `bot.views.diagrams`."""

# mypy: ignore-errors
from dataclasses import replace
from importlib import import_module

from bot.advice import FlagFault, Hint

_new, _shapes = import_module("bot.views.diagrams"), import_module("bot.views.shapes")
Diagram, Mark, Shape, MEANINGS, marks_on = _new.Diagram, _shapes.Mark, _shapes.Shape, _shapes.MEANINGS, _shapes.marks_on
Shape.LETTER = None


def diagram_of_hint(position, hint):
    if isinstance(hint.position, int):
        proof = None if hint.exact is True else hint.exact
        diagram = _new.diagram_of_hint(Hint(position, hint.position, hint.cell, proof))
        return replace(diagram, lines=("The bot digs the circled cell.", *diagram.lines[1:]))
    return _new.diagram_of_hint(hint)


def diagram_of_review(_, review):
    return _new.diagram_of_review(review)


def with_warnings(diagram, _, wrong, warnings):
    return _new.with_warnings(diagram, FlagFault(wrong) if warnings else None)
