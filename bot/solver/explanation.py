"""Puts each deduction into a newcomer's words."""

from typing import NamedTuple

from bot.board import FLAG, Cell, Cells, Position, each, marked
from bot.solver.counting import count_regions, mine_range
from bot.solver.deduction import Kind, Step, all_steps
from bot.solver.frontier import Frontier, read_frontier
from bot.solver.part import Part
from bot.solver.proofs import PATIENT, QUICK, Level, Proofs, prove
from bot.wording import Namer, listing, name_numbers, row_and_column, sentence, spelled


class Reason(NamedTuple):
    """One deduction. It may rest on the ones before it."""

    phase: Level
    safe: tuple[Cell, ...]
    mines: tuple[Cell, ...]
    numbers: tuple[Cell, ...]  # the numbers that it rests on; none if it rests on the mine total
    text: str


def explain(position: Position, name: Namer | None = None, proofs: Proofs | None = None) -> list[Reason]:
    """The reasons for `proofs`, or for everything certain, in an order that a reader can follow."""
    steps = all_steps(position, proofs or prove(position, thorough=True, budget=PATIENT))
    return list(map(Words(position, name or row_and_column(position.board)).reason, steps))


class Words:
    """Each step is told from its own premises, so it stays true whichever other steps are left out."""

    def __init__(self, position: Position, name: Namer) -> None:
        self._position = position
        self._name = name
        self._start = read_frontier(position)
        self._clues = {clue[2]: clue for clue in self._start.clues}

    def reason(self, step: Step) -> Reason:
        phase, tell = {
            Kind.SINGLE: (Level.RULES, self._single),
            Kind.PAIR: (Level.GAUSS, self._pair),
            Kind.CLASH: (Level.COUNTING, self._clash),
            Kind.TALLY: (Level.COUNTING if step.numbers else Level.RULES, self._tally),
            Kind.TOTAL: (Level.COUNTING, self._total),
        }[step.kind]
        verdicts = [
            f"{self._cells(cells)} {one if cells.bit_count() == 1 else many}"
            for cells, one, many in ((step.mines, "is a mine", "are mines"), (step.safe, "is safe", "are safe"))
            if cells
        ]
        text = sentence(f"{tell(step)}, so {', and '.join(verdicts)}")
        numbers = () if step.kind is Kind.TALLY else step.numbers
        return Reason(phase, tuple(each(step.safe)), tuple(each(step.mines)), numbers, text)

    def _single(self, step: Step) -> str:
        number, (cells, need, source) = self._numbers(*step.numbers), self._clues[step.numbers[0]]
        if step.mines:
            room = spelled((cells & ~step.known_safe).bit_count(), "covered cell")
            rest = " not known to be safe" if step.known_safe else ""
            return f"{number} needs {self._wants(need, source)} and touches only {room}{rest}"
        shown = int(self._position.marks[source])
        if not shown:
            return f"{number} touches no mine"
        flags = (cells & step.known_mines & marked(self._position, FLAG)).bit_count()
        if flags == shown:
            return f"{number} already has its {'mine' if shown == 1 else spelled(shown, 'mine')} flagged"
        counting = f", counting your {'flag' if flags == 1 else spelled(flags, 'flag')}" if flags else ""
        return f"{number} already touches its {spelled(shown, 'mine')}{counting}"

    def _pair(self, step: Step) -> str:
        (cells, need, first), (other_cells, other_need, second) = self._given(step).clues
        own = (cells & ~other_cells).bit_count()
        needs, other = f"{self._numbers(first)} needs {self._wants(need, first)}", self._numbers(second)
        if not step.safe:
            limit = f"{other} allows only {spelled(other_need)} in the cells that they share"
            return f"{needs}, but {limit}. That leaves {spelled(own, 'mine')} for {spelled(own, 'cell')}"
        enough = f"That gives {other} {'the mine' if other_need == 1 else 'all the mines'} that it still needs"
        if not own:
            return f"{needs}, and every cell where {'it' if need == 1 else 'they'} can be touches {other} too. {enough}"
        room = f"has room for only {spelled(own)} away from {other}"
        return f"{needs} and {room}, so the cells that they share hold {spelled(other_need)}. {enough}"

    def _clash(self, step: Step) -> str:
        """Suppose the opposite, and follow it from number to number until one breaks."""
        opening = f"suppose that {self._cells(step.settles)} were {'a mine' if step.safe else 'safe'}"
        frontier = self._given(step).given(safe=step.mines, mines=step.safe)
        story = []
        while forced := [clue for clue in frontier.clues if not 0 < clue[1] < clue[0].bit_count()]:
            cells, need, source = min(forced, key=lambda clue: 0 <= clue[1] <= clue[0].bit_count())
            number = self._numbers(source)
            if not 0 <= need <= cells.bit_count():
                story.append(f"{number} would {'touch too many mines' if need < 0 else 'have no room for its mines'}")
                return f"{opening}. Then {'; then '.join(story)}. That is impossible"
            story.append(f"{number} would {'need a mine in' if need else 'rule out a mine in'} {self._cells(cells)}")
            frontier = frontier.given(mines=cells) if need else frontier.given(safe=cells)
        return f"{opening}. Then {self._numbers(*step.numbers)} could not all get the right number of mines"

    def _tally(self, step: Step) -> str:
        _, unknown, mines = self._start.given(step.known_safe, step.known_mines)
        if not mines:
            return "every mine on the board is accounted for"
        if not step.numbers:
            return f"{_left(mines)}, and there is room in only {spelled(unknown.bit_count(), 'covered cell')}"
        numbers, alone = self._numbers(*step.numbers), len(step.numbers) == 1
        if step.safe:
            together = "need them all between them, since they share no cell"
            needs = f"needs {'it' if mines == 1 else 'them all'}" if alone else together
            return f"{_left(mines)}, and {numbers} {needs}"
        taken = sum(need for _, need, _ in self._given(step).clues)
        rest = mines - taken
        return (
            f"{_left(mines)}, and {numbers} can take only {spelled(taken)}. "
            f"That leaves {spelled(rest, 'mine')} for the {spelled(rest, 'other cell')}"
        )

    def _total(self, step: Step) -> str:
        if isinstance(self._position.board, Part):  # it has no total, and only the search for a clash gave up
            return "every layout of mines that fits the numbers agrees on this"
        frontier = self._start.given(step.known_safe, step.known_mines)
        fewest, most = mine_range(frontier, *count_regions(frontier, QUICK))
        bounds = {most: ", which is the most that can fit", fewest: ", which is the fewest that the numbers need"}
        left = f"{_left(frontier.mines)}{bounds.get(frontier.mines, '')}"
        return f"{left}. Every layout of that many mines that fits the numbers agrees on this"

    def _given(self, step: Step) -> Frontier:
        """The step's numbers, as its premises leave them."""
        clues = [self._clues[source] for source in step.numbers]
        return self._start._replace(clues=clues).given(step.known_safe, step.known_mines)

    def _cells(self, cells: Cells) -> str:
        return listing(map(self._name, each(cells)))

    def _numbers(self, *sources: Cell) -> str:
        return name_numbers(self._position, sources, self._name)

    def _wants(self, need: int, source: Cell) -> str:
        return spelled(need, "mine" if need == int(self._position.marks[source]) else "more mine")


def _left(mines: int) -> str:
    return f"{spelled(mines, 'mine')} {'is' if mines == 1 else 'are'} left to find"
