"""Learns from the running game how soon the page answers a click, and how much each click before it adds to that."""

from bot.google.timing import TIMING

_LONGEST_WAIT = 0.8  # seconds; a longer one is a mishap, and says nothing of the usual
_PATIENCE = 2.5  # times the usual wait, on a page so slow that this is more than TIMING allows
_AVERAGED = 16  # answers
_LIGHT_BACKLOG = 8  # clicks, which hold up no page that is worth playing on
_PRIOR_CLICKS = 100  # how many clicks of backlog the measured cost counts for


class PageSpeed:
    def __init__(self) -> None:
        self.usual_answer = TIMING.quickest_answer
        self._light_answers, self._light_wait = 0, 0.0
        self._backlog, self._held_up = 0, 0.0  # summed over the other answers

    @property
    def patience(self) -> float:
        """The seconds after which a click counts as dropped. One that is repeated sooner may come after the win."""
        return max(TIMING.slowest_answer, _PATIENCE * self.usual_answer)

    @property
    def click_cost(self) -> float:
        """In seconds. A lag that is the same for every click does not count: fewer clicks would not shorten it."""
        return max((self._held_up + _PRIOR_CLICKS * TIMING.click) / (self._backlog + _PRIOR_CLICKS), TIMING.click / 2)

    def answered(self, wait: float, backlog: int) -> None:
        """A click took so long to show, with so many before it unanswered when it was sent."""
        wait = min(wait, _LONGEST_WAIT)
        self.usual_answer += (wait - self.usual_answer) / _AVERAGED
        if backlog <= _LIGHT_BACKLOG:
            self._light_answers += 1
            self._light_wait += (wait - self._light_wait) / self._light_answers
        elif self._light_answers:
            self._backlog += backlog
            self._held_up += wait - self._light_wait
