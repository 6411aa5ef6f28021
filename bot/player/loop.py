"""Plays one game: look, decide, act, and look again."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.camera import Camera
from bot.devices import Frame
from bot.player.actions import Action, Decision, Phase, Style
from bot.player.decide import decide
from bot.player.hands import Hands
from bot.tracker import Observation, Placement, Tracker


class Step(NamedTuple):
    """One turn of the loop."""

    frame: Frame  # the very same array as before, if the screen has not changed
    placement: Placement
    seen: Observation
    decision: Decision
    clicks: list[tuple[float, Action]]  # those that were sent, with their times


Listener = Callable[[Step], None]


def play_game(
    camera: Camera,
    tracker: Tracker,
    hands: Hands,
    style: Style,
    listeners: Sequence[Listener],
    finished: Callable[[str], object],
) -> Step:
    """Returns the step that has the ending. `finished` hears the name of each kind of work as it ends."""
    while True:
        frame, time = camera.next_frame(tracker.placement.region)
        finished("grab")
        seen = tracker.see(frame, time)
        decision = decide(seen, hands.under_way(seen), style)
        finished("solve")
        clicks = hands.carry_out(decision.actions, tracker.placement, camera.is_fresh)
        finished("click")
        step = Step(frame, tracker.placement, seen, decision, clicks)
        for listener in listeners:
            listener(step)
        if decision.ending:
            return step
        if decision.phase is Phase.SEARCHING:
            camera.search_for(tracker)
        camera.rest(dealing=decision.phase is Phase.DEALING)
        finished("wait")
