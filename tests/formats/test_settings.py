import argparse
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cli import settings as options
from bot.errors import BotError
from bot.formats.calibration import CALIBRATION, read_calibration, save_calibration
from bot.formats.files import check_output
from bot.formats.settings import Settings, default_path

TEXT = "# mine\nversion = 1\npixelFix = [3, -2]\ntolerance = 20\ndelay = 0.5\nswapButtons = true\n"
VALUES = Settings((3, -2), 20, 0.5, True)

offsets = st.integers(-200, 200)
any_settings = st.builds(Settings, st.tuples(offsets, offsets), st.integers(0, 100), st.floats(0, 60), st.booleans())


@pytest.fixture
def path(tmp_path):
    return tmp_path / "calibration.toml"


def loaded(*words):
    parser = argparse.ArgumentParser()
    options.add_arguments(parser)
    return options.load(parser.parse_args(list(map(str, words))))


@given(any_settings, any_settings)
def test_what_is_saved_is_read_back(tmp_path_factory, first, second):
    path = tmp_path_factory.mktemp("saved") / "calibration.toml"
    for settings in (first, second):
        save_calibration(path, settings)
        assert read_calibration(path) == settings


@given(st.binary(max_size=12), st.integers(0, len(TEXT)))
def test_a_damaged_file_gives_settings_or_one_line_that_names_it(tmp_path_factory, damage, at):
    path = tmp_path_factory.mktemp("damaged") / "calibration.toml"
    path.write_bytes(TEXT[:at].encode() + damage + TEXT[at:].encode())
    try:
        assert isinstance(read_calibration(path), Settings)
    except BotError as error:
        assert str(path) in str(error)
        assert "\n" not in str(error)


def test_a_new_file_has_a_version_and_a_comment_on_every_key(path):
    save_calibration(path, Settings((3, -2)))
    head, *entries = (block.splitlines() for block in path.read_text().split("\n\n"))
    assert head[1] == "version = 1"
    assert [line for _, line in entries] == ["pixelFix = [3, -2]", "tolerance = 15", "delay = 0", "swapButtons = false"]
    assert all(comment.startswith("# ") for comment, _ in entries)


def test_saving_changes_only_the_changed_value(path):
    text = "# Büro\ndelay=0.50 # slow\npixelFix = [1, 1]  # left monitor\ntolerance = 15\nswapButtons = false\n"
    path.write_text(f"version = 1\n{text}", encoding="utf-8")
    save_calibration(path, Settings((4, 0), delay=0.5))
    assert path.read_text(encoding="utf-8") == f"version = 1\n{text}".replace("[1, 1]", "[4, 0]")


