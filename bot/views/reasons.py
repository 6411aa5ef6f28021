"""Puts each step of a proof into a newcomer's words. A digit is always a number on the board, so a count is a word."""

from collections.abc import Collection, Sequence

from bot.advice import Reason
from bot.advice.deduction import Kind
from bot.advice.reasons import Effect, Number
from bot.board import Cell, Position
from bot.wording import Namer, listing, row_and_column, sentence, spelled

_MOST_CONSEQUENCES = 2  # in a brief telling
_BREAKS = {Effect.TOO_MANY_MINES: "touch too many mines", Effect.NO_ROOM: "have no room for its mines"}
_FORCES = {Effect.NEEDS_MINES: "need a mine in", Effect.RULES_OUT_MINES: "rule out a mine in"}


class Naming:
    """How sentences refer to cells. This one gives their places; a caption's refers to the marks that are drawn."""

    brief = False  # whether to leave out what the reader can see on the board

    def __init__(self, position: Position, name: Namer | None = None) -> None:
        self.position = position
        self._name = name or row_and_column(position.board)

    def cell(self, cell: Cell) -> str:
        return self._name(cell)

    def cells(self, cells: Collection[Cell]) -> str | None:
        """A name for these cells, or None if the sentence has to describe them."""
        return listing(map(self.cell, cells))

    def number(self, cell: Cell) -> str:
        return f"the {self.position.marks[cell]} at {self._name(cell)}"

    def numbers(self, cells: Collection[Cell]) -> str:
        return listing(map(self.number, cells))

    def flags(self, cells: Collection[Cell]) -> str | None:
        """A name for the flags on these cells, if they have one."""
        return f"the {'flag' if len(cells) == 1 else 'flags'} at {self.cells(cells)}"

    def shared(self, pair: Reason) -> str | None:
        """A name for the cells that its two numbers share, if they have one."""
        return None

    def introduction(self, pattern: Reason) -> str:
        line = [number.cell for number in pattern.numbers]
        stand = f", since {self.numbers(line)} stand in a line" if pattern.is_line else ""
        reduced = any(number.left != number.shown for number in pattern.numbers)
        less = "With the known mines taken off, this" if reduced else "This"
        return f"{less} is the {pattern.pattern} pattern{stand}. "


def in_words(steps: Sequence[Reason], naming: Naming) -> list[str]:
    """A sentence or two for each step."""
    return [_step(step, earlier, naming) for step, earlier in zip(steps, (None, *steps), strict=False)]


def _step(step: Reason, earlier: Reason | None, naming: Naming) -> str:
    if step.kind is Kind.PAIR:
        return naming.introduction(step) + sentence(_line(step, naming) if step.is_line else _pair(step, naming))
    if step.kind is Kind.SINGLE:
        return sentence(_single(step, earlier, naming))
    tell = {Kind.CLASH: _clash, Kind.TALLY: _tally, Kind.TOTAL: _total}[step.kind]
    return sentence(f"{tell(step, naming)}, so {_verdict(step, naming)}")


def _verdict(step: Reason, naming: Naming, of_mines: str = "", of_safe: str = "") -> str:
    """`of_mines` and `of_safe` are the words to use for cells that have no name."""
    verdicts = (
        f"{names} {one if len(cells) == 1 else many}" if (names := naming.cells(cells)) else unnamed
        for cells, one, many, unnamed in (
            (step.mines, "is a mine", "are mines", of_mines),
            (step.safe, "is safe", "are safe", of_safe),
        )
        if cells
    )
    return ", and ".join(verdicts)


def _single(step: Reason, earlier: Reason | None, naming: Naming) -> str:
    (number,) = step.numbers
    each_one = "that one is a mine" if len(number.room) == 1 else "each is a mine"
    verdict = _verdict(step, naming, each_one, "its other cells are safe")
    if step.mines:
        needs = f" needs {_wants(number)} and" if number.left != number.shown else ""
        room = spelled(len(number.room), "covered cell") + (" not known to be safe" if number.narrowed else "")
        return f"{naming.number(number.cell)}{needs} touches only {room}, so {verdict}"
    if earlier and earlier.is_line and any(number.cell == other.cell for other in earlier.numbers):
        return f"that completes the line, so {verdict}"
    its = f"its {'mine' if number.shown == 1 else spelled(number.shown, 'mine')}"
    if not number.shown:
        has = "touches no mine"
    elif number.flagged == number.shown:
        has = f"already has {its} flagged"
    else:
        flags = "flag" if number.flagged == 1 else spelled(number.flagged, "flag")
        has = f"already touches {its}" + (f", counting your {flags}" if number.flagged and not naming.brief else "")
    return f"{naming.number(number.cell)} {has}, so {verdict}"


