from contextlib import closing

import pytest

from tests.desktop.onlooker import Onlooker


@pytest.fixture
def onlooker(display):
    with closing(Onlooker(display)) as window:
        yield window
