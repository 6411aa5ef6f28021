"""A terminal obeys escape codes, so none in a file's name is printed as it is."""

import pytest

from tests.support import FIXTURES, linux_only

pytestmark = linux_only  # Windows allows no such name
NAME = "a\x1b]0;title\x07\x9b2J\rb"
SPELT_OUT = r"a\x1b]0;title\x07\x9b2J\x0db"
RECORDING = FIXTURES / "recordings" / "version-1-easy.zip"


@pytest.mark.parametrize(
    "words",
    [
        "read {missing}",
        "read {broken} {broken}",
        "solve --mines 1 {grid} {grid}",
        "solve --mines 1 {folder}/*.txt {folder}/*.txt",
        "hint {broken}",
        "review {broken}",
        "replay {broken}",
        "replay {missing} {missing}",
        "replay {recording} --gif {broken}",
        "simulate --boards {broken}",
        "play --calibration {broken}",
        "play --record {broken}",
        "calibrate --reset --calibration {broken}",
        "progress --output {broken}",
    ],
)
def test_a_name_is_printed_with_its_control_characters_spelt_out(command, tmp_path, words):
    names = {
        kind: tmp_path / f"{NAME}.{suffix}" for kind, suffix in [("broken", "x"), ("grid", "txt"), ("missing", "y")]
    }
    names["broken"].write_text("milk")
    names["grid"].write_text("1#\n11\n")
    _, out, errors = command(*(word.format(folder=tmp_path, recording=RECORDING, **names) for word in words.split()))
    assert SPELT_OUT in out + errors
    assert not set("\x1b\x07\x9b\r") & set(out + errors)
