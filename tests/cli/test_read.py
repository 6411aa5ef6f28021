import json

import numpy as np
import pytest
from PIL import Image

from tests.support import FIXTURES, run_bot

PICTURE = FIXTURES / "real" / "medium-100-hover.png"
LABEL = json.loads(PICTURE.with_suffix(".json").read_text(encoding="utf-8"))
ORIENTATION = 0x112


def test_json_has_the_board_and_its_grid(command):
    status, out, _ = command("read", "--json", PICTURE)
    fields = {name: LABEL[name] for name in ("difficulty", "board", "state", "grid")}
    assert status == 0
    assert json.loads(out).items() >= {"file": str(PICTURE), "mines": None, **fields}.items()


def test_the_grid_is_printed_without_a_display():
    result = run_bot("read", PICTURE)
    title, _, *rows, assumed = result.stdout.splitlines()
    assert title.endswith(
        ": medium, playing, 40 mines assumed, edges unseen (top bottom left right), 540 x 420 pixels at 0, 0"
    )
    assert assumed.startswith("Assumed: ")
    digits = ["".join(mark for mark in row.split()[1:] if mark.isdigit()) for row in rows]
    assert digits == [row.replace("#", "") for row in LABEL["grid"]]


def turned(image, path):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    image.transpose(Image.Transpose.ROTATE_90).save(path, "JPEG", quality=90, exif=exif)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("alpha.png", lambda image, path: image.convert("RGBA").save(path)),
        ("palette.png", lambda image, path: image.quantize().save(path)),
        ("shot.GIF", lambda image, path: image.save(path)),
        ("shot.jpeg", lambda image, path: image.save(path, quality=60)),
        ("shot.webp", lambda image, path: image.save(path)),
        ("shot.avif", lambda image, path: image.save(path, speed=10)),
        ("shot.bmp", lambda image, path: image.save(path)),
        ("turned.jpg", turned),
        ("misnamed.png", lambda image, path: image.save(path, "JPEG", quality=90)),
        ("Écran [1] 地雷.png", lambda image, path: image.save(path)),
    ],
)
def test_a_picture_as_people_save_it_reads_the_same(command, tmp_path, name, save):
    with Image.open(PICTURE) as image:
        save(image, tmp_path / name)
    assert json.loads(command("read", "--json", tmp_path / name)[1])["grid"] == LABEL["grid"]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "cannot read it"),
        (lambda path: path.touch(), "it is empty"),
        (lambda path: path.write_bytes(PICTURE.read_bytes()[:3000]), "cut short"),
        (lambda path: Image.new("RGB", (800, 600), "#AAD751").save(path), "no Minesweeper board"),
        (lambda path: path.write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic\xff"), "Export it as a JPEG"),
        (lambda path: path.write_bytes(b"\0\0\0\x18ftypavif\0\0\0\0mif1avif\xff"), "Save "),
        (lambda path: Image.new("RGB", (1, 1)).save(path), "no Minesweeper board"),
        (lambda path: Image.new("1", (10_001, 10_000)).save(path), "over 100 megapixels"),
        (lambda path: Image.new("1", (20_000, 10_000)).save(path), "over 100 megapixels"),
    ],
)
def test_a_bad_picture_gets_its_cause_and_the_others_are_still_read(command, tmp_path, make, cause):
    make(bad := tmp_path / "bad.png")
    status, out, errors = command("read", "--json", bad, PICTURE)
    first, second = map(json.loads, out.splitlines())
    assert (status, list(first), second["grid"], errors.count("\n")) == (1, ["file", "error"], LABEL["grid"], 1)
    assert cause in first["error"]


def test_annotate_draws_over_a_copy(command, tmp_path):
    assert command("read", PICTURE, "--annotate", tmp_path / "seen.png")[0] == 0
    with Image.open(PICTURE) as before, Image.open(tmp_path / "seen.png") as after:
        changed = (np.asarray(before.convert("RGB")) != np.asarray(after.convert("RGB"))).any(axis=-1).mean()
    assert 0.01 < changed < 0.6


def test_annotate_never_overwrites_the_screenshot(command, tmp_path):
    (copy := tmp_path / "shot.png").write_bytes(PICTURE.read_bytes())
    status, _, errors = command("read", copy, "--annotate", copy)
    assert (status, copy.read_bytes()) == (1, PICTURE.read_bytes())
    assert "would overwrite" in errors
