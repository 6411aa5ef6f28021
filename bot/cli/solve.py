"""`solve`: the safe cells, mines, chances and best move in a text grid or a screenshot."""

import argparse
from collections.abc import Iterator

from bot.advice import Hint, Reason, explain
from bot.advice.guesses import passed_over
from bot.api.solving import NOTHING_LEFT, Advice, easiest_hint, solve
from bot.board import FLAG, UNREAD, State
from bot.cli import inputs
from bot.formats.positions import ASSUMED
from bot.snapshot import Snapshot
from bot.solver import Level, Move
from bot.solver.part import Part
from bot.views import words
from bot.views.diagrams import diagram_of_position
from bot.views.reasons import Naming, in_words
from bot.wording import counted, listing, row_and_column


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser, "draw the certain cells and the risks")
    parser.add_argument("--explain", action="store_true", help="give the reason for the move, then for all the rest")


def run(args: argparse.Namespace) -> int:
    return inputs.answer_each(args, _answer)


def _answer(args: argparse.Namespace, title: str, snapshot: Snapshot) -> inputs.Fields | None:
    advice = solve(snapshot)
    move = easiest_hint(advice) if args.explain and not args.json else _best_move(advice)
    if args.annotate:
        diagram = diagram_of_position(advice.analysis, move)
        inputs.save_diagram(args.annotate, advice.analysis.position, diagram, snapshot)
    if args.json:
        record = {key: getattr(advice, key) for key in ("safe", "mines", "probability", "move", "exact", "assumed")}
        return record | ({"reasons": _reason_records(advice)} if args.explain else {})
    if args.explain:
        print(advice.explain(), end="\n\n")
    _show(title, advice, move)
    finding = words.how_to_find(snapshot, move.cell, drawn=bool(args.annotate)) if move else []
    lines = [*finding, *_other_reasons(advice, move)] if args.explain else [_verdict(advice, move), *finding]
    for line in lines:
        print(line)
    return None


def _best_move(advice: Advice) -> Hint | None:
    """The solver's own move, without a proof."""
    if advice.move is None or advice.risk is None:
        return None
    analysis = advice.analysis
    move = Move(analysis.position.board.cell(*advice.move), advice.risk)
    return Hint(analysis.position, *move, exact=advice.exact, rival=passed_over(analysis, move))


def _reason_records(advice: Advice) -> list[dict[str, object]]:
    position, phases = advice.analysis.position, advice.analysis.proofs.phases
    reasons, place = explain(advice.analysis), position.board.place

    def record(reason: Reason, text: str) -> dict[str, object]:
        phase = max((phases[cell] for cell in reason.safe + reason.mines if cell in phases), default=Level.RULES)
        cells = {"safe": reason.safe, "mines": reason.mines, "numbers": [number.cell for number in reason.numbers]}
        return {"phase": phase.name.lower(), "text": text} | {key: sorted(map(place, cells[key])) for key in cells}

    return list(map(record, reasons, in_words(reasons, Naming(position))))


def _show(title: str, advice: Advice, move: Hint | None) -> None:
    from rich.console import Console  # slow to import, and --json needs none of it

    from bot.views.text import LEGEND, render_position

    position, proofs, chances = advice.snapshot.position, advice.analysis.proofs, advice.analysis.chances
    board, cell = position.board, move.cell if move else None
    total = "no mine total" if isinstance(board, Part) else counted(board.mines, "mine")
    print(f"{title}: {board.columns} x {board.rows}, {total}")
    Console().print(
        render_position(position, safe=proofs.safe, mines=proofs.mines, chances=chances, move=cell), soft_wrap=True
    )
    print(LEGEND, *_findings(advice), sep="\n")


def _findings(advice: Advice) -> Iterator[str]:
    position, proofs = advice.snapshot.position, advice.analysis.proofs
    flags = {cell for cell, mark in enumerate(position.marks) if mark == FLAG}
    right_flags = len(proofs.mines & flags)
    for label, cells in (
        ("Safe", proofs.safe),
        ("Mines without a flag" if right_flags else "Mines", proofs.mines - flags),
        ("Flagged, but safe", proofs.safe & flags),
        ("Unreadable, so not used", {cell for cell, mark in enumerate(position.marks) if mark == UNREAD}),
    ):
        if cells:
            yield f"{label}: {listing(map(row_and_column(position.board), sorted(cells)))}"
    if right_flags:
        yield f"Flags that are proved right, shown as {FLAG}: {right_flags} of {len(flags)}"
    if not advice.analysis.exact:
        yield "Too big to count: the chances are estimates. The marked cells are proved, and there may be more."
    yield from (f"{ASSUMED}{sentence}" for sentence in advice.assumed)


def _verdict(advice: Advice, move: Hint | None) -> str:
    if move is None:
        return NOTHING_LEFT
    if advice.snapshot.state is State.FRESH:
        return advice.explain()
    safer = [words.rival_line(move.cell, move.rival, Naming(move.position))] if move.rival else []
    return " ".join([words.headline(move), *safer])


def _other_reasons(advice: Advice, move: Hint | None) -> Iterator[str]:
    """Nothing, if the move's own steps have said it all."""
    analysis = advice.analysis
    steps = move.proof.steps if move and move.proof else ()
    if not {cell for step in steps for cell in step.safe + step.mines} >= analysis.proofs.safe | analysis.proofs.mines:
        yield "\nAll that is certain, step by step:"
        reasons = in_words(explain(analysis), Naming(analysis.position))
        yield from (f"{step:>3}. {reason}" for step, reason in enumerate(reasons, 1))
