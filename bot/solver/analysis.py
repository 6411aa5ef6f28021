"""Everything that can be said of a position: its proofs and each covered cell's chance."""

from dataclasses import dataclass

from bot.board import Cell, Position
from bot.solver.counting import count_regions
from bot.solver.estimate import estimate
from bot.solver.frontier import each
from bot.solver.proofs import PATIENT, Level, Proofs, Prover


@dataclass(frozen=True)
class Analysis:
    proofs: Proofs
    chances: dict[Cell, float]  # of a mine, for every covered, flagged or unread cell
    exact: bool  # if not, the chances of the cells that are not proved are estimates


def analyse(position: Position) -> Analysis:
    prover = Prover(position, Level.COUNTING, PATIENT)
    proofs = prover.run(thorough=True)
    return Analysis(proofs, chances_of(prover, proofs), exact=not proofs.cut_short)


def chances_of(prover: Prover, proofs: Proofs) -> dict[Cell, float]:
    """Exact if the prover's run counted every layout, and otherwise estimated."""
    if prover.odds:
        groups = prover.odds.chances
    else:
        groups = estimate(prover.frontier, count_regions(prover.frontier, PATIENT)[0] if proofs.cut_short else [])
    chances = {cell: chance for cells, chance in groups for cell in each(cells)}
    return chances | dict.fromkeys(proofs.safe, 0.0) | dict.fromkeys(proofs.mines, 1.0)
