"""How a game ended, and why. A cause is named only if it was seen."""

from dataclasses import dataclass

from bot import solver
from bot.board import Board, Difficulty, State, grown, has
from bot.devices import Devices
from bot.formats.settings import Settings
from bot.google.timing import TIMING
from bot.invocation import command
from bot.player.actions import Act
from bot.player.ledger import Ledger
from bot.player.loop import Step
from bot.player.stops import Cause
from bot.recording.timings import Timings
from bot.session.start import pixel_fix_cure
from bot.tracker import Observation, Placement
from bot.watcher import Hindrance, WaitedInVainError, Watcher

_BLAST = 1.5  # seconds for which that of a mine may hide the board from a search
_NEW_GAME: dict[State | None, str] = {
    State.FRESH: "Run it again to play the new game.",
    State.PLAYING: "That game has begun, perhaps by clicks that were on their way. Run it again to go on with it.",
    State.LOST: "That game is lost, perhaps by clicks that were on their way. Run it again to start another.",
}


@dataclass(frozen=True)
class Outcome:
    difficulty: Difficulty | None
    board: Board
    result: State
    seconds: float  # from the first dig until the end was seen
    clicks: int
    guesses: int
    fatal_guess: "solver.Move | None"
    blame: str | None  # for a loss that was no guess
    timings: Timings


def outcome_of(last: Step, ledger: Ledger, settings: Settings, timings: Timings) -> Outcome:
    seen, placement = last.seen, last.placement
    assert seen.result
    lost = seen.result is State.LOST
    unopened = [solver.Move(*guess) for guess in ledger.guesses.items() if not has(seen.known.opened, guess[0])]
    return Outcome(
        difficulty=placement.difficulty,
        board=placement.board,
        result=seen.result,
        seconds=max(seen.time - ledger.began_at, 0),
        clicks=ledger.clicks,
        guesses=len(ledger.guesses),
        fatal_guess=unopened[0] if lost and unopened else None,
        blame=_blame(seen, ledger, settings) if lost and not unopened else None,
        timings=timings,
    )


def _blame(seen: Observation, ledger: Ledger, settings: Settings) -> str:
    if seen.has_just_moved:
        return "The board moved while clicks were on their way, and one of them hit a mine."
    if offset := pixel_fix_cure(settings):
        return f"That was no guess. {offset}"
    if seen.fatal is not None and has(grown(ledger.chorded, seen.known.board), seen.fatal):
        return (
            "That was no guess. The mine lies beside a cell that the bot middle-clicked to dig its neighbours. "
            "If this happens again, add --no-chords."
        )
    advice = " If it happens again, try --no-chords." if ledger.chorded and seen.fatal is None else ""
    return f"That was no guess, and the bot did not see the cause.{advice}"


def cure_for(reason: Cause, last: Step, devices: Devices) -> str:
    """What to add to the usual words for a stop."""
    if reason in (Cause.RESTARTED, Cause.MOVED):
        return _NEW_GAME.get(_state_once_clicks_land(last, devices), "Run it again to play on.")
    if reason not in (Cause.FROZEN, Cause.NO_EFFECT):
        return ""
    if devices.button_held():
        return "A mouse button is held down. Let go of it, or click it if it is stuck."
    if reason is Cause.FROZEN:
        return ""
    usual = f"Check that the game is in front and not frozen. If it is fine, run {command('calibrate')}."
    return devices.mouse.why_ignored() or usual


def _state_once_clicks_land(last: Step, devices: Devices) -> State | None:
    old = last.placement

    def objection(board: Placement) -> Hindrance | None:
        return None if old.overlaps(board) else Hindrance("the board is another")

    devices.clock.sleep(TIMING.slowest_answer)
    if any(action.act is Act.CLOSE_MENU for action in last.decision.actions):
        devices.close_menu()  # a right click may have landed on the end panel since
    try:
        found = Watcher(devices.screen, devices.clock, old.tolerance).wait_for(_BLAST, old.region, objection)
    except WaitedInVainError:
        return None
    return found.read(found.found_in).state
