"""Opening a window of OpenCV's, and waiting for its keys."""

from types import SimpleNamespace

import cv2
import pytest

from bot.desktop import opencv_window
from bot.desktop.mac import Mac


def test_on_macos_a_window_has_only_the_flag_with_which_it_follows_its_picture(monkeypatch):
    opened = {}
    monkeypatch.setattr(opencv_window, "this_platform", Mac)
    monkeypatch.setattr(cv2, "namedWindow", opened.__setitem__)
    opencv_window.open_window("coach")
    assert opened == {"coach": cv2.WINDOW_AUTOSIZE}


@pytest.mark.parametrize(("typed_at", "key", "waited"), [(1, -1, 0.004), (0.0015, ord("r"), 0.002)])
def test_a_wait_for_a_key_is_not_stretched_to_windows_tick(monkeypatch, typed_at, key, waited):
    naps = []

    def poll():
        return ord("r") if sum(naps) > typed_at else -1

    def wait(milliseconds):
        naps.append(max(milliseconds, 15) / 1000)
        return poll()

    monkeypatch.setattr(opencv_window, "cv2", SimpleNamespace(pollKey=poll, waitKey=wait))
    monkeypatch.setattr(opencv_window, "time", SimpleNamespace(perf_counter=lambda: sum(naps), sleep=naps.append))
    assert opencv_window.await_key(0.004) == key
    assert sum(naps) == pytest.approx(waited)
