"""The browser tutor: a static page, saved as one file."""

from pathlib import Path

from bot.formats.pages import page_kind, self_contained

TUTOR_PAGE = page_kind("tutor page")


def build_tutor() -> str:
    folder = Path(__file__).parent
    return self_contained((folder / "index.html").read_text(encoding="utf-8"), folder, TUTOR_PAGE)
