"""Builds the progress page: one file that needs no server and no network."""

import json
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template

from bot.advice.diagrams import MEANINGS
from bot.advice.patterns import lesson_of, title_of
from bot.board import Board
from bot.formats.files import stamp, stamped
from bot.games.tutor import PAGE as TUTOR
from bot.progress.charts import day_in_words, overview
from bot.progress.history import Game, Slip, name_of
from bot.progress.puzzles import packed_puzzle
from bot.wording import percent

PAGE = stamped("progress page", b"<!DOCTYPE html>")
_HERE = Path(__file__).parent
_STYLES = (TUTOR.with_name("page.css"), TUTOR.with_name("board.css"), _HERE / "progress.css")
_SCRIPTS = (_HERE / "puzzle.js", _HERE / "progress.js")


def build_page(games: Sequence[Game], folder: Path, coach_command: str) -> str:
    """`folder` holds the puzzles that have been worked out."""
    boards: dict[Board, list[Game]] = {}
    for game in games:
        boards.setdefault(game.board, []).append(game)
    shown = games[-1].board if games else None
    order = sorted(boards, key=lambda board: (board.size, board.mines))
    return Template(_text(_HERE / "page.html")).substitute(
        stamp=stamp(PAGE.name),
        style="\n".join(map(_text, _STYLES)),
        script="\n".join(map(_text, _SCRIPTS)),
        state="kept" if games else "empty",
        coach=escape(coach_command),
        buttons="".join(
            f'<button type="button" aria-pressed="{json.dumps(board == shown)}">{name_of(board)}</button>'
            for board in order
        ),
        overviews="".join(
            f"<div{'' if board == shown else ' hidden'}>{overview(boards[board])}</div>" for board in order
        ),
        data=json.dumps(_data(games, folder), separators=(",", ":")).replace("<", "\\u003c"),
    )


def _data(games: Sequence[Game], folder: Path) -> dict[str, object]:
    """The newest moment comes first, and so does the weakest pattern."""
    packed = {moment: packed_puzzle(folder, moment) for moment in {each for game in games for each in game.moments}}
    moments = [(game, moment) for game in reversed(games) for moment in game.moments if packed[moment]]
    puzzles = {moment: index for index, moment in enumerate(dict.fromkeys(moment for _, moment in moments))}
    slips = Counter((moment.pattern, moment.slip is Slip.WAITED) for _, moment in moments)
    ranked = Counter(moment.pattern for _, moment in moments if moment.pattern).most_common()
    return {
        "meanings": MEANINGS,
        "patterns": [
            {
                "name": name,
                "title": title_of(name),
                "lesson": lesson_of(name),
                "missed": slips[name, False],
                "waited": slips[name, True],
            }
            for name, _ in ranked
        ],
        "moments": [
            {
                "slip": moment.slip,
                "game": f"{name_of(game.board)}, {day_in_words(game.ended)} at {game.ended:%H:%M}",
                "verdict": game.verdict,
                "cleared": percent(game.cleared),
                "mines": game.board.mines,
                "pattern": moment.pattern,
                "puzzle": puzzles[moment],
            }
            for game, moment in moments
        ],
        "puzzles": [b64encode(packed[moment] or b"").decode() for moment in puzzles],
    }


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
