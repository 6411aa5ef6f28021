import os
import sys
from contextlib import closing

import pytest

from tests.desktop.onlooker import Onlooker
from tests.support import missing


@pytest.fixture
def onlooker(display):
    with closing(Onlooker(display)) as window:
        yield window


@pytest.fixture
def pyautogui_python():
    return os.environ.get("PYAUTOGUI_PYTHON") or missing("PYAUTOGUI_PYTHON is not set; see .ci/pyautogui-env")


@pytest.fixture(params=["pynput", "pyautogui"])
def back_end(request):
    """A mouse library, and a Python that has it."""
    return request.param, sys.executable if request.param == "pynput" else request.getfixturevalue("pyautogui_python")