def test_a_file_typed_from_scratch_gains_a_version_when_saved(path):
    path.write_text("delay = 1")
    assert read_calibration(path) == Settings(delay=1)
    save_calibration(path, VALUES)
    assert "version = 1\n" in path.read_text()
    assert read_calibration(path) == VALUES


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace(" = ", "\t=\t").strip().encode(),
        TEXT.replace("[3, -2]", "[\n  +3,\n  -2,\n]").encode(),
        TEXT.replace("[3, -2]", "[3.0, -2.0]").replace("20", "20.0").encode(),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(path, data):
    path.write_bytes(data)
    assert repr(read_calibration(path)) == repr(VALUES)
    save_calibration(path, Settings())
    assert read_calibration(path) == Settings()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"version = 1\npixelFix = (3, 2)", "line 2"),
        (b"\n\ndelay = 0,5\n", "line 3"),
        (b"delay = 1\ndelay = 2\n", "line 2"),
        (b"delay = 1\npixelFix = [3, 2", "line 2"),
        ("delay =\N{NO-BREAK SPACE}1".encode(), r"line 1, 'delay =\\xa01', is not valid TOML"),
        (b"pixelFix = [1]", "pixelFix must be two whole numbers"),
        (b"pixelFix = [1.5, 0]", "pixelFix must"),
        (b"pixelFix = [0, 201]", "pixelFix must"),
        (b"pixelFix = [true, false]", "pixelFix must"),
        (b"tolerance = '15'", "tolerance must be a whole number from 0 to 100, not '15'"),
        (b"tolerance = inf", "tolerance must"),
        (b"tolerance = 0x" + b"f" * 9000, "tolerance must"),
        (b"delay = -1", "delay must"),
        (b"delay = nan", "delay must"),
        (b"swapButtons = 1", "swapButtons must be true or false"),
        (b"pixelfix = [1, 2]", "'pixelfix' is unknown. Choose from version, pixelFix"),
        (b"[calibration]\ndelay = 1", "'calibration' is unknown"),
        (b"version = 2\nnew = 1", "version 2.*Upgrade"),
        (b"version = 'one'", "version must"),
        (TEXT.encode("utf-16"), "Save it as UTF-8"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
        (b"#" * 200_000, "over 100 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_reported_by_key_or_line_and_replaced_only_when_asked(data, words):
    path = default_path()
    path.parent.mkdir(parents=True)
    path.write_bytes(data)
    with pytest.raises(BotError, match=words):
        read_calibration(path)
    with pytest.raises(BotError, match="--reset"):
        save_calibration(path, VALUES)
    assert path.read_bytes() == data
    save_calibration(path, VALUES, replace=True)
    assert read_calibration(path) == VALUES


@pytest.mark.parametrize(
    ("name", "text", "ours"),
    [
        ("script.py", "import time\ndelay = 3\ntime.sleep(delay)\n", False),
        ("script.py", "delay = 3\n", False),
        ("script.sh", "#!/bin/sh\n# to do\n", False),
        ("notes.md", "Mine begins:\n# Calibration for the Google Minesweeper bot.\n", False),
        ("config.toml", "delay = 3\nhost = 'here'\n", False),
        ("config.toml", "version = 1\n# host = 'here'\n", False),
        ("typed.toml", "pixelFix = (3, 2)\n", True),
        ("saved.cfg", "\ufeff# Calibration for the Google Minesweeper bot.\ndelay = soon\n", True),
    ],
)
def test_only_a_calibration_may_be_reset_and_only_then_is_that_advised(tmp_path, name, text, ours):
    (path := tmp_path / name).write_text(text, encoding="utf-8")
    assert CALIBRATION.is_ours(path) == ours
    if not ours:
        with pytest.raises(BotError, match="would overwrite it"):
            check_output(path, CALIBRATION)
    path.write_text(f"{text}!", encoding="utf-8")
    with pytest.raises(BotError, match="--reset" if ours else "or name another file"):
        read_calibration(path)


def test_play_with_no_calibration_file_waits_for_no_file_formats_library():
    script = (
        "import sys, bot.cli.main, bot.cli.play, bot.session.session, bot.formats.settings as settings;"
        "settings.load_settings(); print(*{'msgspec', 'tomllib', 'tomlkit', 'zipfile'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []


def test_a_write_that_fails_halfway_leaves_the_old_file_whole(path, monkeypatch):
    def fill_the_disk(draft, text, encoding):
        draft.write_bytes(text[:9].encode(encoding))
        raise OSError(28, "No space left on device")

    path.write_text(TEXT)
    monkeypatch.setattr(Path, "write_text", fill_the_disk)
    with pytest.raises(BotError, match="No space left"):
        save_calibration(path, Settings())
    assert path.read_text() == TEXT
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="links need privileges on Windows")
def test_saving_through_a_link_keeps_the_link(path):
    path.write_text(TEXT)
    link = path.with_name("link.toml")
    link.symlink_to(path)
    save_calibration(link, Settings())
    assert link.is_symlink()
    assert read_calibration(path) == Settings()


def test_the_bot_needs_no_file_and_makes_none():
    assert loaded() == Settings((0, 0), 15, 0, False)
    assert not default_path().parent.exists()


def test_the_file_in_the_config_folder_is_used_unasked():
    default_path().parent.mkdir(parents=True)
    default_path().write_text(TEXT)
    assert loaded() == VALUES


def test_flags_override_the_file_even_with_zero_and_false(path):
    path.write_text(TEXT)
    assert loaded("--calibration", path, "--pixel-fix", -4, 5) == Settings((-4, 5), 20, 0.5, True)
    zeros = ("--pixel-fix", 0, 0, "--tolerance", 0, "--delay", 0, "--no-swap-buttons")
    assert loaded("--calibration", path, *zeros) == Settings(tolerance=0)


def test_a_named_file_must_be_a_file(path):
    with pytest.raises(BotError, match="there is no calibration file"):
        loaded("--calibration", path)
    with pytest.raises(BotError, match="cannot read the calibration file"):
        loaded("--calibration", path.parent)


@pytest.mark.parametrize("words", ["--delay -1", "--delay nan", "--tolerance 101", "--pixel-fix 1.5 0"])
def test_a_bad_flag_is_refused_with_its_range(capsys, words):
    with pytest.raises(SystemExit, match="2"):
        loaded(*words.split())
    assert f"argument {words.split()[0]}: give a" in capsys.readouterr().err
