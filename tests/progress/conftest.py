import pytest

from bot.progress.page import build_page
from tests.games.tutor.conftest import DESKTOP, browser, new_tab  # noqa: F401


@pytest.fixture
def saved(tmp_path):
    """Builds the page of these games, and gives its address."""

    def save(games):
        path = tmp_path / "page.html"
        path.write_text(build_page(games, "minesweeper-bot"), encoding="utf-8")
        return path.as_uri()

    return save


@pytest.fixture
def visit(browser, saved):  # noqa: F811
    """Any script error, or request for another file, fails the test."""
    tab, faults = new_tab(browser), []
    for event in ("pageerror", "console"):
        tab.on(event, lambda fault: faults.append(fault))
    tab.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))

    def show(games, size=DESKTOP):
        tab.set_viewport_size(size)
        tab.goto(saved(games))
        return tab

    yield show
    tab.close()
    assert not faults
