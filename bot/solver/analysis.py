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


def analyse(position: Position, level: Level = Level.COUNTING, *, budget: int = PATIENT) -> Analysis:
    prover = Prover(position, level, budget)
    proofs = prover.run(thorough=True)
    if prover.odds:
        groups = prover.odds.chances
    else:
        counts = count_regions(prover.frontier, budget)[0] if proofs.cut_short else []
        groups = estimate(prover.frontier, counts)
    chances = {cell: chance for cells, chance in groups for cell in each(cells)}
    chances |= dict.fromkeys(proofs.safe, 0.0) | dict.fromkeys(proofs.mines, 1.0)
    return Analysis(proofs, chances, exact=prover.odds is not None or not prover.frontier.unknown)
