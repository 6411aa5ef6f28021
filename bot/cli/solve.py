"""`solve`: the safe cells, mines, chances and best move in a text grid or a screenshot."""

import argparse
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from rich.console import Console

from bot.api.reading import Reading
from bot.board import COVERED, DIFFICULTIES, FLAG, MINE, NUMBERS, UNREAD, Board, Cell, Position
from bot.cli import inputs
from bot.cli.batch import answer_each, check_drawing
from bot.solver import Analysis, Contradiction, Move, Reason, analyse, best_move, explain
from bot.solver.wording import counted, listing, row_and_column
from bot.views.picture import annotate, save_picture
from bot.views.sketch import sketch
from bot.views.text import MINE_SIGN, SAFE_SIGN, render_position


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser, several=True)
    parser.add_argument("--explain", action="store_true", help="give the reason for each deduction")
    parser.add_argument("--annotate", type=Path, metavar="OUT.png", help="draw the chances as a heat map")
    parser.add_argument("--json", action="store_true", help="print one JSON object a file")


def run(arguments: argparse.Namespace) -> int:
    sources = inputs.sources(arguments, required=True)
    check_drawing("--annotate", arguments.annotate, arguments.files)
    return answer_each(sources, partial(_answer, arguments), arguments.json)


def _answer(arguments: argparse.Namespace, source: inputs.Source) -> dict[str, object] | None:
    reading = source.read()
    position = reading.in_play()
    try:
        analysis = analyse(position)
    except Contradiction as error:
        if error.numbers or reading.mines is not None:
            raise
        raise Contradiction(f"{error} That total is Google's for this size: give yours with --mines.") from None
    move = _opening(position) or best_move(analysis)
    reasons = explain(position, proofs=analysis.proofs) if arguments.explain else None
    if arguments.annotate:
        _draw(arguments.annotate, analysis, move, reading)
    if arguments.json:
        return _record(analysis, move, reasons) | {"assumed": reading.assumed}
    _show(source.title, analysis, move, reasons or [])
    return None


def _opening(position: Position) -> Move | None:
    """Google deals round the first dig, so on one of its untouched boards the centre is free, and opens the most."""
    board = position.board
    if set(position.marks) <= {COVERED, FLAG} and any(board == d.board for d in DIFFICULTIES.values()):
        return Move(board.cell(board.rows // 2, board.columns // 2), 0.0)
    return None


def _record(analysis: Analysis, move: Move | None, reasons: list[Reason] | None) -> dict[str, object]:
    position, board = analysis.position, analysis.position.board
    chances = [1.0 if mark == MINE else analysis.chances.get(cell) for cell, mark in enumerate(position.marks)]
    record: dict[str, object] = {
        "safe": _places(board, analysis.proofs.safe),
        "mines": _places(board, analysis.proofs.mines),
        "probability": [chances[start : start + board.columns] for start in range(0, board.size, board.columns)],
        "move": board.place(move.cell) if move else None,
        "exact": analysis.exact,
    }
    if reasons is not None:
        record["reasons"] = [
            {"phase": reason.phase.name.lower(), "text": reason.text}
            | {key: _places(board, getattr(reason, key)) for key in ("safe", "mines", "numbers")}
            for reason in reasons
        ]
    return record


def _places(board: Board, cells: Iterable[Cell]) -> list[tuple[int, int]]:
    return [board.place(cell) for cell in sorted(cells)]


def _show(title: str, analysis: Analysis, move: Move | None, reasons: list[Reason]) -> None:
    board, proofs = analysis.position.board, analysis.proofs
    print(f"{title}: {board.columns} x {board.rows}, {counted(board.mines, 'mine')}")
    cell = move.cell if move else None
    grid = render_position(analysis.position, safe=proofs.safe, mines=proofs.mines, chances=analysis.chances, move=cell)
    Console().print(grid, soft_wrap=True)
    print(f"{SAFE_SIGN} safe, {MINE_SIGN} mine, % chance of a mine, > best move. Cells are [row, column].")
    for step, reason in enumerate(reasons, 1):
        print(f"{step:>3}. {reason.phase.title.capitalize()}: {reason.text}")
    print(*_findings(analysis), _verdict(analysis, move), sep="\n")


def _findings(analysis: Analysis) -> Iterator[str]:
    marks, proofs = analysis.position.marks, analysis.proofs
    for label, cells in (
        ("Safe", proofs.safe),
        ("Mines", proofs.mines),
        ("Flagged, but safe", [cell for cell in proofs.safe if marks[cell] == FLAG]),
        ("Unreadable, so not used", [cell for cell, mark in enumerate(marks) if mark == UNREAD]),
    ):
        if cells:
            yield f"{label}: {listing(map(row_and_column(analysis.position.board), sorted(cells)))}"
    if not analysis.exact:
        yield "Too big to count: the chances are estimates. The marked cells are proved, and there may be more."


def _verdict(analysis: Analysis, move: Move | None) -> str:
    if move is None:
        return "Nothing is left to dig: every safe cell is open."
    position = analysis.position
    if _opening(position):
        why = "In Google's game the first dig is always safe."
    elif move.cell in analysis.proofs.safe:
        why = "It is safe."
    else:
        why = f"It is a guess: the {'' if analysis.exact else 'estimated '}risk of a mine is {_percent(move.risk)}."
        read = [chance for cell, chance in analysis.chances.items() if position.marks[cell] != UNREAD]
        least = min([move.risk, *read])
        if _percent(least) != _percent(move.risk):
            why += f" The lowest risk is {_percent(least)}, but this cell is judged best for winning the game."
    flag = " Take its flag off first." if position.marks[move.cell] == FLAG else ""
    return f"Best move: {row_and_column(position.board)(move.cell)}. {why}{flag}"


def _percent(risk: float) -> str:
    # Only a proof may read as 0 or 100.
    return "under 0.1%" if risk < 0.001 else "over 99.9%" if risk > 0.999 else f"{risk:.1%}"


def _draw(path: Path, analysis: Analysis, move: Move | None, reading: Reading) -> None:
    position, proofs = analysis.position, analysis.proofs
    frame, box = (reading.frame, reading.box) if reading.frame is not None and reading.box else sketch(position)
    # The picture shows the numbers already, and their labels would crowd the chances.
    position = position.with_marks({cell: COVERED for cell, mark in enumerate(position.marks) if mark in NUMBERS})
    cell = move.cell if move else None
    picture = annotate(frame, box, position, safe=proofs.safe, mines=proofs.mines, chances=analysis.chances, move=cell)
    save_picture(path, picture)
