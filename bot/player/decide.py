"""What to do about one observation. It touches nothing, and only a user's strategy can remember anything here."""

from functools import lru_cache

from bot import solver
from bot.board import Position, State, each, has
from bot.google.timing import TIMING
from bot.player.actions import Act, Action, Decision, Phase, Style
from bot.player.buttons import Proof
from bot.player.ledger import UnderWay
from bot.player.plan.opening import opening
from bot.player.plan.planner import diggable, plan, unflagging
from bot.player.stops import Cause, Stop
from bot.player.strategy import chosen_digs
from bot.player.watchdog import LONGEST_IN_VAIN
from bot.tracker import Observation, Visibility
from bot.wording import row_and_column

_FLICKER = 0.15  # seconds; a board that is out of sight for longer is searched for
_MOST_SURPRISES = 3
_MENU_WARNING = "If a right click has left the browser's menu open, press Esc."


def decide(seen: Observation, under_way: UnderWay, style: Style) -> Decision:
    ending = seen.result or _reason_to_stop(seen, under_way)
    menu = ending is not State.WON and _may_have_opened_menu(seen, under_way)
    tidying = (Action(Act.CLOSE_MENU, 0),) if menu else ()
    match phase := Phase.OVER if ending else _phase(seen, under_way, style):
        case Phase.OVER:
            return Decision(phase, tidying, ending)
        case Phase.SEARCHING:
            # Where captures show the pointer, it can hide the whole of a small cell, and so pass for a window.
            return Decision(phase, tidying if under_way.parked else (*tidying, Action(Act.PARK, 0)))
        case Phase.BLIND | Phase.YIELDING | Phase.DEALING | Phase.STALLED:
            return Decision(phase)
        case Phase.RESTING:
            return Decision(phase, _parking(seen, under_way))
        case Phase.PLAYING if under_way.buttons.ctrl_stuck:
            return Decision(phase, (Action(Act.TAP_CTRL, 0),))
        case Phase.PLAYING if retry := under_way.pending.retry:
            # If Ctrl is stuck, each dig puts back the flag that its right click has just taken off.
            tap = (Action(Act.TAP_CTRL, 0),) if has(seen.flags.standing, retry.cell) else ()
            return Decision(phase, tidying + tap + unflagging([retry], seen))
        case Phase.PLAYING:
            decision = _move(seen, under_way, style)
            return _paced(decision, seen, under_way, style.pace) if style.pace else decision


def _phase(seen: Observation, under_way: UnderWay, style: Style) -> Phase:
    """The first that holds."""
    hidden, pending = seen.visibility is not Visibility.PLAIN, under_way.pending
    patience = TIMING.turf_life / 2 if seen.visibility in (Visibility.ENDING, Visibility.UNSURE) else _FLICKER
    table = (
        (Phase.BLIND, hidden and seen.time - seen.sighted_at <= patience),
        (Phase.SEARCHING, hidden),
        (Phase.YIELDING, seen.time < under_way.calm_since),
        # A dig that has to be sent again has had its turn already.
        (Phase.RESTING, not pending.retry and seen.time < under_way.last_click_at + style.delay),
        (Phase.DEALING, not pending.retry and pending.opening and not seen.known.opened),
        (Phase.STALLED, seen.known.opened and _has_stalled(seen, under_way.last_click_at)),
    )
    return next((phase for phase, holds in table if holds), Phase.PLAYING)


def _has_stalled(seen: Observation, clicked_at: float) -> bool:
    """A browser that is busy drawing a dialog goes on showing the board, but gives the clicks to the dialog."""
    unanswered = (
        seen.changed_at < clicked_at + TIMING.quickest_answer and seen.time < clicked_at + TIMING.slowest_answer
    )
    return unanswered and seen.time - seen.changed_at > _FLICKER


def _reason_to_stop(seen: Observation, under_way: UnderWay) -> Stop | None:
    if len(seen.surprises) > _MOST_SURPRISES:
        return Stop(Cause.CONTRADICTION, seen.surprises[-1])
    if under_way.buttons.dig is Proof.BROKEN:
        return Stop(Cause.BUTTONS_CHANGED)
    if seen.visibility is Visibility.REPLACED and under_way.restart_heard:
        return Stop(Cause.RESTARTED)
    return _why_no_progress(seen, under_way) if under_way.fruitless > LONGEST_IN_VAIN else None


