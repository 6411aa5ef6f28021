"""Hears from the X server when anything is drawn, through its DAMAGE extension.

A grab that finds nothing new takes processor time from the browser, and holds up the server that both depend on.
"""

from contextlib import suppress

from bot.desktop.x11.connection import Connection, LostDisplayError

_NON_EMPTY = 3  # one event, and no more until the damage has been subtracted


class Damage:
    def __init__(self) -> None:
        self._server, self._damage = Connection(), None
        with self._server as display:
            if display.has_extension("DAMAGE"):
                display.damage_query_version()
                self._damage = self._server.root.damage_create(_NON_EMPTY)
                display.flush()

    def await_drawing(self, seconds: float) -> bool:
        with suppress(LostDisplayError):  # the next grab reports it
            # Sending the last request may already have read the next event.
            return self._take() or (self._server.has_news(seconds) and self._take())
        return False

    def close(self) -> None:
        self._server.close()

    def _take(self) -> bool:
        with self._server as display:
            events = [display.next_event() for _ in range(display.pending_events())]
            if drawn := any(hasattr(event, "damage") for event in events):  # others tell of a changed key map
                display.damage_subtract(self._damage)
                display.flush()
        return drawn
