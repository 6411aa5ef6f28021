"""Judges a run by the desk's own log. The deals must be fair ones, so that logic alone can win them.

A run must end in a win, in a loss to a click that was already on its way, or in a stop whose cause really happened.
Each excuse covers single clicks, never a whole run, and each is a limit that the manual states.
"""

import re
from math import inf

from bot.board import FLAG, State
from bot.devices import Button
from bot.player.stops import Cause
from tests.practice import faults
from tests.practice.log import Fate

# Seconds, from when the screen first shows a change until the last click that it may still lead astray.
_ONE_BURST = 0.035  # the clicks that follow one grab go out within this long of it
_TO_NOTICE_A_COVER = 0.1  # one that fades in is too thin at first
_TO_NOTICE_A_FLAG = 0.25  # it has to grow, and be told from one that flies by
_TO_HEAR_A_KEY = 0.005

_OUT_OF_SIGHT = 1.5  # seconds; no stop may blame a board that has been hidden for less
_TRIES = 5  # it sends a dig only so often, since a frozen page would get them all after the win

_MOVES = faults.Moved | faults.Jumped | faults.Zoomed | faults.ScrolledOff
_STRAYS = (Fate.OFF_BOARD, Fate.ON_COVER, Fate.ON_MENU, Fate.ON_CONTEXT_MENU)
_BY_THE_USER = (Cause.ESC, Cause.INTERRUPTED, Cause.CORNER, Cause.MOUSE_TAKEN, Cause.KEY_HELD)
_OUT_OF_VIEW = (Cause.COVERED, Cause.DIMMED, Cause.NO_BOARD, Cause.NO_NEXT_GAME)


def wrongs(run):
    """What the bot did, or said, that no fault excuses."""
    return [*_wrong_clicks(run), *_wrong_verdicts(run), *_wrong_stops(run)]


def _wrong_clicks(run):
    told_to_stop = min((each.visible or inf for each in run.incidents(faults.Escaped | faults.CtrlC)), default=inf)
    for click in run.clicks:
        misled = _in_flight(run, click, _MOVES | faults.Restarted, _ONE_BURST)
        if click.dug_mine and not (misled or _met_a_new_flag(run, click)):
            yield f"dug a mine at {click.sent:.3f}"
        if click.fate in _STRAYS and not _strayed_unawares(run, click):
            yield f"clicked outside the board at {click.sent:.3f}"
        if click.restarted and not (misled or (run.began_ended and not click.game)):
            yield f"restarted the game at {click.sent:.3f}"
        if click.sent > told_to_stop + _TO_HEAR_A_KEY:
            yield f"clicked at {click.sent:.3f}, after it was told to stop"
    if run.desk.log.context_menu and "menu" not in (run.error or "") and run.reason not in _BY_THE_USER:
        yield "left the browser's menu open"


def _in_flight(run, click, kinds, grace):
    """Whether such a fault came or went before the click took effect, but too late for the bot to have seen it."""
    for incident in run.incidents(kinds):
        fault = incident.fault
        took_effect = click.landed if isinstance(fault, faults.ViewFault) else click.shown or -inf
        ended = incident.happened + fault.lasts
        for happened, visible in ((incident.happened, incident.visible or inf), (ended, ended + faults.ONE_FRAME)):
            if click.landed and 0 < happened <= took_effect and click.sent <= visible + _staleness(run) + grace:
                return True
    return False


def _staleness(run):
    """A grab shows the screen as it was when it began."""
    return max((each.fault.seconds for each in run.incidents(faults.SlowGrabs)), default=run.desk.setup.grab_cost)


def _met_a_new_flag(run, click):
    planted = {cell for each in run.incidents(faults.Flagged) if each.happened for cell in each.fault.cells}
    beside = click.acted_as is Button.MIDDLE and planted & set(run.desk.game.difficulty.board.neighbours[click.cell])
    return beside and _in_flight(run, click, faults.Flagged, _TO_NOTICE_A_FLAG)


