import json
import shutil
import signal
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
from PIL import Image

from bot.board import EASY, MEDIUM, NUMBERS, Board
from bot.errors import BotError
from bot.formats import recording_archive
from bot.formats.recording_archive import VERSION, encode, read_frames, read_recording
from bot.games.practice.game import PracticeGame
from bot.recording import audit
from bot.session.signals import signals_as_stops
from bot.solver import Proofs
from tests.player.support import FIRST_DIG, play
from tests.practice.faults import Escaped
from tests.practice.scenery import Setup
from tests.support import FIXTURES

STORED = sorted((FIXTURES / "recordings").glob("*.zip"))
SAMPLE = FIXTURES / "recordings" / "version-1-easy.zip"
INDEX = "recording.json"


def edited(path, edit, leave_out=None):
    with ZipFile(SAMPLE) as old, ZipFile(path, "w") as new:
        index = json.loads(old.read(INDEX))
        edit(index)
        for name in set(old.namelist()) - {leave_out}:
            new.writestr(name, json.dumps(index) if name == INDEX else old.read(name))
    return path


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.name)
def test_a_stored_recording_opens_whole_and_is_agreed_with(command, path):
    status, out, _ = command("replay", path)
    with ZipFile(path) as archive:
        assert f"{len(archive.namelist()) - 1} frames" in out
    assert status == 0


def test_every_version_of_the_format_has_a_stored_recording():
    assert {path.name.split("-")[1] for path in STORED} >= set(map(str, range(1, VERSION + 1)))


def test_a_recording_holds_the_clicks_and_nothing_of_the_screen_but_the_board(command, tmp_path):
    path = tmp_path / "game.zip"
    run = play(PracticeGame(EASY), Setup(search_page=True), record=path)
    recording = read_recording(path)
    assert [click.cell for click in recording.clicks] == [click.cell for click in run.clicks]
    assert {frame.shape[:2] for frame in read_frames(path, recording)} == {(360, 450)}
    status, out, _ = command("replay", path, "--json", "--gif", tmp_path / "game.gif")
    answer = json.loads(out)
    assert (status, answer["ending"], answer["disagreements"]) == (0, "won", [])
    read = zip("".join(answer["grid"]), run.desk.game.position().marks, strict=True)
    assert {seen == true for seen, true in read if seen in NUMBERS} == {True}
    with Image.open(tmp_path / "game.gif") as gif:
        assert gif.n_frames > 5


def test_a_clean_win_is_not_accused_when_a_flag_flies(command, tmp_path):
    random, game = Random(31), PracticeGame(MEDIUM, 31)
    game.resume_midway(random.uniform(0.1, 0.8), random.randrange(12), random.randrange(1, 10))
    assert play(game, record=tmp_path / "game.zip").results == ["won"]
    assert command("replay", tmp_path / "game.zip")[0] == 0


def test_a_search_that_was_cut_short_accuses_no_click(command, monkeypatch, tmp_path):
    monkeypatch.setattr(audit, "_proofs", lambda _: Proofs(0, 0, [], cut_short=True, in_view=0))
    assert command("replay", edited(tmp_path / "game.zip", blind_dig))[0] == 0


def test_a_board_of_any_size_is_recorded_with_its_chords(command, tmp_path):
    board = Board(12, 20, 35)
    play(PracticeGame(board), record=tmp_path / "game.zip")
    recording = read_recording(tmp_path / "game.zip")
    assert (recording.board, recording.ending) == (board, "won")
    assert {click.why for click in recording.clicks} == {"first", "proved", "probe", "flag", "chord"}
    assert command("replay", tmp_path / "game.zip")[0] == 0


@pytest.mark.skipif(not Path("/dev/zero").is_char_device(), reason="there is no endless file to name")
def test_an_endless_file_is_refused(command):
    status, _, errors = command("replay", "/dev/zero")
    assert status == 1
    assert "no ordinary file" in errors


