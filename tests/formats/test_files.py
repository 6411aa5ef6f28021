"""Every kind of file that we save keeps to the one rule."""

import errno
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from PIL import Image

from bot.errors import BotError
from bot.formats.calibration import CALIBRATION, save_calibration
from bot.formats.files import GIF, PICTURE, Kind, check_output, saving
from bot.formats.recording import RECORDING
from bot.formats.recording_archive import read_recording, write_recording
from bot.formats.settings import Settings
from bot.views.gif import writing_gif
from bot.views.picture import save_picture
from tests.support import FIXTURES, linux_only, run_bot

NOISE = np.random.default_rng(0).integers(0, 256, (90, 120, 4), np.uint8)  # so that the files are long
SAMPLE = sorted((FIXTURES / "recordings").glob("*.zip"))[-1]


def save_gif(path):
    with writing_gif(path) as gif:
        gif.add(0, NOISE)


class Output(NamedTuple):
    name: str
    kind: Kind
    save: Callable


PICTURES = [
    Output(f"a.{suffix}", PICTURE, lambda path: save_picture(path, NOISE)) for suffix in ("png", "JPG", "webp", "bmp")
]
ANIMATION = Output("a.gif", GIF, save_gif)
OUTPUTS = [
    *PICTURES,
    ANIMATION,
    Output("a.zip", RECORDING, lambda path: write_recording(path, read_recording(SAMPLE), [])),
    Output("a.toml", CALIBRATION, lambda path: save_calibration(path, Settings(), replace=True)),
]


def each(outputs):
    return pytest.mark.parametrize("output", outputs, ids=lambda output: output.name)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@each(OUTPUTS)
def test_an_empty_file_and_an_earlier_output_are_replaced(output, folder, capsys):
    path = folder / output.name
    path.touch()
    for _ in range(2):
        check_output(path, output.kind)
        output.save(path)
    assert output.kind.is_ours(path)
    assert (list(folder.iterdir()), capsys.readouterr().err) == ([path], "")


@each(OUTPUTS)
def test_a_name_that_is_taken_during_the_work_keeps_its_file_and_ours_goes_beside_it(output, folder, capsys):
    path = folder / output.name
    check_output(path, output.kind)
    taken = path, path.with_stem("a_2")
    for each in taken:
        each.write_text("milk")
    output.save(path)
    assert [each.read_text() for each in taken] == ["milk", "milk"]
    assert output.kind.is_ours(path.with_stem("a_3"))
    assert f"saved beside it, as {path.with_stem('a_3')}." in capsys.readouterr().err


@each([*PICTURES, ANIMATION])
def test_the_users_own_picture_of_the_same_format_is_refused(output, folder):
    Image.fromarray(NOISE[..., :3]).save(folder / output.name)
    with pytest.raises(BotError, match="would overwrite it"):
        check_output(folder / output.name, output.kind)


@each(OUTPUTS)
def test_an_output_of_another_kind_is_refused(output, folder):
    output.save(folder / output.name)
    for kind in {other.kind for other in OUTPUTS} - {output.kind}:
        with pytest.raises(BotError, match=f"only a {kind.name} that it made"):
            check_output(folder / output.name, kind)


def test_a_folder_that_takes_the_name_is_left_alone(folder):
    with saving(folder / "a.gif", GIF) as draft:
        draft.path.write_text("ours")
        (folder / "a.gif").mkdir()
    assert (draft.saved_as, draft.saved_as.read_text()) == (folder / "a_2.gif", "ours")


DYING_AT_EACH_LINE = """
import itertools, os, sys
from pathlib import Path
from bot.formats.files import Kind, saving

def die_in_time(frame, event, argument):
    global lines
    if frame.f_globals["__name__"] == saving.__module__:
        if (lines := lines - 1) < 0:
            os._exit(9)
        return die_in_time

path, before = Path(sys.argv[1]), sys.argv[2]
for lines in itertools.count():
    path.write_text(before) if before != "absent" else path.unlink(missing_ok=True)
    if not os.fork():
        sys.settrace(die_in_time)
        with saving(path, Kind("note", lambda _: True)) as draft:
            draft.path.write_text("new")
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.wait()[1])
    print(path.read_text() if path.exists() else "absent", flush=True)
    if status != 9:
        sys.exit(status)
"""


@linux_only
@pytest.mark.parametrize("before", ["absent", "old"])
def test_a_process_that_dies_at_any_line_of_a_save_leaves_the_old_file_or_the_new(before, folder):
    left = subprocess.check_output([sys.executable, "-c", DYING_AT_EACH_LINE, folder / "a.txt", before], text=True)
    assert set(left.splitlines()) == {before, "new"}


def test_a_disk_without_links_still_gets_the_file_and_keeps_what_it_had(folder, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    (folder / "a.gif").write_text("milk")
    save_gif(folder / "a.gif")
    assert sorted(path.name for path in folder.iterdir()) == ["a.gif", "a_2.gif"]
    assert ((folder / "a.gif").read_text(), GIF.is_ours(folder / "a_2.gif")) == ("milk", True)


@linux_only
def test_a_private_file_is_its_owners_alone_from_its_first_byte(folder):
    (folder / "a.gif").touch(0o666)
    with saving(folder / "a.gif", GIF, private=True) as draft:
        assert draft.path.stat().st_mode & 0o777 == 0o600
        draft.path.write_text("ours")
    assert draft.saved_as.stat().st_mode & 0o777 == 0o600


@linux_only
def test_a_link_is_followed_and_a_device_is_refused(folder):
    (folder / "link.gif").symlink_to(folder / "a.gif")
    save_gif(folder / "link.gif")
    assert (folder / "link.gif").is_symlink()
    assert GIF.is_ours(folder / "a.gif")
    with pytest.raises(BotError):
        check_output(folder / "/dev/null", GIF)


@pytest.mark.parametrize(
    "words",
    [
        ("read", "--annotate", "{mine}", "{other}"),
        ("solve", "--annotate", "{mine}", "{other}"),
        ("replay", str(SAMPLE), "--gif", "{mine}"),
        ("benchmark", "--in-memory", "--plot", "{mine}"),
        ("calibrate", "--auto", "--reset", "--calibration", "{mine}"),
    ],
    ids=lambda words: words[0],
)
def test_no_command_overwrites_a_screenshot(words, folder):
    mine, other = folder / "mine.png", folder / "other.png"
    Image.fromarray(NOISE[..., :3]).save(mine)
    shutil.copy(mine, other)
    done = run_bot(*(word.format(mine=mine, other=other) for word in words))
    assert (done.returncode, mine.read_bytes()) == (1, other.read_bytes())
    assert "would overwrite it" in done.stderr