def _pair(step: Reason, naming: Naming) -> str:
    first, second = step.numbers
    one, other = naming.number(first.cell), naming.number(second.cell)
    own = len(first.room - second.room)
    its_own = f"{one}'s other cell is a mine" if own == 1 else f"{one}'s other cells are mines"
    verdict = _verdict(step, naming, its_own, f"{other}'s other cells are safe")
    needs, shared = f"{one} needs {_wants(first)}", naming.shared(step)
    if not step.safe:
        limit = f"{other} allows only {spelled(second.left)} in {shared or 'the cells that they share'}"
        return f"{needs}, but {limit}, so {verdict}"
    where = shared or f"the cells that it shares with {other}"
    enough = (
        f"all that {other if shared else 'that number'} {'needs' if second.left == second.shown else 'still needs'}"
    )
    if not own:
        return f"{needs}, which must be in {where}. That is {enough}, so {verdict}"
    rest = "one is" if second.left == 1 else f"{spelled(second.left)} are"
    return f"{needs}, and only {spelled(own)} can be outside {where}. The other {rest} {enough}, so {verdict}"


def _line(step: Reason, naming: Naming) -> str:
    if len(step.numbers) == 3:
        limit, where = "the middle number needs two mines and shares only one with each end", "ends"
    else:
        limit, where = "each middle number needs two mines and shares only one with its end", "middle numbers"
    return f"{limit}, so {_verdict(step, naming, f'the mines are beside the {where}')}"


def _clash(step: Reason, naming: Naming) -> str:
    """Suppose the opposite, and follow it from number to number until one breaks."""
    opening = f"suppose that {naming.cells(step.safe + step.mines)} were {'a mine' if step.safe else 'safe'}"
    if not step.consequences:
        numbers = naming.numbers([number.cell for number in step.numbers])
        return f"{opening}. Then {numbers} could not all get the right number of mines"
    if naming.brief and len(step.consequences) > _MOST_CONSEQUENCES:
        number, effect, _ = step.consequences[-1]
        return f"{opening}, and follow the boxes. In the end {naming.number(number)} would {_BREAKS[effect]}"
    story = []
    for number, effect, cells in step.consequences:
        if effect in _BREAKS:
            result = _BREAKS[effect]
        elif names := naming.cells(cells):
            result = f"{_FORCES[effect]} {names}"
        else:
            result = "need all its other cells" if effect is Effect.NEEDS_MINES else "have all its mines"
        story.append(f"{naming.number(number)} would {result}")
    return f"{opening}. Then {'; then '.join(story)}. That is impossible"


def _tally(step: Reason, naming: Naming) -> str:
    if not (mines := step.mines_left):
        return "every mine on the board is accounted for"
    if not step.numbers:
        return f"{_left(mines)}, and there is room in only {spelled(mines, 'covered cell')}"
    numbers = naming.numbers([number.cell for number in step.numbers])
    if step.mines:
        taken = sum(number.left for number in step.numbers)
        return (
            f"{_left(mines)}, and {numbers} can take only {spelled(taken)}. "
            f"That leaves {spelled(mines - taken, 'mine')} for the {spelled(mines - taken, 'other cell')}"
        )
    if len(step.numbers) == 1:
        return f"{_left(mines)}, and {numbers} needs {'it' if mines == 1 else 'them all'}"
    return f"{_left(mines)}, and {numbers} need them all between them, since they share no cell"


def _total(step: Reason, _: Naming) -> str:
    if step.mines_left is None or not step.mine_range:  # a part has no total, and only the search for a clash gave up
        return "every layout of mines that fits the numbers agrees on this"
    fewest, most = step.mine_range
    bounds = {most: ", which is the most that can fit", fewest: ", which is the fewest that the numbers need"}
    left = f"{_left(step.mines_left)}{bounds.get(step.mines_left, '')}"
    return f"{left}. Every layout of that many mines that fits the numbers agrees on this"


def _wants(number: Number) -> str:
    return spelled(number.left, "mine" if number.left == number.shown else "more mine")


def _left(mines: int) -> str:
    return f"{spelled(mines, 'mine')} {'is' if mines == 1 else 'are'} left to find"
