"""Everything that the page may have to say of one position, since the page has no solver."""

from dataclasses import replace

from bot.advice import Judge, Verdict, every_proof, hint
from bot.advice.guesses import safest
from bot.board import Cell, has
from bot.coach.course import Moment, Slip
from bot.solver import analyse
from bot.solver.frontier import span
from bot.solver.guessing import ENDGAME_CELLS
from bot.views.diagrams import Diagram, diagram_of_hint, diagram_of_proof, diagram_of_review
from bot.views.words import risk_in_words, title_of


def puzzle(moment: Moment) -> dict[str, object]:
    """`picks` gives each cell's place among the `answers`, or null if it is open."""
    position = moment.position
    judge = Judge(analyse(position))
    answers: dict[tuple[bool, Diagram], int] = {}
    picks = {cell: answers.setdefault(answer, len(answers)) for cell, answer in _answers(judge).items()}
    return {
        "grid": position.rows(),
        "solution": _plain(_solution(moment, judge)),
        "answers": [{"right": right, **_plain(diagram)} for right, diagram in answers],
        "picks": [picks.get(cell) for cell in range(position.board.size)],
    }


def _solution(moment: Moment, judge: Judge) -> Diagram:
    position = moment.position
    if moment.slip is Slip.LOST and moment.dug is not None:
        review = judge.review(moment.dug)
        title = title_of(review.missed.pattern) if review.missed else "You had to guess"
        return replace(diagram_of_review(review), title=title).with_legend()
    advice = hint(position, analysis=judge.analysis)
    return diagram_of_hint(advice).with_legend() if advice else Diagram("Only mines were left")


def _answers(judge: Judge) -> dict[Cell, tuple[bool, Diagram]]:
    """For each covered cell, whether it is a right pick, and why."""
    analysis = judge.analysis
    answers = {}
    for proof in every_proof(analysis):
        safe, diagram = proof.cell in analysis.proofs.safe, diagram_of_proof(proof)
        title = "Right: that cell was provably safe" if safe else "No: that cell was provably a mine"
        answers[proof.cell] = safe, replace(diagram, title=title).with_legend()
    for cell in analysis.proofs.mines - answers.keys():
        answers[cell] = False, Diagram("No: that cell was provably a mine", ("Your flag there was right.",))
    edge = span(analysis.frontier.clues)
    sound: dict[Cell | None, bool] = {}  # the cells that touch no number are all judged as one
    for cell in sorted(analysis.chances.keys() - answers.keys()):
        chance = analysis.chances[cell]
        risk = f"The numbers did not settle it: its risk of being a mine was {risk_in_words(chance, analysis.counted)}."
        if judge.safe:
            answers[cell] = False, Diagram("No: that cell was not provably safe", (risk, "Another cell was safe."))
            continue
        alike = cell if has(edge, cell) or analysis.frontier.unknown.bit_count() <= ENDGAME_CELLS else None
        if alike not in sound:
            sound[alike] = judge.verdict(cell) is Verdict.BAD_LUCK
        title = "Right: that was a sound guess" if sound[alike] else "No: there was a better guess"
        lowest = risk_in_words(safest(analysis).risk, analysis.counted)
        forced = f"No cell was provably safe, and the lowest risk on the board was {lowest}."
        answers[cell] = sound[alike], Diagram(title, (risk, forced))
    return answers


def _plain(diagram: Diagram) -> dict[str, object]:
    return {"title": diagram.title, "lines": diagram.lines, "marks": sorted(diagram.marks), "legend": diagram.legend}
