"""`benchmark`, and the race on a page."""

import json
import shlex
import sys
from random import Random
from statistics import mean

import pytest
from PIL import Image

from bot.benchmark.laps import Lap, paired_speed
from bot.benchmark.race import launch
from bot.benchmark.saved_page import open_page
from bot.board import MEDIUM
from bot.cli import benchmark
from bot.desktop import open_desktop
from bot.errors import BotError
from tests.support import linux_only, needs_program, run_bot

# It keeps only what the stopwatch relies on: a canvas, a deal at the first dig, and a label that is set at the end.
# A right click does nothing, the first dig deals for DEALING ms, and the second dig wins.
STAND_IN = """<div><canvas width=1000 height=700></canvas><p jsname=AWieJ></p></div><script>
  const canvas = document.querySelector('canvas');
  let digs = 0;
  canvas.getContext('2d').fillRect(0, 0, 1000, 700);
  canvas.oncontextmenu = () => false;
  canvas.onmousedown = (event) => {
    if (event.button) return;
    if (++digs > 1) document.querySelector('p').textContent = 'Play again';
    else for (const end = performance.now() + DEALING; performance.now() < end;);
  };
</script>"""


def test_the_benchmark_reports_its_ratios_and_draws_a_time_line(command, tmp_path):
    options = ("--difficulty", "easy", "--games", 3, "--classic", 1, "--plot", tmp_path / "plot.png")
    status, out, _ = command("benchmark", "--json", *options)
    figures = json.loads(out)
    assert (status, figures["on"], figures["won"]) == (0, "simulated time", 3)
    assert figures["times_as_fast_as_classic"] > 2
    low, speed, high = figures["paired_speed"]
    assert (figures["against"], low <= speed <= high) == ("--no-chords", True)
    assert 0.8 < figures["times_the_floor"] < 2
    with Image.open(tmp_path / "plot.png") as plot:
        assert len(plot.getcolors(2**24)) > 4


@pytest.mark.slow
def test_the_benchmark_plays_in_the_window_on_a_desktop(display):
    result = run_bot("benchmark", "--json", "--difficulty", "easy", "--games", 2, "--classic", 0)
    figures = json.loads(result.stdout)
    assert (figures["on"], figures["won"]) == ("the practice window", 2)


def test_a_page_folder_without_a_page_is_named(display, tmp_path):
    result = run_bot("benchmark", "--page", tmp_path)
    assert result.returncode == 1
    assert "has no index.html" in result.stderr


def test_the_paired_speed_is_a_geometric_mean_over_fair_deals_that_both_won():
    laps = [(Lap(1), Lap(1)), (Lap(2), Lap(8))]
    left_out = [(Lap(1), Lap(None)), (Lap(None), Lap(1)), (Lap(1), Lap(9, fair=False)), (Lap(1, fair=False), Lap(9))]
    assert paired_speed(laps + left_out) == pytest.approx((2 ** (1 - 12.706), 2, 2 ** (1 + 12.706)))
    assert paired_speed(laps[:1] + left_out) is None


@pytest.mark.sampled
@pytest.mark.parametrize("deals", [2, 3, 6, 7, 20])
def test_the_interval_holds_the_true_speed_in_95_races_of_100(deals):
    random = Random(deals)
    races = [paired_speed([(Lap(1), Lap(random.lognormvariate(0, 0.3))) for _ in range(deals)]) for _ in range(2_000)]
    assert mean(race.low < 1 < race.high for race in races) == pytest.approx(0.95, abs=0.013)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--against", "x"], "Add --page"),
        (["--throttle", 2], "Add --page"),
        (["--page", ".", "--against", "x", "--plot", "a.png"], "Leave one"),
        (["--page", ".", "--against", " "], "is empty"),
        (["--page", ".", "--against", "'x"], "never closed"),
    ],
)
def test_a_race_that_cannot_be_run_is_refused(command, options, words):
    status, out, errors = command("benchmark", *options)
    assert (status, out, words in errors) == (1, "", True)


def stand_in(folder, dealing):
    needs_program("chromium")
    (folder / "index.html").write_text(STAND_IN.replace("DEALING", str(dealing)), encoding="utf-8")
    return folder


def clicking(steps):
    return [needs_program("xdotool"), "mousemove", "500", "500", *steps.split()]


@pytest.mark.slow
@linux_only
def test_a_race_is_timed_by_the_page_from_the_first_dig(display, command, tmp_path, monkeypatch):
    monkeypatch.setattr(benchmark, "_own_command", lambda _: clicking("click 3 sleep 0.7 click 1 click 1"))
    rival = shlex.join(clicking("click 1 sleep 0.7 click 1"))
    options = "--difficulty", "medium", "--games", 2, "--against", rival
    status, out, errors = command("benchmark", "--json", "--page", stand_in(tmp_path, 0), *options)
    assert status == 0, errors
    figures = json.loads(out)
    assert (figures["fair_won"], figures["rival_won"], figures["against"]) == (2, 2, rival)
    assert figures["launch_seconds"] > 0.7
    assert figures["paired_speed"][1] > 1


@pytest.mark.slow
@linux_only
def test_an_unfair_deal_an_unfinished_game_and_a_command_that_does_not_play_are_told_apart(display, tmp_path):
    with open_desktop() as desktop, open_page(stand_in(tmp_path, 160)) as page:
        page.new_game(MEDIUM, 1)
        with pytest.raises(BotError, match="cannot run no-such-bot"):
            launch(["no-such-bot"], page, desktop.stop_key)
        with pytest.raises(BotError, match=r"dug no cell.*It said: no board$"):
            launch([sys.executable, "-c", "exit('no board')"], page, desktop.stop_key)
        lap, _ = launch(clicking("click 1"), page, desktop.stop_key)
    assert (lap.seconds, lap.fair, lap.ended) == (None, False, False)
