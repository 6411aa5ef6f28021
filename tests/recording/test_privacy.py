"""Nothing that lies over the game reaches a file. The tests cover it with a colour, and search for that colour."""

import io
import shutil
import stat
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch
from zipfile import ZipFile

import cv2
import numpy as np
import platformdirs
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from bot.board import EASY, FLAG, MEDIUM, State
from bot.formats.pictures import to_frame
from bot.formats.recording_archive import read_frames, read_recording
from bot.games.practice.game import PracticeGame
from bot.invocation import PACKAGE_NAME
from bot.player.stops import StoppedError
from bot.recording import recorder
from bot.recording.film import filming
from bot.recording.privacy import BLANK, only_the_game
from bot.recording.recorder import Recorder
from bot.session.session import Session
from bot.vision import find_scene
from tests.player.support import play
from tests.practice import faults, scenery, tints
from tests.practice.desk import Desk
from tests.practice.scenery import Setup
from tests.practice.support import click, matching
from tests.support import FIXTURES, costly

FOREIGN = (0, 0, 255)
# White and dark windows, sticky notes, and colours that the game has only in small figures or at their edges.
WINDOWS = [FOREIGN, (255, 255, 255), (0, 0, 0), (236, 236, 238), (32, 33, 36), (255, 249, 177), (255, 255, 136)]
LOOKALIKES = [(158, 158, 158), (66, 66, 66), (25, 118, 210), (211, 47, 47), (196, 204, 120)]
STILLS = ["easy-flags-retina-p3", "hard-flags-serif-125", "medium-flags-search-page", "medium-flags-warm"]
SAMPLE = FIXTURES / "recordings" / "version-1-easy.zip"


def still(path):
    with Image.open(path) as image:
        frame = to_frame(image).copy()
    return frame, find_scene(frame)


@pytest.fixture(scope="module")
def midgame():
    return still(FIXTURES / "practice" / "hard-flags-serif-125.png")


def pictures_in(path):
    if path.suffix == ".zip":
        with ZipFile(path) as archive:
            files = [io.BytesIO(archive.read(name)) for name in archive.namelist() if name.endswith(".png")]
    else:
        files = [path]
    for file in files:
        with Image.open(file) as image:
            yield from (to_frame(each.convert("RGB")) for each in ImageSequence.Iterator(image))


@pytest.mark.parametrize("name", STILLS)
def test_a_game_with_nothing_over_it_is_kept_whole(name):
    frame, scene = still(FIXTURES / "practice" / f"{name}.png")
    kept, blanked = only_the_game(frame, scene.grid, scene.palette)
    assert not blanked.any()
    assert np.array_equal(kept[3:-3, 3:-3], scene.grid.cut_out(frame)[0][3:-3, 3:-3])


# As measured on Google's page, near the end of the turf's flight.
@pytest.mark.parametrize("turf", [(155, 199, 69), (149, 193, 67), (159, 202, 76)], ids=str)
def test_turf_that_has_darkened_in_flight_is_kept(midgame, turf):
    frame, scene = midgame
    left, top = (round(place) for place in scene.grid.pixel(9.5, 9.5))
    flying = frame.copy()
    flying[top : top + 30, left : left + 30, :3] = turf[::-1]
    assert not only_the_game(flying, scene.grid, scene.palette)[1].any()


def test_mines_are_kept_only_once_the_game_is_known_to_be_lost():
    frame, scene = still(FIXTURES / "practice" / "hard-lost-blasts.png")
    in_play, lost = (only_the_game(frame, scene.grid, scene.palette, ending)[1] for ending in (None, State.LOST))
    assert lost.sum() < in_play.sum()


@given(
    colour=st.sampled_from(WINDOWS),
    corner=st.tuples(st.floats(0, 0.99), st.floats(0, 0.99)),
    size=st.tuples(*[st.sampled_from([1, 2, 5, 20, 100, 900])] * 2),
    ending=st.sampled_from([None, State.WON, State.LOST]),
)
def test_a_cover_of_any_size_is_blanked(midgame, colour, corner, size, ending):
    frame, scene = midgame
    left, top = (round(place) for place in scene.grid.pixel(corner[0] * 24, corner[1] * 20))
    covered = frame.copy()
    covered[top : top + size[1], left : left + size[0], :3] = colour[::-1]
    assert not matching(only_the_game(covered, scene.grid, scene.palette, ending)[0], colour, 3).any()


@pytest.mark.parametrize("colour", LOOKALIKES, ids=str)
def test_a_window_in_a_colour_that_the_game_has_in_small_places_is_blanked(midgame, colour):
    frame, scene = midgame
    covered = frame.copy()
    left, top = (round(place) for place in scene.grid.pixel(3.5, 3.5))
    window = np.s_[top : top + 150, left : left + 200]
    covered[window][..., :3] = colour[::-1]
    assert only_the_game(covered, scene.grid, scene.palette)[1][125:240, 125:290].all()