def _strayed_unawares(run, click):
    if click.fate is Fate.ON_CONTEXT_MENU:
        opened_at = max(each.shown or each.landed for each in run.clicks[: run.clicks.index(click)] if each.opened_menu)
        return click.sent <= opened_at + _staleness(run) + _TO_NOTICE_A_COVER
    if click.fate is Fate.ON_COVER:
        return _in_flight(run, click, faults.Covered | faults.Veiled | faults.OtherTab | _MOVES, _TO_NOTICE_A_COVER)
    return _in_flight(run, click, _MOVES, _ONE_BURST)


def _wrong_verdicts(run):
    truths = [State.WON if result.won else State.LOST for result in run.desk.log.results]
    for outcome in run.outcomes:
        if outcome.result not in truths:
            yield f"said {outcome.result}, which it was not"
        if outcome.guesses:
            yield "guessed on a fair deal"
        if "board moved" in (outcome.blame or "") and not run.incidents(_MOVES):
            yield "blamed a loss on a move that never happened"
    verdicts = [outcome.result for outcome in run.outcomes]
    owned = State.LOST in verdicts or re.search(r"\b(is|have) lost\b", run.error or "")
    if State.LOST in truths and not (owned or run.reason in _BY_THE_USER + _OUT_OF_VIEW):
        yield f"lost, and said only {run.reason or run.outcomes[-1].result}"


def _wrong_stops(run):
    if run.reason and not (_really_happened(run, run.reason) or _names_a_stuck_flag(run)):
        yield f"stopped with {run.reason}, where it could have played on"


def _names_a_stuck_flag(run):
    game = run.desk.game
    stuck = any(mark == FLAG and cell not in game.mines for cell, mark in enumerate(game.position().marks))
    flag_button = Button.LEFT if run.incidents(faults.SwappedButtons) else Button.RIGHT
    useless = all(click.acted_as is not Button.RIGHT for click in run.clicks if click.button is flag_button)
    return stuck and useless and re.search("right (click|button)", run.error.lower())


def _really_happened(run, cause):
    def lasting(kinds):
        return any(each.happened + each.fault.lasts >= run.ended_at for each in run.incidents(kinds))

    restarted = any(click.restarted and click.game >= run.began_ended for click in run.clicks)
    hidden = run.ended_at - run.hidden_since >= _OUT_OF_SIGHT
    unheard = len(run.clicks) >= _TRIES and all(click.shown is None for click in run.clicks[-_TRIES:])
    deaf = unheard or lasting(faults.Frozen | faults.DeadMouse)
    one_press_failed = run.began_ended and [click.restarted for click in run.clicks] == [False]  # it gets no second
    planted = {cell for each in run.incidents(faults.Flagged) if each.happened for cell in each.fault.cells}
    swapped = run.incidents(faults.SwappedButtons)
    digs = [click for click in run.clicks if click.button is (Button.RIGHT if swapped else Button.LEFT)]
    return {
        Cause.ESC: run.incidents(faults.Escaped),
        Cause.INTERRUPTED: run.incidents(faults.CtrlC),
        Cause.CORNER: run.incidents(faults.Cornered | faults.MouseTaken),
        Cause.MOUSE_TAKEN: run.incidents(faults.MouseTaken),
        Cause.KEY_HELD: lasting(faults.ModifierHeld),
        **dict.fromkeys(_OUT_OF_VIEW, hidden),
        Cause.NO_NEXT_GAME: hidden or one_press_failed,
        Cause.RESTARTED: run.incidents(faults.Restarted) or restarted or lasting(faults.OtherTab),
        Cause.MOVED: run.incidents(_MOVES) and (restarted or run.incidents(faults.Restarted)),
        Cause.FROZEN: deaf,
        Cause.NO_EFFECT: deaf,
        Cause.BUTTONS_CHANGED: not run.desk.setup.hears_keys
        and any(click.acted_as is Button.RIGHT or click.cell in planted for click in digs),
    }.get(cause)
