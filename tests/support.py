"""Helpers that tests of several packages share."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "fixtures"

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def costly(test):
    """For a Hypothesis test whose every example plays a game or reads a picture: a fifth of the profile's examples."""
    return settings(max_examples=max(settings().max_examples // 5, 2))(test)


def missing(reason):
    """Skip for want of a tool; CI installs every tool on Linux, so there it is a failure."""
    if os.environ.get("CI") and sys.platform == "linux":
        pytest.fail(reason)
    pytest.skip(reason)


def needs_program(name):
    return shutil.which(name) or missing(f"{name} is not installed")


@contextmanager
def own_server(monkeypatch, *options):
    """An X server that a test may cripple or end."""
    command = [needs_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset", *options]
    command += ["-extension", "GLX"]  # loading it is half the cost of a server
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
            yield server
        finally:
            server.terminate()


def run_bot(*arguments, stdin="", timeout=120, python=sys.executable):
    """Run the command as a user would."""
    command = [python, "-m", "bot", *map(str, arguments)]
    # Text is in the platform's encoding both ways, as in a user's pipe, unless the test has chosen one for the command.
    encoding = os.environ.get("PYTHONIOENCODING")
    return subprocess.run(
        command, input=stdin, capture_output=True, text=True, encoding=encoding, timeout=timeout, cwd=ROOT
    )