@pytest.mark.parametrize("ink", [(66, 66, 66), (158, 158, 158), (0, 0, 0), (255, 255, 255)], ids=str)
def test_a_line_of_text_with_no_window_behind_it_is_blanked(midgame, ink):
    frame, scene = midgame
    written = frame.copy()
    start = tuple(round(place) for place in scene.grid.pixel(0.1, 9.7))
    cv2.putText(written, "password hunter2 " * 6, start, cv2.FONT_HERSHEY_SIMPLEX, 0.5, (*ink, 255), 1, cv2.LINE_AA)
    text = (scene.grid.cut_out(written)[0] != scene.grid.cut_out(frame)[0]).any(axis=-1)
    assert only_the_game(written, scene.grid, scene.palette)[1][text].all()


covers = st.builds(
    faults.Covered,
    st.floats(0, 0.9),
    st.tuples(st.floats(0, 0.9), st.floats(-0.15, 0.9), *[st.sampled_from([0.003, 0.03, 0.3, 1])] * 2),
    lasts=st.sampled_from([0.03, 0.3]),
    after=st.just(1),
)


@pytest.mark.slow
@costly
@given(
    cover=covers,
    setup=st.sampled_from([Setup(), Setup(scale=1.25, origin=(100.5, 200.5)), Setup(tint=tints.display_p3)]),
)
@example(faults.Covered(0.1, (0.3, 0.3, 0.03, 0.03), after=1), Setup())
@example(faults.Covered(0.8, (0.3, 0.3, 0.03, 0.3), after=1), Setup())  # during the ending
@example(faults.Covered(0, (0.6, -0.2, 0.3, 0.15), after=1), Setup())  # on the header
def test_no_saved_file_holds_a_cover(cover, setup):
    desk = Desk(PracticeGame(EASY, 2), setup, [cover])
    with TemporaryDirectory() as folder, patch.object(scenery, "_COVER", FOREIGN):
        files = [Path(folder, "game.zip"), Path(folder, "game.gif")]
        with suppress(StoppedError), filming(files[1], desk.devices, print) as film:
            session = Session(desk.devices, print, record=files[0], film=film)
            list(session.play(session.find_board(None, 1)))
        assert not any(matching(picture, FOREIGN, 60).any() for file in files for picture in pictures_in(file))


def test_the_page_that_a_scroll_brings_under_the_board_is_blanked_even_in_a_long_game(monkeypatch, tmp_path):
    monkeypatch.setattr(recorder, "_MOST_BYTES", 0)  # so that the frames wait in the temporary file
    play(PracticeGame(EASY, 2), faults=[faults.Moved(0.1, (0, 100), after=1)], record=tmp_path / "game.zip")
    frames = list(read_frames(tmp_path / "game.zip", read_recording(tmp_path / "game.zip")))
    assert not any(matching(frame, (255, 255, 255), 10).any() for frame in frames)
    assert max(matching(frame, BLANK[2::-1]).mean() for frame in frames) > 0.2


def test_a_game_in_plain_sight_loses_no_cell(tmp_path):
    game = PracticeGame(MEDIUM, 2)
    game.resume_midway(0.7)
    assert play(game, record=tmp_path / "game.zip").results == ["won"]
    assert not any(matching(frame, BLANK[2::-1]).any() for frame in pictures_in(tmp_path / "game.zip"))


@pytest.fixture
def reports():
    return platformdirs.user_state_path(PACKAGE_NAME, appauthor=False, ensure_exists=True)


def test_a_loss_on_a_proved_cell_is_saved_unasked_without_the_note_that_lay_over_it(monkeypatch, reports):
    monkeypatch.setattr(scenery, "_COVER", FOREIGN)
    game = PracticeGame(EASY, 2)
    note = faults.Covered(0, (0.01, 0.01, 0.03, 0.03), after=1, lasts=0.1)

    def dig_a_mine(step):
        if step.seen.known.read.bit_count() > 15 and not game.state.ended:
            click(game, min(game.mines, key=lambda cell: game.position().marks[cell] == FLAG))

    run = play(game, faults=[note], listeners=[dig_a_mine])
    assert run.results == ["lost"]
    [report] = reports.glob("*.zip")
    assert read_recording(report).ending == "lost"
    assert str(report) in run.said[-1]
    assert not any(matching(picture, FOREIGN, 60).any() for picture in pictures_in(report))
    assert sys.platform == "win32" or stat.S_IMODE(report.stat().st_mode) == 0o600


def test_only_the_last_ten_reports_are_kept_and_no_other_file_is_deleted(reports):
    earlier = [Path(shutil.copy(SAMPLE, reports / f"202401{day:02}-120000-000.zip")) for day in range(1, 14)]
    renamed = Path(shutil.copy(SAMPLE, reports / "20240101-120000-000 to send.zip"))
    stranger = reports / "20230101-120000-000.zip"
    stranger.write_text("not a recording")
    said = []
    with Recorder(None, said.append) as suspicious:
        play(PracticeGame(EASY), faults=[faults.Escaped(after=2)], listeners=[suspicious.hear])
        suspicious.suspect = True
    [newest] = set(reports.glob("*.zip")) - {*earlier, renamed, stranger}
    assert set(reports.glob("*.zip")) == {*earlier[-9:], newest, renamed, stranger}
    assert str(newest) in said[0]