@pytest.mark.sampled
@pytest.mark.parametrize(("games", "name"), [(1, "notes.txt"), (2, "notes-2.txt")])
def test_only_a_recording_is_overwritten(tmp_path, games, name):
    (tmp_path / name).write_text("mine", encoding="utf-8")
    with pytest.raises(BotError, match="only a recording"):
        play(PracticeGame(EASY), record=tmp_path / "notes.txt", games=games)
    assert (tmp_path / name).read_text(encoding="utf-8") == "mine"
    shutil.copy(SAMPLE, tmp_path / name)
    assert play(PracticeGame(EASY), record=tmp_path / "notes.txt", games=games).results == ["won"] * games


@pytest.mark.parametrize("name", [name for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)])
def test_a_signal_to_end_saves_the_recording(tmp_path, name):
    def interrupt(step):
        if step.seen.known.opened:
            signal.raise_signal(getattr(signal, name))

    usual = signal.signal(getattr(signal, name), signal.SIG_DFL)
    try:
        with signals_as_stops():
            run = play(record=tmp_path / "game.zip", listeners=[interrupt])
    finally:
        signal.signal(getattr(signal, name), usual)
    assert (run.reason, read_recording(tmp_path / "game.zip").ending) == ("terminated", "stopped")


def test_a_second_ctrl_c_waits_for_the_recording(monkeypatch, tmp_path):
    def impatient(frame):
        signal.raise_signal(signal.SIGINT)
        return encode(frame)

    monkeypatch.setattr(recording_archive, "encode", impatient)
    assert play(faults=[Escaped(FIRST_DIG + 0.3)], record=tmp_path / "game.zip").reason == "interrupted"
    assert len(read_recording(tmp_path / "game.zip").shots) > 1


def test_a_stopped_game_is_recorded_too(tmp_path):
    play(faults=[Escaped(FIRST_DIG + 0.3)], record=tmp_path / "game.zip")
    assert read_recording(tmp_path / "game.zip").ending == "stopped"


def test_several_games_get_a_file_each(tmp_path):
    play(PracticeGame(EASY), games=2, record=tmp_path / "game.zip")
    assert sorted(path.name for path in tmp_path.glob("*.zip")) == ["game-1.zip", "game-2.zip"]


def misread(index):
    for frame in index["frames"]:
        frame["seen"] = frame["seen"] and [row.replace("2", "8") for row in frame["seen"]]


def blind_dig(index):
    last = next(frame["seen"] for frame in reversed(index["frames"]) if frame["seen"])
    index["clicks"][-1]["cell"] = divmod("".join(last).index("#"), EASY.board.columns)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (misread, "was read as 8, and is now read as 2"),
        (blind_dig, "was dug as safe, which the recorded numbers do not prove"),
        (lambda index: index.update(ending="lost"), "recorded as lost, and is now seen as won"),
    ],
)
def test_a_disagreement_is_shown(command, tmp_path, edit, words):
    status, out, _ = command("replay", edited(tmp_path / "game.zip", edit))
    assert status == 1
    assert words in out


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "Check the file's name"),
        (lambda path: path.write_bytes(SAMPLE.read_bytes()[:9000]), "not a whole recording"),
        (lambda path: edited(path, lambda index: index.update(version=VERSION + 1)), "Upgrade the bot"),
        (lambda path: edited(path, lambda index: index.pop("clicks")), "missing required field `clicks`"),
        (lambda path: edited(path, lambda index: index.update(frames=[])), "length >= 1 - at `$.frames`"),
        (lambda path: edited(path, lambda index: index["clicks"][0].update(cell=[99, 0])), "[99, 0], is off the board"),
        (lambda path: edited(path, lambda index: index["frames"][2].update(time="soon")), "`$.frames[2].time`"),
        (lambda path: edited(path, lambda index: index.update(ending="\x1b[2J")), "`$.ending`"),
        (lambda path: edited(path, lambda _: None, leave_out="00003.png"), "no 00003.png"),
    ],
)
def test_a_bad_recording_is_one_message_and_leaves_no_gif(command, tmp_path, make, cause):
    make(path := tmp_path / "game.zip")
    status, out, errors = command("replay", path, "--gif", tmp_path / "game.gif")
    assert (status, out, errors.count("\n"), list(tmp_path.glob("*.gif"))) == (1, "", 1, [])
    assert cause in errors
