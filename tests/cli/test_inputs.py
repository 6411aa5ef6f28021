"""The ways in for a position: any file's name, stdin, another command's output and the clipboard."""

import io
import json
import subprocess
import sys
import time

import pytest
from PIL import Image, ImageGrab

from bot.formats import content, pictures
from tests.support import FIXTURES, needs_program

PICTURE = FIXTURES / "real" / "medium-100-hover.png"
GRID = json.loads(PICTURE.with_suffix(".json").read_text(encoding="utf-8"))["grid"]


@pytest.fixture
def pipe(monkeypatch):
    return lambda data: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


def answer(command, *words):
    status, out, errors = command(*words, "--json")
    assert status == 0, errors
    return json.loads(out) | {"file": None}


@pytest.mark.parametrize(("name", "data"), [("shot.txt", PICTURE.read_bytes), ("grid.png", "\n".join(GRID).encode)])
def test_content_decides_whatever_the_name(command, pipe, tmp_path, name, data):
    (tmp_path / name).write_bytes(data())
    pipe(data())
    assert answer(command, "read", tmp_path / name)["grid"] == answer(command, "read", "-")["grid"] == GRID


@pytest.mark.sampled
@pytest.mark.parametrize("form", [[], ["--json"]])
@pytest.mark.parametrize("options", [[], ["--mines", 44], ["--part"]])
def test_the_output_of_read_is_solved_as_the_picture_is(command, pipe, monkeypatch, form, options):
    monkeypatch.setenv("FORCE_COLOR", "1")
    pipe(command("read", PICTURE, *form, *options)[1].encode())
    assert answer(command, "solve", "-") == answer(command, "solve", PICTURE, *options)


def test_the_widest_grid_survives_read(command, pipe):
    pipe(b"#" * 100)
    pipe(command("read", "--mines", 5, "-")[1].encode())
    assert answer(command, "read", "-").items() >= {"grid": ["#" * 100], "mines": 5, "difficulty": None}.items()


def test_a_picture_that_never_ends_is_refused(command, pipe, monkeypatch):
    monkeypatch.setattr(content, "MOST_PICTURE_BYTES", 2_000_000)
    pipe(b"\x89PNG" + bytes(9_000_000))
    assert "larger than 2 MB" in command("read", "-")[2]
    assert sys.stdin.buffer.read(1)


@pytest.mark.parametrize("words", [[], ["--clipboard", PICTURE]])
def test_exactly_one_kind_of_input_is_wanted(command, words):
    status, _, errors = command("solve", *words)
    assert (status, "give a FILE" in errors) == (2, True)


@pytest.mark.skipif(sys.platform != "linux", reason="X11's clipboard")
@pytest.mark.parametrize(("kind", "data"), [("image/png", PICTURE.read_bytes), ("UTF8_STRING", "\n".join(GRID).encode)])
def test_a_picture_or_a_grid_comes_from_the_clipboard(command, display, kind, data):
    xclip = [needs_program("xclip"), "-selection", "clipboard"]
    assert "holds no picture and no text" in command("read", "--clipboard")[2]
    with subprocess.Popen([*xclip, "-quiet", "-t", kind], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as owner:
        try:
            owner.stdin.write(data())
            owner.stdin.close()
            while subprocess.run([*xclip, "-o", "-t", "TARGETS"], capture_output=True).returncode:
                assert owner.poll() is None
                time.sleep(0.02)
            assert answer(command, "read", "--clipboard")["grid"] == GRID
        finally:
            owner.terminate()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs a program for it")
def test_a_missing_clipboard_program_is_named(command, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "Install xclip" in command("read", "--clipboard")[2]


def test_a_file_copied_in_explorer_is_read(command, monkeypatch):
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: [str(PICTURE)])
    assert answer(command, "read", "--clipboard")["grid"] == GRID


def test_a_large_webp_has_the_pixels_of_a_small_one(monkeypatch):
    path = FIXTURES / "real" / "hard-150.webp"
    usual = pictures.open_picture(path)
    monkeypatch.setattr(pictures, "_LARGE_WEBP", 0)
    assert (pictures.open_picture(path) == usual).all()


def test_a_picture_of_several_bands_is_read_whole(command, tmp_path):
    page = Image.new("RGB", (2000, 1100), "white")
    with Image.open(PICTURE) as image:
        page.paste(image, (700, 300))
    page.save(tmp_path / "page.bmp")
    assert answer(command, "read", tmp_path / "page.bmp")["grid"] == GRID
