"""`review`: was this lost game a mistake or bad luck?"""

import argparse
from pathlib import Path

from bot.advice import Review, review_board
from bot.board import MINE, NUMBERS, UNSEEN, Cell, Position, State
from bot.cli import inputs
from bot.cli.arguments import add_pair
from bot.cli.console import print_wrapped
from bot.errors import BotError
from bot.formats.grids import LONGEST_SIDE
from bot.snapshot import Snapshot
from bot.solver import Contradiction
from bot.views.diagrams import diagram_of_review
from bot.views.words import how_to_find, review_lines
from bot.wording import FIRST, row_and_column

_SOONER = "Take the screenshot as soon as the mine goes off, before the end panel comes."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser, "save a picture of the board before the dig, with the proof")
    purpose = "the mine that you dug, counted from 1 at the top left (default: from the picture, if it can be told)"
    add_pair(parser, "--dug", ("ROW", "COLUMN"), FIRST, LONGEST_SIDE, purpose)


def run(args: argparse.Namespace) -> int:
    return inputs.answer_each(args, _answer)


def _answer(args: argparse.Namespace, title: str, snapshot: Snapshot) -> inputs.Fields | None:
    position = _lost_position(snapshot, bool(args.dug))
    fatal = _dug(position, *args.dug) if args.dug else snapshot.fatal
    if fatal is None and snapshot.typed and position.marks.count(MINE) == 1:
        fatal = position.marks.index(MINE)
    try:
        review = review_board(position, fatal)
    except Contradiction as error:
        cure = "Check --dug too." if args.dug else "Confetti may have misled the reading: try another screenshot."
        raise error if snapshot.typed and not args.dug else BotError(f"{error} {cure}") from None
    if args.annotate:
        _draw(args.annotate, snapshot, review)
    lines = review_lines(review)
    if review.better is not None:
        lines += how_to_find(snapshot, review.better, drawn=bool(args.annotate))
    place = position.board.place
    if args.json:
        return {
            "result": State.LOST,
            "fatal": None if fatal is None else place(fatal),
            "verdict": review.verdict,
            "risk": review.risk,
            "better": None if review.better is None else place(review.better),
            "suspects": [{"cell": place(cell), "verdict": verdict} for cell, verdict in review.suspects],
            "reasons": [line.strip() for line in lines],
            "assumed": snapshot.assumed,
        }
    heading = [f"{title}:"] if len(args.files) > 1 else []
    ask = ["If you know which, say so with --dug ROW COLUMN."] if review.suspects else []
    print_wrapped([*heading, *lines, *ask, *snapshot.assumed])
    return None


def _draw(path: Path, snapshot: Snapshot, review: Review) -> None:
    """Draw on a sketch, since the screenshot shows the board after the dig."""
    assert review.before
    before = review.before.with_marks(dict.fromkeys(snapshot.dirt - {review.fatal}, UNSEEN))
    inputs.save_diagram(path, before, diagram_of_review(review))


def _lost_position(snapshot: Snapshot, dug: bool) -> Position:
    position = snapshot.in_play() if snapshot.typed else snapshot.position
    if snapshot.state is State.WON:
        raise BotError("this game was won, so there is no fatal dig to review.")
    if snapshot.state is State.LOST and not set(position.marks) & set(NUMBERS):
        raise BotError(f"this game was lost, but its board cannot be read any more. {_SOONER}")
    if snapshot.state is State.FRESH:
        raise BotError("this game has not begun. Give a lost one.")
    if MINE not in position.marks and not dug:
        if snapshot.state is State.LOST:
            raise BotError(
                "this game was lost, but no mine can be made out. Name the one you dug with --dug ROW COLUMN."
            )
        raise BotError("no mine is shown. Give a lost game with its mine in view, or use `hint` for the next move.")
    return position


def _dug(position: Position, row: int, column: int) -> Cell:
    board = position.board
    if row - FIRST >= board.rows or column - FIRST >= board.columns:
        raise BotError(
            f"--dug {row} {column} is off the board, which has {board.rows} rows and {board.columns} columns."
        )
    cell = board.cell(row - FIRST, column - FIRST)
    if position.marks[cell] in NUMBERS:
        raise BotError(f"{row_and_column(board)(cell)} is open, not a mine. Count from 1 at the top left, row first.")
    return cell
