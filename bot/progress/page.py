"""Builds the progress page: one file that needs no server and no network."""

import gzip
import json
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template

from bot.board import Position
from bot.coach.course import Moment, Slip
from bot.formats.pages import page_kind, self_contained
from bot.progress.charts import day_in_words, overview
from bot.progress.history import Game
from bot.progress.puzzles import puzzle
from bot.progress.standings import by_board, title_of_board
from bot.solver import Contradiction, analyse
from bot.views.shapes import MEANINGS
from bot.views.words import lesson_of, title_of
from bot.wording import percent

PROGRESS_PAGE = page_kind("progress page")
_HERE = Path(__file__).parent


def build_page(kept: dict[str, Game], program: str) -> str:
    games, boards = list(kept.values()), by_board(kept)
    shown = games[-1].board if games else None
    html = Template((_HERE / "page.html").read_text(encoding="utf-8")).substitute(
        state="kept" if games else "empty",
        coach=escape(f"{program} coach"),
        buttons="".join(
            f'<button type="button" aria-pressed="{json.dumps(board == shown)}">{title_of_board(board)}</button>'
            for board in boards
        ),
        overviews="".join(
            f"<div{'' if board == shown else ' hidden'}>{overview(list(boards[board].values()))}</div>"
            for board in boards
        ),
        data=json.dumps(_data(games), separators=(",", ":")).replace("<", "\\u003c"),
    )
    return self_contained(html, _HERE, PROGRESS_PAGE)


def _data(games: Sequence[Game]) -> dict[str, object]:
    """The newest moment comes first, and so does the weakest pattern."""
    moments = [
        (
            game,
            Moment(kept.slip, game.position_at(kept), game.board.cell(*kept.dug) if kept.dug else None, kept.pattern),
        )
        for game in reversed(games)
        for kept in game.moments
        if _is_possible(game.position_at(kept))
    ]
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
                "game": f"{title_of_board(game.board)}, {day_in_words(game.local_end)} at {game.local_end:%H:%M}",
                "verdict": game.verdict,
                "cleared": percent(game.cleared),
                "mines": game.board.mines,
                "pattern": moment.pattern,
                "puzzle": puzzles[moment],
            }
            for game, moment in moments
        ],
        "puzzles": [b64encode(gzip.compress(json.dumps(puzzle(moment)).encode())).decode() for moment in puzzles],
    }


def _is_possible(position: Position) -> bool:
    try:
        analyse(position)
    except Contradiction:
        return False
    return True
