"""Handles the signals that end a process, for as long as some work lasts."""

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def signals_held() -> Iterator[None]:
    """Put off Ctrl-C and its kin until the work inside is done."""
    held: list[int] = []
    with handled([signal.SIGINT, *ENDINGS], lambda number, _: held.append(number)):
        yield
    if held:
        signal.raise_signal(held[0])


@contextmanager
def handled(signals: Sequence[int], handler: Callable[[int, object], None]) -> Iterator[None]:
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():  # no other thread gets signals
            for number in signals:
                stack.callback(signal.signal, number, signal.signal(number, handler))
        yield
