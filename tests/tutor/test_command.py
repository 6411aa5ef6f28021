import sys

from bot.games.tutor import PAGE
from tests.support import run_bot


def test_the_browser_is_given_the_page(monkeypatch, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f"#!{sys.executable}\nimport sys\nprint('opened', sys.argv[1])\n")
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    result = run_bot("tutor")
    assert result.returncode == 0
    assert result.stdout.splitlines() == [f"The tutor is at {PAGE.as_uri()}", f"opened {PAGE.as_uri()}"]


def test_without_a_browser_it_says_where_the_page_is(monkeypatch, tmp_path):
    monkeypatch.delenv("BROWSER", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run_bot("tutor")
    assert (result.returncode, result.stderr) == (0, "")
    assert PAGE.as_uri() in result.stdout
    assert "No browser could be started" in result.stdout
