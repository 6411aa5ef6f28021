import shlex
import sys

import pytest

from bot.games.tutor import PAGE
from tests.support import run_bot


def test_the_browser_is_given_the_page(monkeypatch, tmp_path):
    browser = tmp_path / "browser.py"
    browser.write_text("import sys\nprint('opened', sys.argv[1])\n", encoding="utf-8")
    monkeypatch.setenv("BROWSER", shlex.join([sys.executable, str(browser), "%s"]))
    result = run_bot("tutor")
    assert result.returncode == 0
    assert result.stdout.splitlines() == [f"The tutor is at {PAGE.as_uri()}", f"opened {PAGE.as_uri()}"]


@pytest.mark.skipif(sys.platform != "linux", reason="Windows and macOS always have a default browser to start")
def test_without_a_browser_it_says_where_the_page_is(monkeypatch, tmp_path):
    monkeypatch.delenv("BROWSER", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run_bot("tutor")
    assert (result.returncode, result.stderr) == (0, "")
    assert PAGE.as_uri() in result.stdout
    assert "No browser could be started" in result.stdout
