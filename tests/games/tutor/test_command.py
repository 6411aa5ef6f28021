"""Where the `tutor` command puts its page. The `progress` command uses the same function."""

import shlex
import sys

import pytest

from bot.cli.main import main
from tests.support import run_bot


@pytest.fixture
def pages(monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path / "minesweeper-pages"


def test_the_browser_is_given_one_file_in_a_visible_folder_of_the_home(monkeypatch, tmp_path, pages):
    browser = tmp_path / "browser.py"
    browser.write_text("import sys\nprint('opened', sys.argv[1])\n", encoding="utf-8")
    monkeypatch.setenv("BROWSER", shlex.join([sys.executable, str(browser), "%s"]))
    result, page = run_bot("tutor"), pages / "tutor.html"
    assert result.returncode == 0
    assert result.stdout.splitlines() == [f"The tutor page is at {page}", f"opened {page.as_uri()}"]
    assert list(pages.iterdir()) == [page]


def test_a_file_that_is_not_ours_is_left_alone_and_ours_is_replaced(monkeypatch, capsys, pages):
    monkeypatch.setattr("webbrowser.open", lambda _: False)
    pages.mkdir()
    (pages / "tutor.html").write_text("<!DOCTYPE html>mine")
    assert (main(["tutor"]), main(["tutor"]), main(["tutor", "--output", str(pages / "tutor.html")])) == (0, 0, 1)
    assert {path.name for path in pages.iterdir()} == {"tutor.html", "tutor-2.html"}
    assert (pages / "tutor.html").read_text() == "<!DOCTYPE html>mine"
    assert f"is at {pages / 'tutor-2.html'}\nNo browser could be started" in capsys.readouterr().out


def test_where_the_folder_cannot_be_made_output_is_the_cure(capsys, tmp_path, pages):
    pages.write_text("mine")
    assert (main(["tutor"]), pages.read_text()) == (1, "mine")
    assert "--output" in capsys.readouterr().err
    assert main(["tutor", "--output", str(tmp_path / "here.html")]) == 0
    assert "Minesweeper tutor" in (tmp_path / "here.html").read_text(encoding="utf-8")
