"""A connection to the X server, through python-xlib, that cannot hang and that outlives an interruption."""

import select
import socket
import struct
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from typing import Any

from Xlib.display import Display
from Xlib.error import ConnectionClosedError

from bot.desktop.x11.display import why_unreachable
from bot.errors import BotError

PATIENCE = 10.0  # seconds for the server to answer
_PARTING_TIME = 2.0
_MESSAGE_SIZE, _ERROR, _REPLY = 32, 0, 1
_LOOKS = 10  # of the watchdog, in that time. It counts them, as the clock runs on while the process is suspended.


class LostDisplayError(BotError):
    def __init__(self) -> None:
        super().__init__("the display has closed or stopped answering. Start again on a running desktop.")


class Connection:
    """Use the display only inside `with connection as display`.

    python-xlib waits for ever, so a watchdog hangs up on a server that does not answer. It also loses its place in the
    conversation if Ctrl-C comes in the middle of a request, so a connection that was interrupted is `broken`.
    """

    def __init__(self) -> None:
        self.broken = False
        self._use: object = None  # something new for each use, while it lasts
        self._closed = threading.Event()
        opening: Future[Any] = Future()
        threading.Thread(target=_connect, args=[opening], name="X11 login", daemon=True).start()
        try:
            self._display = opening.result(PATIENCE)
        except Exception as error:  # Xlib's errors share no base class
            raise BotError(why_unreachable()) from error
        self._socket: socket.socket = self._display.display.socket
        self.root = self._display.screen().root
        threading.Thread(target=self._watch, name="X11 watchdog", daemon=True).start()

    def __enter__(self) -> Any:
        if self.broken:
            raise LostDisplayError
        self.broken, self._use = True, object()
        return self._display

    def __exit__(self, kind: object, error: BaseException | None, _: object) -> None:
        self.broken, self._use = error is not None, None
        if isinstance(error, ConnectionClosedError | OSError):
            raise LostDisplayError from error

    def send(self, requests: bytes) -> None:
        """Send packed requests that have no reply. python-xlib then loses count, and cannot go on."""
        with self:
            self._socket.sendall(requests)

    def send_with_file(self, requests: bytes, file: int) -> None:
        """As `send`, for requests of which one takes an open file."""
        with self:
            socket.send_fds(self._socket, [requests], [file])

    def ask(self, requests: bytes) -> bytes:
        """As `send`, for requests of which the last has a short reply."""
        with self:
            self._socket.sendall(requests)
            while len(message := self._socket.recv(_MESSAGE_SIZE, socket.MSG_WAITALL)) == _MESSAGE_SIZE:
                if message[0] == _REPLY:
                    return message
                if message[0] == _ERROR:  # any other message is an event: every client is told of a changed key map
                    raise BotError(f"the X server refused a request (error {message[1]}).")
            raise LostDisplayError

    def has_news(self, seconds: float = 0) -> bool:
        """Whether the server has sent anything that is still unread, or does so within that time."""
        return not self.broken and bool(select.select([self._socket], [], [], seconds)[0])

    def finish(self) -> None:
        """Let the server hang up first, or it may drop the requests that it has not yet carried out."""
        with suppress(OSError):  # the display may be gone, which has been reported
            self._socket.shutdown(socket.SHUT_WR)
            self._socket.settimeout(_PARTING_TIME)
            while self._socket.recv(4096):
                pass

    def close(self) -> None:
        """It sends nothing more: the rest of an interrupted click could be a press without its release."""
        self.broken = True
        self._closed.set()
        self._socket.close()

    def _watch(self) -> None:
        seen, looks = None, 0
        while not self._closed.wait(PATIENCE / _LOOKS):
            use = self._use
            seen, looks = use, looks + 1 if use and use is seen else 0
            if looks >= _LOOKS:
                with suppress(OSError):
                    self._socket.shutdown(socket.SHUT_RDWR)


def packed(major: int, minor: int, layout: str, *values: int) -> bytes:
    """A request, laid out as in the X protocol's specification, where python-xlib lacks it or is too slow.

    `major` names a request of the core protocol, or an extension. `minor` is then that extension's request.
    """
    body = struct.pack("=" + layout, *values)
    return struct.pack("=BBH", major, minor, 1 + len(body) // 4) + body


@contextmanager
def brief_connection() -> Iterator[Any]:
    with closing(Connection()) as connection, connection as display:
        yield display


def _connect(opening: Future[Any]) -> None:
    try:
        opening.set_result(Display())
    except Exception as error:
        opening.set_exception(error)
