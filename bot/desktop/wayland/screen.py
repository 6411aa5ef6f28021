"""The one monitor that the user has shared."""

from pathlib import Path

from bot.desktop.shared.platform import Pointer
from bot.desktop.wayland.pipewire import Stream
from bot.devices import Frame, Rect
from bot.errors import BotError


class PortalScreen:
    def __init__(self, stream: Stream, layout: Rect | None, token_file: Path | None, reports_pointer: bool) -> None:
        self._stream, self._layout, self._token_file = stream, layout, token_file
        self._latest: tuple[object, Frame] | None = None  # what was asked for, of which frame, and the answer
        self._announced = 0  # frames that `await_drawing` has told of
        self.pointer: Pointer | None = (lambda: stream.pointer) if reports_pointer else None

    @property
    def layout(self) -> Rect:
        """Where the monitor is on the desktop, in logical units."""
        return self._layout or self._stream.monitor

    def monitors(self) -> list[Rect]:
        return [self._stream.monitor]

    def grab(self, region: Rect, step: int = 1) -> Frame:
        """Never waits for a new frame. Until one comes, it gives the same array again."""
        if region.overlap(self._stream.monitor) != region:
            raise BotError("cannot capture what lies off the shared monitor. Move the game wholly onto it.")
        self._stream.check()
        asked = region, step, self._stream.frames
        if not self._latest or self._latest[0] != asked:
            self._latest = asked, self._stream.copy(region, step)
        return self._latest[1]

    def grab_ahead(self, region: Rect, step: int = 1) -> None:
        """Frames come by themselves."""

    def await_drawing(self, seconds: float) -> bool:
        earlier = self._announced
        self._announced = self._stream.await_frame(earlier, seconds)
        return self._announced > earlier

    def why_blind(self) -> str | None:
        again = f"delete {self._token_file} and run it again" if self._token_file else "run it again"
        return f"Only the shared monitor is seen. Show the game there; or, to share another, {again}."
