"""`solve`: the safe cells, mines, chances and best move in a text grid or a screenshot."""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bot.advice.guesses import passed_over
from bot.advice.hints import headline
from bot.api.solving import Advice, easiest_hint, solve
from bot.board import FLAG, UNREAD, Cell, State
from bot.cli import inputs
from bot.cli.batch import answer_each, check_drawing
from bot.formats.positions import ASSUMED
from bot.solver import Move, Reason, explain
from bot.solver.part import Part
from bot.wording import counted, listing, row_and_column


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser, several=True)
    parser.add_argument("--explain", action="store_true", help="give the reason for the move, then for all the rest")
    parser.add_argument("--annotate", type=Path, metavar="OUT.png", help="draw the chances as a heat map")
    parser.add_argument("--json", action="store_true", help="print one JSON object a file")


def run(arguments: argparse.Namespace) -> int:
    sources = inputs.sources(arguments, required=True)
    check_drawing("--annotate", arguments.annotate, arguments.files)
    return answer_each(sources, partial(_answer, arguments), arguments.json)


def _answer(arguments: argparse.Namespace, source: inputs.Source) -> dict[str, object] | None:
    advice = solve(source.read())
    move = advice.analysis.position.board.cell(*advice.move) if advice.move else None
    if arguments.explain and not arguments.json and (hint := easiest_hint(advice)):
        move = hint.cell
    if arguments.annotate:
        _draw(arguments.annotate, advice, move)
    if arguments.json:
        return _record(advice) | ({"reasons": _reason_records(advice)} if arguments.explain else {})
    if arguments.explain:
        print(advice.explain(), end="\n\n")
    _show(source.title, advice, move)
    for line in _other_reasons(advice) if arguments.explain else [_verdict(advice, move)]:
        print(line)
    return None


def _record(advice: Advice) -> dict[str, object]:
    return {key: getattr(advice, key) for key in ("safe", "mines", "probability", "move", "exact", "assumed")}


def _reasons(advice: Advice) -> list[Reason]:
    return explain(advice.analysis.position, proofs=advice.analysis.proofs)


def _reason_records(advice: Advice) -> list[dict[str, object]]:
    board = advice.analysis.position.board
    return [
        {"phase": reason.phase.name.lower(), "text": reason.text}
        | {key: list(map(board.place, sorted(getattr(reason, key)))) for key in ("safe", "mines", "numbers")}
        for reason in _reasons(advice)
    ]


def _show(title: str, advice: Advice, move: Cell | None) -> None:
    from rich.console import Console

    from bot.views.text import LEGEND, render_position

    analysis = advice.analysis
    board, proofs = analysis.position.board, analysis.proofs
    total = "no mine total" if isinstance(board, Part) else counted(board.mines, "mine")
    print(f"{title}: {board.columns} x {board.rows}, {total}")
    grid = render_position(analysis.position, safe=proofs.safe, mines=proofs.mines, chances=analysis.chances, move=move)
    Console().print(grid, soft_wrap=True)
    print(LEGEND, *_findings(advice), sep="\n")


def _findings(advice: Advice) -> Iterator[str]:
    position, proofs = advice.analysis.position, advice.analysis.proofs
    for label, cells in (
        ("Safe", proofs.safe),
        ("Mines", proofs.mines),
        ("Flagged, but safe", [cell for cell in proofs.safe if position.marks[cell] == FLAG]),
        ("Unreadable, so not used", [cell for cell, mark in enumerate(position.marks) if mark == UNREAD]),
    ):
        if cells:
            yield f"{label}: {listing(map(row_and_column(position.board), sorted(cells)))}"
    if not advice.analysis.exact:
        yield "Too big to count: the chances are estimates. The marked cells are proved, and there may be more."
    yield from (f"{ASSUMED}{sentence}" for sentence in advice.assumed)


def _verdict(advice: Advice, cell: Cell | None) -> str:
    if cell is None or advice.snapshot.state is State.FRESH:
        return advice.explain()
    analysis, move = advice.analysis, Move(cell, advice.risk or 0.0)
    name = row_and_column(analysis.position.board)
    safer = passed_over(analysis, move, name) if move.risk and advice.exact else None
    return " ".join(filter(None, (headline(analysis.position, move, name, advice.exact), safer)))


def _other_reasons(advice: Advice) -> Iterator[str]:
    """Nothing, if the move's own steps have said it all."""
    hint = easiest_hint(advice)
    told = {cell for step in (hint.steps if hint else ()) for cell in (*step.safe, *step.mines)}
    if not told >= advice.analysis.proofs.safe | advice.analysis.proofs.mines:
        yield "\nAll that is certain, step by step:"
        yield from (f"{step:>3}. {reason.text}" for step, reason in enumerate(_reasons(advice), 1))


def _draw(path: Path, advice: Advice, move: Cell | None) -> None:
    from bot.views.heat import heat_map
    from bot.views.picture import save_picture
    from bot.views.sketch import backdrop

    analysis, snapshot = advice.analysis, advice.snapshot
    frame, box = backdrop(analysis.position, snapshot.frame, snapshot.box)
    save_picture(path, heat_map(frame, box, analysis, move))