def _why_no_progress(seen: Observation, under_way: UnderWay) -> Stop:
    pending, known = under_way.pending, seen.known
    if seen.visibility is Visibility.REPLACED:
        return Stop(Cause.MOVED if seen.has_just_moved else Cause.RESTARTED)
    if seen.visibility is not Visibility.PLAIN:
        cause = Cause.DIMMED if seen.visibility is Visibility.DIMMED else Cause.COVERED
        return Stop(cause, _MENU_WARNING if _may_have_opened_menu(seen, under_way) else "")
    if under_way.buttons.digs_flag:
        return Stop(Cause.BUTTONS_CHANGED)
    if under_way.pointer_stuck or (under_way.buttons.dig is not Proof.WORKS and pending.opening & ~seen.flags.standing):
        return Stop(Cause.NO_EFFECT)
    if pending.opening and not pending.opening & ~seen.flags.standing:
        place = row_and_column(known.board)(next(each(pending.opening)))
        return Stop(Cause.FLAG_STAYS, f"Take the flag off {place} yourself, and run it again.")
    if pending.opening or known.awaited & known.opened & seen.under_turf:
        return Stop(Cause.FROZEN)
    return Stop(Cause.UNREADABLE if known.opened else Cause.NO_EFFECT)


def _may_have_opened_menu(seen: Observation, under_way: UnderWay) -> bool:
    """A browser that stalls goes on showing the board, so only news from the game rules the menu out."""
    wrong = seen.visibility is not Visibility.PLAIN or under_way.pending.retry is not None
    return wrong and seen.news_at - under_way.right_click_at < TIMING.slowest_answer


def _move(seen: Observation, under_way: UnderWay, style: Style) -> Decision:
    known = seen.known
    if not known.opened:
        return Decision(Phase.PLAYING, opening(seen, under_way, style))
    if actions := chosen_digs(seen, under_way, style.strategy) if style.strategy else plan(seen, under_way, style):
        return Decision(Phase.PLAYING, actions)
    # Our own digs hide nothing once they are seen open: each cell of a flood is proved by a blank, and so awaited.
    more_to_come = known.awaited or known.to_dig or under_way.pending.opening
    if style.strategy or more_to_come or not seen.has_all_shown(dug_at=under_way.calm_since):
        return Decision(Phase.PLAYING, _parking(seen, under_way))
    return _take_a_chance(seen, under_way, style)


def _take_a_chance(seen: Observation, under_way: UnderWay, style: Style) -> Decision:
    known = seen.known
    move = _best_guess(known.position)
    if move.risk and not style.guessing:
        from bot.advice import hint
        from bot.views.words import hint_lines

        advice = hint(seen.shown())
        assert advice
        stop = Stop(
            Cause.GUESS_NEEDED,
            " ".join(map(str.strip, hint_lines(advice))),
            (known.board, solver.Move(advice.cell, advice.risk)),
        )
        return Decision(Phase.OVER, (Action(Act.GLIDE, advice.cell),), stop)
    if not has(diggable(seen), move.cell):
        return Decision(Phase.PLAYING, _parking(seen, under_way))
    action = Action(Act.GUESS if move.risk else Act.PROVED, move.cell, risk=move.risk)
    return Decision(Phase.PLAYING, unflagging([action], seen))


@lru_cache(maxsize=1)
def _best_guess(position: Position) -> "solver.Move":
    """Remembered, since the frame may be too old to click on by the time that it is found."""
    return solver.guess(position)


def _parking(seen: Observation, under_way: UnderWay) -> tuple[Action, ...]:
    """Some captures show the pointer, which hides the very number, or the wrong flag, that we are waiting for."""
    known = seen.known
    in_the_way = seen.blurred & ~(known.read | known.mines | seen.flags.standing & ~known.to_dig)
    return (Action(Act.PARK, 0),) if in_the_way and not under_way.parked else ()


def _paced(decision: Decision, seen: Observation, under_way: UnderWay, pace: float) -> Decision:
    """Only the first cell's clicks, and until they are due the pointer glides toward it."""
    if decision.ending:
        return decision
    actions = [action for action in decision.actions if action.act.clicks]
    if not actions:
        # Parking would be a jump, so it waits until the pointer may be all that hides a number.
        return decision if seen.time - under_way.last_click_at > TIMING.turf_life else Decision(decision.phase)
    cell = actions[0].cell
    if (left := under_way.last_click_at + 1 / pace - seen.time) > 0:
        return Decision(Phase.RESTING, (Action(Act.GLIDE, cell, within=left),))
    return Decision(decision.phase, tuple(action for action in actions if action.cell == cell))
