"""Plays one game: look, decide, act, and look again."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.camera import Camera, Page
from bot.devices import Frame
from bot.player.actions import Decision, Phase, Style
from bot.player.decide import decide
from bot.player.hands import Click, Hands
from bot.tracker import Observation, Placement, Tracker


class Step(NamedTuple):
    """One turn of the loop."""

    frame: Frame  # the very same array as before, if the screen has not changed
    page: Page | None  # the same grab with the header, if the camera takes that in
    placement: Placement
    seen: Observation
    decision: Decision
    clicks: list[Click]  # those that were sent


Listener = Callable[[Step], None]  # is told of every step, and is never asked anything


def play_game(
    camera: Camera,
    tracker: Tracker,
    hands: Hands,
    style: Style,
    listeners: Sequence[Listener] = (),
    finished: Callable[[str], object] = len,
    until: Callable[[Step], bool] = lambda _: False,
) -> Step:
    """Returns the step that has the ending. `finished` hears the name of each kind of work as it ends."""
    while True:
        frame, time = camera.next_frame_of(tracker.placement)
        finished("grab")
        seen = tracker.see(frame, time)
        hands.take_note(seen)
        decision = decide(seen, hands.under_way(time), style)
        finished("solve")
        step = Step(frame, camera.page, tracker.placement, seen, decision, [])
        try:
            for click in hands.carry_out(decision.actions, tracker.placement, camera.is_fresh):
                step.clicks.append(click)
        finally:  # the user may stop it in mid-burst
            finished("click")
            for listener in listeners:
                listener(step)
        if decision.ending or until(step):
            return step
        if decision.phase is Phase.SEARCHING:
            camera.search_for(tracker)
        camera.rest(dealing=decision.phase is Phase.DEALING)
        finished("wait")
