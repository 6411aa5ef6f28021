"""Helpers that tests of several packages share."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "fixtures"


def missing(reason):
    """Skip for want of a tool; CI installs every tool, so there it is a failure."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def needs_program(name):
    return shutil.which(name) or missing(f"{name} is not installed")


def run_bot(*arguments, stdin="", timeout=120, python=sys.executable):
    """Run the command as a user would."""
    command = [python, "-m", "bot", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=timeout, cwd=ROOT)
