"""Positions to test on, and two judges that share no code with the solver: brute force and ms_toollib."""

from functools import cache
from itertools import combinations

from hypothesis import strategies as st

from bot.board import COVERED, FLAG, MINE, NUMBERS, UNREAD, UNSEEN, Board, Position
from bot.games.rules import Game, deal
from bot.solver import guess, prove

UNKNOWN = COVERED + FLAG + UNREAD


def grid(text, mines):
    """A position from rows with spaces between them."""
    return Position.from_rows(text.split(), mines)


def shown(board, mines, opened):
    """The position in which exactly these cells are open."""
    numbers = {cell: str(len(mines.intersection(board.neighbours[cell]))) for cell in opened}
    return Position(board, COVERED * board.size).with_marks(numbers)


def scattered(board, random, share):
    """A share of the safe cells open, at random: far more tangled than play makes. Returns the mines too."""
    mines = frozenset(random.sample(range(board.size), board.mines))
    return shown(board, mines, [c for c in range(board.size) if c not in mines and random.random() < share]), mines


def played(board, random):
    """Each position of one game, with its mines."""
    first = board.cell(board.rows // 2, board.columns // 2)
    game = Game(board, lambda cell: deal(board, cell, random))
    game.dig(first)
    positions = []
    while not game.state.ended:
        position = game.position()
        positions.append((position, game.mines))
        for cell in prove(position).safe or [guess(position).cell]:
            game.dig(cell)
    return positions


@st.composite
def small_positions(draw, most_unknown=13, odd_marks=True):
    """Positions that have a layout, and few enough unknown cells to try every one."""
    random = draw(st.randoms(use_true_random=True))
    rows, columns = random.choice([(1, 9), (2, 7), (3, 4), (3, 6), (4, 4), (4, 5), (5, 4), (6, 2), (9, 1)])
    board = Board(rows, columns, random.randint(1, rows * columns // 3))
    mines = frozenset(random.sample(range(board.size), board.mines))
    safe = [cell for cell in range(board.size) if cell not in mines]
    fewest = max(board.size - most_unknown, 1)
    position = shown(board, mines, random.sample(safe, min(fewest + random.randint(0, 2), len(safe) - 1)))
    cells = random.sample(range(board.size), random.randint(0, 3) if odd_marks else 0)
    return position.with_marks({c: random.choice(FLAG + UNREAD + (MINE if c in mines else UNSEEN)) for c in cells})


def layouts_of(position):
    """Every set of mines that fits, by trying them all."""
    board, marks = position.board, position.marks
    known = frozenset(cell for cell, mark in enumerate(marks) if mark == MINE)
    unknown = [cell for cell, mark in enumerate(marks) if mark in UNKNOWN]
    numbers = [(board.neighbours[cell], int(mark)) for cell, mark in enumerate(marks) if mark in NUMBERS]
    if len(known) > board.mines:
        return []
    tries = map(known.union, combinations(unknown, board.mines - len(known)))
    return [mines for mines in tries if all(len(mines.intersection(near)) == number for near, number in numbers)]


def true_chances(position):
    layouts = layouts_of(position)
    unknown = [cell for cell, mark in enumerate(position.marks) if mark in UNKNOWN]
    return {cell: sum(cell in mines for mines in layouts) / len(layouts) for cell in unknown}


def wins_by_first_dig(position):
    """For each covered cell, the layouts won by digging it and then playing perfectly. Nothing is pruned."""
    near = position.board.neighbours

    def after(cell, layouts, covered):
        parts = {}
        for mines in layouts:
            if cell not in mines:
                parts.setdefault(len(mines.intersection(near[cell])), set()).add(mines)
        return sum(best(frozenset(part), covered - {cell}) for part in parts.values())

    @cache
    def best(layouts, covered):
        return 1 if len(layouts) == 1 else max(after(cell, layouts, covered) for cell in covered)

    covered = frozenset(cell for cell, mark in enumerate(position.marks) if mark == COVERED)
    layouts = layouts_of(position)
    return {cell: after(cell, layouts, covered) for cell in covered}


def oracle_grid(position):
    return [[int(mark) if mark in NUMBERS else 10 for mark in row] for row in position.rows()]


def oracle_chances(position):
    from ms_toollib import cal_probability_onboard

    rows, _ = cal_probability_onboard(oracle_grid(position), position.board.mines)
    chances = [chance for row in rows for chance in row]
    return {cell: chances[cell] for cell, mark in enumerate(position.marks) if mark not in NUMBERS}
