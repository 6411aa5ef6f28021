"""The drill's puzzles: the few cells round a pattern that held the player up, and the answer to every pick.

A puzzle is judged by the numbers that it shows, and by no others. Its outer ring of cells shows no numbers, so each
number that is shown has all of its neighbours in view.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from enum import StrEnum, auto
from itertools import islice

from bot.advice import MINE_COUNT, SINGLE_NUMBER, WHAT_IF, Proof, every_proof
from bot.board import COVERED, FLAG, MINE, NUMBERS, UNSEEN, Board, Cell, Cells, Position, each, grown, has, set_of
from bot.coach.course import Slip
from bot.progress.history import Game, KeptMoment
from bot.progress.replays import proof_at
from bot.progress.standings import title_of_game
from bot.solver import Contradiction, analyse, prove
from bot.views.diagrams import diagram_of_proof
from bot.views.words import lesson_of, title_of
from bot.wording import counted

_MOST_PUZZLES = 60  # shared evenly among the patterns
_MOST_TRIED = 3  # positions for each puzzle, since some yield none
_WIDEST = 11  # cells; more would not be a glance, nor fit a phone
_METHODS = {
    SINGLE_NUMBER: "by taking one number at a time",
    WHAT_IF: "by supposing the opposite until a number breaks",
    MINE_COUNT: "by counting the mines",
}


class Grade(StrEnum):
    RIGHT = auto()
    ASIDE = auto()  # true, but it does not need the pattern
    WRONG = auto()


def patterns(games: dict[str, Game]) -> list[dict[str, object]]:
    """The patterns that held the player up, the most frequent first, each with puzzles from the latest games."""
    found: dict[str, list[tuple[str, Game, KeptMoment]]] = {}
    for name, game in reversed(games.items()):
        for moment in game.moments:
            if moment.pattern:
                found.setdefault(moment.pattern, []).append((name, game, moment))
    share, ranked = max(_MOST_PUZZLES // max(len(found), 1), 1), []
    for pattern in sorted(found, key=lambda pattern: -len(found[pattern])):
        waits = Counter(moment.slip is Slip.WAITED for _, _, moment in found[pattern])
        ranked.append(
            {
                "title": title_of(pattern),
                "lesson": lesson_of(pattern),
                "missed": waits[False],
                "waited": waits[True],
                "puzzles": list(islice(_puzzles(found[pattern][: share * _MOST_TRIED]), share)),
            }
        )
    return ranked


def _puzzles(moments: list[tuple[str, Game, KeptMoment]]) -> Iterator[dict[str, object]]:
    """A puzzle for each proof in a game. The browser remembers results by `id`, so no build may change it."""
    seen = set()
    for name, game, moment in moments:
        with suppress(Contradiction):
            if (proof := proof_at(game, moment)) and proof.pattern == moment.pattern:
                key = f"{name} {proof.pattern} {sorted(number.cell for number in proof.key.numbers)}"
                if key not in seen and (made := puzzle(proof)):
                    seen.add(key)
                    yield {"id": key, "game": title_of_game(game), **made}


def puzzle(missed: Proof) -> dict[str, object] | None:
    """A proof as a puzzle, or None if it is too wide for a glance. Cells are counted within the part that is shown."""
    board = missed.position.board
    clear, shown = _frame(missed)
    columns = len({board.place(cell)[1] for cell in shown})
    if max(columns, len(shown) // columns) > _WIDEST:
        return None
    position = _as_shown(missed.position, clear)
    proofs = {proof.cell: proof for proof in every_proof(analyse(position)) if proof.cell in shown}
    grades = {cell: _grade(proof, missed) for cell, proof in proofs.items()}
    if not (right := [cell for cell in proofs if grades[cell] is Grade.RIGHT]):
        return None

    def answer(cell: Cell) -> dict[str, object] | None:
        if position.marks[cell] != COVERED:
            return None
        if cell not in proofs:
            return {"grade": Grade.WRONG, "title": "No: these numbers do not settle that cell"}
        diagram = diagram_of_proof(proofs[cell])
        marks = sorted(mark._replace(cell=shown.index(mark.cell)) for mark in diagram.marks if mark.cell in shown)
        title = _title(grades[cell], proofs[cell])
        return {"grade": grades[cell], "title": title, "lines": diagram.lines, "marks": marks}

    grid = "".join(position.marks[cell] for cell in shown).replace(MINE, FLAG)
    return {
        "columns": columns,
        "grid": grid,
        "odd": sum(board.place(shown[0])) % 2,  # whether its first cell has the darker of the two shades
        "question": list(_question(missed, position, grid)),
        "answers": list(map(answer, shown)),
        "solution": shown.index(min(right, key=lambda cell: (cell != missed.cell, len(proofs[cell].steps)))),
    }


def _frame(proof: Proof) -> tuple[Cells, list[Cell]]:
    """The cells whose numbers are shown, and all that are shown, in reading order."""
    position, cells = proof.position, {proof.cell, *proof.numbers}
    if _counts_mines(proof):
        covered = set_of(cell for cell, mark in enumerate(position.marks) if mark == COVERED)
        cells.update(each(grown(covered, position.board)))
    core = _box(cells, position.board)
    clear = core if _counts_mines(proof) else grown(core, position.board)
    return clear, list(each(grown(clear, position.board)))


def _box(cells: Collection[Cell], board: Board) -> Cells:
    rows, columns = (range(min(lines), max(lines) + 1) for lines in zip(*map(board.place, cells), strict=True))
    return set_of(board.cell(row, column) for row in rows for column in columns)


def _as_shown(position: Position, clear: Cells) -> Position:
    """The position with only the `clear` numbers. Proved flags are given as mines, and the others are taken off."""
    mines = prove(position, thorough=True).mines
    flags = {cell: MINE if cell in mines else COVERED for cell, mark in enumerate(position.marks) if mark == FLAG}
    hidden = (cell for cell, mark in enumerate(position.marks) if mark in NUMBERS and not has(clear, cell))
    return position.with_marks(flags | dict.fromkeys(hidden, UNSEEN))


def _grade(proof: Proof, missed: Proof) -> Grade:
    if proof.is_safe != missed.is_safe:
        return Grade.WRONG
    # Nearly every harder proof has a step with a single number too.
    used = [proof.pattern] if missed.pattern == SINGLE_NUMBER else [step.pattern for step in proof.steps]
    return Grade.RIGHT if missed.pattern in used else Grade.ASIDE


def _title(grade: Grade, proof: Proof) -> str:
    fact = f"that cell is {'safe' if proof.is_safe else 'a mine'}"
    if grade is Grade.ASIDE:
        return f"True, {fact}, but for another reason"
    return f"{'Right' if grade is Grade.RIGHT else 'No'}: {fact}"


def _question(proof: Proof, position: Position, shown: str) -> Iterator[str]:
    method = _METHODS.get(proof.pattern, f"with the {proof.pattern} pattern")
    yield f"Find {'a safe cell' if proof.is_safe else 'a mine'} {method}."
    if _counts_mines(proof):
        yield f"The covered cells in view hold {counted(position.board.mines - position.marks.count(MINE), 'mine')}."
    if FLAG in shown:
        yield "Every flag is right."
    if UNSEEN in shown:
        yield "A pale cell is open, and its number is hidden."


def _counts_mines(proof: Proof) -> bool:
    return any(step.pattern == MINE_COUNT for step in proof.steps)
