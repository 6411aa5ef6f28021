"""Lets a run that is told to end save its recording first."""

import signal
from contextlib import AbstractContextManager

from bot.player.stops import Cause, StoppedError
from bot.signals import ENDINGS, handled


def signals_as_stops() -> AbstractContextManager[None]:
    """Unwind as Ctrl-C does, where the process would otherwise just be gone."""

    def stop(number: int, _: object) -> None:
        raise StoppedError(Cause.TERMINATED, f"stopped by {signal.Signals(number).name}.")

    return handled([each for each in ENDINGS if signal.getsignal(each) == signal.SIG_DFL], stop)
