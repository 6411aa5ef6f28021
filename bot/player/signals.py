"""Lets a run that is told to end save its recording first."""

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager

from bot.player.stops import Cause, StoppedError

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


def signals_as_stops() -> AbstractContextManager[None]:
    """Unwind as Ctrl-C does, where the process would otherwise just be gone."""

    def stop(number: int, _: object) -> None:
        raise StoppedError(Cause.TERMINATED, f"stopped by {signal.Signals(number).name}.")

    return _handled([each for each in _ENDINGS if signal.getsignal(each) == signal.SIG_DFL], stop)


@contextmanager
def signals_held() -> Iterator[None]:
    """Put off Ctrl-C and its kin until the work inside is done."""
    held: list[int] = []
    with _handled([signal.SIGINT, *_ENDINGS], lambda number, _: held.append(number)):
        yield
    if held:
        signal.raise_signal(held[0])


@contextmanager
def _handled(signals: Sequence[int], handler: Callable[[int, object], None]) -> Iterator[None]:
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():  # no other thread gets signals
            for number in signals:
                stack.callback(signal.signal, number, signal.signal(number, handler))
        yield
