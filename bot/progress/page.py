"""Builds the progress page: one file that needs no server and no network."""

import json
from datetime import datetime
from html import escape
from pathlib import Path
from string import Template

import msgspec

from bot.formats.pages import page_kind, self_contained
from bot.google.colours import DIRT, FLAG_RED, GRASS, HEADER, INKS
from bot.progress.charts import overview
from bot.progress.drill import patterns
from bot.progress.history import Game
from bot.progress.replays import replays
from bot.progress.standings import by_board, time_in_words, title_of_board
from bot.views.shapes import MEANINGS, Shape

PROGRESS_PAGE = page_kind("progress page")
_FOLDER = Path(__file__).with_name("web")
_COLOURS = {"grass": GRASS, "dirt": DIRT, "ink": INKS, "flag": [FLAG_RED], "header": [HEADER]}
_MEANINGS = MEANINGS | {Shape.STAR: "A starred cell is a mine."}  # in a drill, the player may not have chosen it


def build_page(games: dict[str, Game], program: str) -> str:
    """The whole page, as HTML. `program` is what the user types to run us."""
    boards = by_board(games)
    shown = next((game.board for game in reversed(games.values())), None)
    data = {"meanings": _MEANINGS, "games": replays(games), "patterns": patterns(games)}
    html = Template((_FOLDER / "page.html").read_text(encoding="utf-8")).substitute(
        colours=" ".join(
            f"--{name}-{number}: rgb{colour};"
            for name, colours in _COLOURS.items()
            for number, colour in enumerate(colours, 1)
        ),
        state="kept" if games else "empty",
        built=time_in_words(datetime.now()),
        program=escape(program),
        buttons="".join(
            f'<button type="button" aria-pressed="{json.dumps(board == shown)}">{title_of_board(board)}</button>'
            for board in boards
        ),
        overviews="".join(
            f"<div{'' if board == shown else ' hidden'}>{overview(board, played)}</div>"
            for board, played in boards.items()
        ),
        data=msgspec.json.encode(data).decode().replace("<", "\\u003c"),
    )
    return self_contained(html, _FOLDER, PROGRESS_PAGE)
