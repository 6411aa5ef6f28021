"""Advice as marks for a board, one to a cell, with a short caption that names each cell by its mark."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import compress, product

from bot.advice import SINGLE_NUMBER, Answer, FlagFault, Hint, Proof, Review, check_flags, is_untouched
from bot.board import FLAG, Side, each
from bot.solver import Analysis
from bot.solver.frontier import span
from bot.views import words
from bot.views.figure import Figure
from bot.views.shapes import MEANINGS, Mark, Shape, marks_on
from bot.wording import percent

_MUST_GUESS = "You have to guess"


@dataclass(frozen=True)
class Diagram:
    title: str = ""
    lines: tuple[str, ...] = ()  # the first matters most, and then the last
    marks: frozenset[Mark] = frozenset()
    legend: tuple[Shape, ...] = ()

    def with_legend(self, explained: Collection[Shape] = ()) -> "Diagram":
        """A copy with a legend of the marks that it uses, except those that have been explained before."""
        new = {mark.shape for mark in self.marks}.difference(explained)
        return replace(self, legend=tuple(shape for shape in MEANINGS if shape in new))

    def with_marks(self, marks: Iterable[Mark]) -> "Diagram":
        """A copy with these marks added, on the cells that have no mark yet."""
        taken = {mark.cell for mark in self.marks}
        return replace(self, marks=self.marks | {mark for mark in marks if mark.cell not in taken})


def diagram_of_hint(hint: Hint) -> Diagram:
    rival = [Mark(hint.rival.cell, Shape.LABEL, percent(hint.rival.risk))] if hint.rival else []
    figure = Figure(hint.position, [_ring(hint), *rival], hint.proof)
    dig = "Take the flag off the circled cell, and dig it." if hint.position.marks[hint.cell] == FLAG else ""
    if hint.proof:
        title, lines = figure.title, [dig or "Dig the circled cell.", *figure.reasons()]
    else:
        title = _MUST_GUESS if hint.is_guess else "The first dig"
        lines = [words.headline(hint, figure.cell), *words.unproved_reasons(hint, figure)]
    return with_warnings(Diagram(title, tuple(lines), figure.marks), hint.flags)


def diagram_of_proof(proof: Proof) -> Diagram:
    figure = Figure(proof.position, [_subject(proof)], proof)
    return Diagram(figure.title, tuple(figure.reasons()), figure.marks)


def diagram_of_need(hint: Hint) -> Diagram:
    """Only whether the player has to guess."""
    if hint.proof:
        return Diagram("No need to guess", ("At least one cell can be proved safe.",))
    return Diagram(_MUST_GUESS, ("No cell can be proved safe.",))


def diagram_of_area(hint: Hint) -> Diagram:
    """Where the move is, without giving its cell away."""
    fence = frozenset(_fence(hint))
    if hint.proof:
        return Diagram("Where to look", ("There is a safe cell inside the dashed line.",), fence)
    return Diagram(_MUST_GUESS, ("The best guess is inside the dashed line.",), fence)


def diagram_of_clue(hint: Hint) -> Diagram:
    """The numbers to look at and the lesson that they teach, without the cells that they settle."""
    if not (proof := hint.proof):
        return diagram_of_area(hint)
    figure = Figure(proof.position, [_subject(proof)], proof)
    marks = frozenset(mark for mark in figure.marks if mark.shape in (Shape.SQUARE, Shape.STRIPES))
    boxes = sum(mark.shape is Shape.SQUARE for mark in marks)
    lines = [{0: "Count the mines.", 1: "Look at the boxed number."}.get(boxes, "Look at the boxed numbers.")]
    if proof.pattern == SINGLE_NUMBER and proof.steps[0].mines:
        lines.append("First find the mines: some number here touches only as many covered cells as it needs.")
    return Diagram(figure.title, (*lines, words.lesson_of(proof.pattern)), marks or frozenset(_fence(hint)))


def diagram_of_answer(answer: Answer) -> Diagram:
    chance = Mark(answer.cell, Shape.LABEL, percent(answer.risk)) if answer.risk else Mark(answer.cell, Shape.BIG_RING)
    figure = Figure(answer.position, [_subject(answer.proof) if answer.proof else chance], answer.proof)
    lines = (*words.answer_verdict(answer, figure), *figure.reasons())
    title = figure.title or ("It cannot be known yet" if answer.risk else "The first dig")
    return Diagram(title, lines, figure.marks)


def diagram_of_review(review: Review) -> Diagram:
    """The verdict on a loss, with marks for the position before the fatal dig."""
    assert review.before
    marks = [] if review.fatal is None else [Mark(review.fatal, Shape.STAR)]
    if review.better is not None:
        marks.append(Mark(review.better, Shape.BIG_RING if review.missed else Shape.BROKEN_RING))
    marks += marks_on(review.wrong_flags, Shape.WARNING)
    marks += marks_on([review.misled.number] if review.misled else [], Shape.SQUARE)
    figure = Figure(review.before, marks, review.missed)
    verdict, reasons = words.review_verdict(review, figure), figure.reasons()
    if review.misled and review.wrong_flags and review.missed and len(reasons) > 1:
        last = review.missed.steps[-1]
        if last.mines and [number.cell for number in last.numbers] == [review.misled.number]:
            reasons.pop()  # the line about the wrong flag has already said that this number was not finished
    return Diagram("You lost", (*verdict, *reasons), figure.marks)


def diagram_of_position(analysis: Analysis, move: Hint | None) -> Diagram:
    """Everything that is known of a position, with a move but not its proof."""
    if move is None:
        return with_chances(Diagram("Only mines are left"), analysis)
    figure = Figure(move.position, [_ring(move)], None)
    diagram = Diagram("Safe cells, mines and risks", (words.headline(move, figure.cell),), figure.marks)
    if is_untouched(move.position) and not move.is_guess:
        return replace(diagram, lines=(*diagram.lines, words.FIRST_DIG))
    return with_chances(with_warnings(diagram, check_flags(analysis)), analysis)


def with_warnings(diagram: Diagram, fault: FlagFault | None) -> Diagram:
    """Put a sign on each wrong flag, or else on the numbers that the flags break. A circled flag needs none."""
    if fault is None:
        return diagram
    warned = diagram.with_marks(marks_on(fault.wrong or fault.numbers, Shape.WARNING))
    signs = len(warned.marks) - len(diagram.marks)
    if not fault.wrong:
        lines = ["At least one flag is wrong." + (" Check those round the warning signs." if signs else "")]
    elif signs == 1:
        lines = ["The flag with the warning sign is wrong: that cell is safe."]
    else:
        lines = ["The flags with warning signs are wrong: those cells are safe."] if signs else []
    return replace(warned, title=diagram.title or "Check your flags", lines=(*diagram.lines, *lines))


def with_certain_cells(diagram: Diagram, analysis: Analysis) -> Diagram:
    """Mark every safe cell and mine that has no flag."""
    marks = marks_on(analysis.proofs.safe, Shape.SMALL_RING) | marks_on(analysis.proofs.mines, Shape.CROSS)
    return diagram.with_marks(mark for mark in marks if analysis.position.marks[mark.cell] != FLAG)


def with_chances(diagram: Diagram, analysis: Analysis) -> Diagram:
    """Mark the certain cells, label the others beside a number with their risk, and state the risk of the rest."""
    chances, edge, in_view = analysis.chances, span(analysis.frontier.clues), analysis.proofs.in_view
    unflagged = (cell for cell in each(edge & in_view) if analysis.position.marks[cell] != FLAG)
    labels = [Mark(cell, Shape.LABEL, percent(chances[cell])) for cell in unflagged]
    diagram = with_certain_cells(diagram, analysis).with_marks(labels)
    inland = next(each(analysis.frontier.unknown & ~edge & in_view), None)
    if inland is None:
        return diagram
    risk = words.risk_in_words(chances[inland], analysis.counted)
    return replace(diagram, lines=(*diagram.lines, f"Each covered cell that touches no number has a risk of {risk}."))


def _ring(hint: Hint) -> Mark:
    return Mark(hint.cell, Shape.BROKEN_RING if hint.is_guess else Shape.BIG_RING)


def _subject(proof: Proof) -> Mark:
    return Mark(proof.cell, Shape.BIG_RING if proof.is_safe else Shape.STAR)


def _fence(hint: Hint) -> Iterator[Mark]:
    """A dashed line round the move and its numbers, with one more cell on each side."""
    board = hint.position.board
    rows, columns = zip(*map(board.place, (hint.cell, *(hint.proof.numbers if hint.proof else ()))), strict=True)
    top, bottom = max(min(rows) - 1, 0), min(max(rows) + 1, board.rows - 1)
    left, right = max(min(columns) - 1, 0), min(max(columns) + 1, board.columns - 1)
    for row, column in product(range(top, bottom + 1), range(left, right + 1)):
        reached = row == top, row == bottom, column == left, column == right
        if sides := " ".join(compress((Side.TOP, Side.BOTTOM, Side.LEFT, Side.RIGHT), reached)):
            yield Mark(board.cell(row, column), Shape.FENCE, sides)
