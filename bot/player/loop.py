"""Plays one game: look, decide, act, and look again."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.camera import Camera
from bot.devices import Frame
from bot.player.actions import Decision, Phase, Style
from bot.player.decide import decide
from bot.player.hands import Click, Hands
from bot.tracker import Observation, Placement, Tracker, Visibility
from bot.tracker.tracker import Profiler, unprofiled
from bot.watcher import Hindrance, Watcher


class Step(NamedTuple):
    """One turn of the loop."""

    frame: Frame  # the very same array as before, if the screen has not changed
    placement: Placement
    seen: Observation
    decision: Decision
    clicks: list[Click]  # those that were sent


Listener = Callable[[Step], None]  # is told of every step, and is never asked anything

_CTRL_IS_STUCK = Hindrance("both buttons plant flags, so the page takes Ctrl to be down", "Tap Ctrl once.")
_OUT_OF_SIGHT = {
    Visibility.OCCLUDED: Hindrance("the board is covered, or partly out of view", "Bring all of it back."),
    Visibility.DIMMED: Hindrance("the page is dimmed, as it is behind a dialog", "Close the dialog."),
    Visibility.REPLACED: Hindrance("another game is in this one's place", "Go back to its tab, if it has one."),
}


def play_game(
    camera: Camera,
    watcher: Watcher,
    tracker: Tracker,
    hands: Hands,
    style: Style,
    listeners: Sequence[Listener] = (),
    finished: Profiler = unprofiled,
    until: Callable[[Step], bool] = lambda _: False,
) -> Step:
    """Returns the step that has the ending."""
    phase = Phase.PLAYING
    while True:
        frame, time = camera.next_frame(tracker.placement.region, tracker.placement.step)
        finished("grab")
        seen = tracker.see(frame, time)
        decision = decide(seen, hands.take_note(seen, phase), style)
        phase = decision.phase
        finished("solve")
        step = Step(frame, tracker.placement, seen, decision, [])
        try:
            for click in hands.carry_out(decision.actions, tracker.placement, camera.is_fresh):
                step.clicks.append(click)
        finally:  # the user may stop it in mid-burst
            finished("click")
            for listener in listeners:
                listener(step)
        if decision.ending or until(step):
            return step
        if phase is Phase.SEARCHING:
            watcher.follow(tracker)
        watcher.tell(_CTRL_IS_STUCK if hands.needs_ctrl_tapped else _OUT_OF_SIGHT.get(seen.visibility))
        camera.rest(lazily=phase in (Phase.DEALING, Phase.SEARCHING))
        finished("wait")
