"""Everything that can be said of a position: its proofs and each covered cell's chance."""

from dataclasses import dataclass

from bot.board import MINE, Cell, Cells, Position, each, marked
from bot.solver.counting import Odds
from bot.solver.estimate import estimate
from bot.solver.frontier import Frontier
from bot.solver.part import Part
from bot.solver.proofs import PATIENT, Level, Proofs, Prover


@dataclass(frozen=True)
class Analysis:
    position: Position
    proofs: Proofs
    chances: dict[Cell, float]  # of a mine, for every covered, flagged or unread cell
    frontier: Frontier  # what the proofs leave open
    odds: Odds | None  # if every layout was counted

    @property
    def known_mines(self) -> Cells:
        """Those that are shown, and those that are proved."""
        return marked(self.position, MINE) | self.proofs.every_mine

    @property
    def exact(self) -> bool:
        """Whether every layout was counted. If not, the chances of the cells that are not proved are estimates."""
        return self.odds is not None

    @property
    def counted(self) -> bool:
        """Whether the chances are the true ones. Those in a part of a board rest on a supposed share of mines."""
        return self.exact and not isinstance(self.position.board, Part)


def analyse(position: Position, level: Level = Level.COUNTING) -> Analysis:
    prover = Prover(position, level, PATIENT)
    proofs = prover.run(thorough=True)
    groups = prover.odds.chances if prover.odds else estimate(prover.frontier, prover.counts)
    chances = {cell: chance for cells, chance in groups for cell in each(cells & proofs.in_view)}
    chances |= dict.fromkeys(proofs.safe, 0.0) | dict.fromkeys(proofs.mines, 1.0)
    return Analysis(position, proofs, chances, prover.frontier, prover.odds)
