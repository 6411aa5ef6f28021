"""A monitor's frames and pointer, through the system's libpipewire.

A still screen sends nothing, so the latest buffer is held back from the compositor until the next has come. Only the
part that is asked for is ever copied out of it.
"""

import ctypes
import threading
from ctypes import CFUNCTYPE, POINTER, Structure, c_char_p, c_int, c_int32, c_int64, c_size_t, c_uint32, c_void_p
from functools import cached_property

import numpy as np

from bot.desktop.shared.libraries import declared
from bot.desktop.shared.mouse import NOWHERE
from bot.desktop.wayland import pods
from bot.desktop.wayland.portal import SharingStoppedError
from bot.devices import Frame, Point, Rect, thinned
from bot.errors import BotError

# Seconds.
FIRST_FRAME_PATIENCE = 20
GAP_PATIENCE = 1  # for a stream that has paused, or lost its buffers, to go on

_INPUT = 0
_AUTOCONNECT, _MAP_BUFFERS, _DONT_RECONNECT = 1, 4, 128  # reconnecting could mean to a camera
_ERROR, _UNCONNECTED, _STREAMING = -1, 0, 3  # states
_CORRUPTED = 1  # a chunk's flag
_ROLE = b"media.type=Video media.category=Capture media.role=Screen"

_FUNCTIONS = {
    "pw_init": (None, c_void_p, c_void_p),
    "pw_thread_loop_new": (c_void_p, c_char_p, c_void_p),
    "pw_thread_loop_get_loop": (c_void_p, c_void_p),
    "pw_thread_loop_start": (c_int, c_void_p),
    "pw_thread_loop_stop": (None, c_void_p),
    "pw_thread_loop_destroy": (None, c_void_p),
    "pw_context_new": (c_void_p, c_void_p, c_void_p, c_size_t),
    "pw_context_connect_fd": (c_void_p, c_void_p, c_int, c_void_p, c_size_t),
    "pw_context_destroy": (None, c_void_p),
    "pw_properties_new_string": (c_void_p, c_char_p),
    "pw_stream_new": (c_void_p, c_void_p, c_char_p, c_void_p),
    "pw_stream_add_listener": (None, c_void_p, c_void_p, c_void_p, c_void_p),
    "pw_stream_connect": (c_int, c_void_p, c_int, c_uint32, c_int, POINTER(c_char_p), c_uint32),
    "pw_stream_update_params": (c_int, c_void_p, POINTER(c_char_p), c_uint32),
    "pw_stream_dequeue_buffer": (c_void_p, c_void_p),
    "pw_stream_queue_buffer": (c_int, c_void_p, c_void_p),
    "pw_stream_destroy": (None, c_void_p),
}


class _Chunk(Structure):
    _fields_ = (("offset", c_uint32), ("size", c_uint32), ("stride", c_int32), ("flags", c_int32))


class _Data(Structure):
    _fields_ = (
        ("type", c_uint32),
        ("flags", c_uint32),
        ("fd", c_int64),
        ("mapoffset", c_uint32),
        ("maxsize", c_uint32),
        ("data", c_void_p),
        ("chunk", POINTER(_Chunk)),
    )


class _Cursor(Structure):
    _fields_ = (("id", c_uint32), ("flags", c_uint32), ("x", c_int32), ("y", c_int32))


class _Meta(Structure):
    _fields_ = (("type", c_uint32), ("size", c_uint32), ("data", c_void_p))


class _Buffer(Structure):
    _fields_ = (("n_metas", c_uint32), ("n_datas", c_uint32), ("metas", POINTER(_Meta)), ("datas", POINTER(_Data)))


_OnState = CFUNCTYPE(None, c_void_p, c_int, c_int, c_char_p)
_OnParameter = CFUNCTYPE(None, c_void_p, c_uint32, c_void_p)
_OnBuffer = CFUNCTYPE(None, c_void_p, c_void_p)
_OnProcess = CFUNCTYPE(None, c_void_p)


class _Events(Structure):
    """Version 0 of pw_stream_events."""

    _fields_ = (
        ("version", c_uint32),
        ("destroy", c_void_p),
        ("state_changed", _OnState),
        ("control_info", c_void_p),
        ("io_changed", c_void_p),
        ("param_changed", _OnParameter),
        ("add_buffer", c_void_p),
        ("remove_buffer", _OnBuffer),
        ("process", _OnProcess),
        ("drained", c_void_p),
    )


def load() -> ctypes.CDLL:
    try:
        library: ctypes.CDLL = declared(ctypes.CDLL("libpipewire-0.3.so.0"), _FUNCTIONS)
    except OSError as error:
        raise BotError(
            "PipeWire, which carries the screen on Wayland, is not installed. Install the package pipewire, "
            "and log in again."
        ) from error
    library.pw_init(None, None)
    return library


class Stream:
    """The `_on` methods run in PipeWire's thread."""

    def __init__(self, library: ctypes.CDLL, socket: int, node: int) -> None:
        self.frames = 0  # so far
        self.pointer = NOWHERE  # where it was last seen on this monitor
        self._library = library
        self._news = threading.Condition()
        self._agreed_size = self._latest_size = (0, 0)  # of a buffer, and of the latest frame when it is upright
        self._held: int | None = None  # a buffer's address
        self._pixels: Frame | None = None  # in that buffer's own memory
        self._streaming = False
        self._ended: str | None = None  # why
        self._context = self._stream = None
        self._loop = library.pw_thread_loop_new(b"frames", None)
        try:
            self._connect(socket, node)
        except BaseException:
            self.close()
            raise

    @cached_property
    def monitor(self) -> Rect:
        """Waits for the first frame. Opening does not, so that the rest of the program loads meanwhile."""
        with self._news:
            self._news.wait_for(lambda: self.frames or self._ended, FIRST_FRAME_PATIENCE)
            if not self.frames:
                raise _no_frames(self._ended or f"none in {FIRST_FRAME_PATIENCE} s")
            return Rect(0, 0, *self._latest_size)

    def copy(self, region: Rect, step: int = 1) -> Frame:
        with self._news:
            self.check()
            assert self._pixels is not None
            return thinned(self._pixels[region.top :, region.left :][: region.height, : region.width], step)

    def await_frame(self, after: int, seconds: float) -> int:
        """Wait up to that long for more frames than `after`, and return how many there have been."""
        with self._news:
            self._news.wait_for(lambda: self.frames > after, seconds)
            return self.frames

    def check(self) -> None:
        """Raise unless the frame that we hold shows the monitor as it is."""
        with self._news:
            size = self.monitor[2:]
            live = self._news.wait_for(lambda: self._ended or (self._streaming and self._held), GAP_PATIENCE)
            if self._ended or not live:
                raise SharingStoppedError
            if self._latest_size != size:
                raise BotError("the shared monitor changed its size. Run it again to go on.")

    def close(self) -> None:
        self._library.pw_thread_loop_stop(self._loop)
        self._end("closed")
        if self._stream:
            self._library.pw_stream_destroy(self._stream)
        if self._context:
            self._library.pw_context_destroy(self._context)
        self._library.pw_thread_loop_destroy(self._loop)

    def _connect(self, socket: int, node: int) -> None:
        library = self._library
        self._context = library.pw_context_new(library.pw_thread_loop_get_loop(self._loop), None, 0)
        core = self._context and library.pw_context_connect_fd(self._context, socket, None, 0)
        self._stream = core and library.pw_stream_new(core, b"minesweeper-bot", library.pw_properties_new_string(_ROLE))
        if not self._stream:
            raise _no_frames("PipeWire did not connect")
        # PipeWire keeps pointers to both.
        self._hook = (c_void_p * 8)()
        self._events = _Events(
            state_changed=_OnState(self._on_state),
            param_changed=_OnParameter(self._on_parameter),
            remove_buffer=_OnBuffer(self._on_buffer_removed),
            process=_OnProcess(self._on_buffers),
        )
        library.pw_stream_add_listener(self._stream, self._hook, ctypes.byref(self._events), None)
        flags = _AUTOCONNECT | _MAP_BUFFERS | _DONT_RECONNECT
        if library.pw_stream_connect(self._stream, _INPUT, node, flags, c_char_p(pods.wanted_format()), 1) < 0:
            raise _no_frames("PipeWire refused the stream")
        library.pw_thread_loop_start(self._loop)

    def _end(self, why: str) -> None:
        with self._news:
            self._ended = self._ended or why
            self._news.notify_all()

    def _on_state(self, _: None, old: int, new: int, error: bytes | None) -> None:
        with self._news:
            self._streaming = new == _STREAMING
            self._news.notify_all()
        if new in (_ERROR, _UNCONNECTED):
            self._end((error or b"disconnected").decode(errors="replace"))

    def _on_parameter(self, _: None, which: int, pod: int | None) -> None:
        if which == pods.FORMAT and pod:
            size = pods.video_size(ctypes.string_at(pod, 8 + c_uint32.from_address(pod).value))
            self._agreed_size = size or self._agreed_size
            wanted = pods.wanted_cursor(), pods.wanted_transform(), pods.wanted_buffers()
            self._library.pw_stream_update_params(self._stream, (c_char_p * len(wanted))(*wanted), len(wanted))

    def _on_buffer_removed(self, _: None, address: int) -> None:
        with self._news:
            if address == self._held:
                self._held = self._pixels = None  # its memory is about to be unmapped

    def _on_buffers(self, _: None) -> None:
        while address := self._library.pw_stream_dequeue_buffer(self._stream):
            buffer = POINTER(_Buffer).from_address(address).contents
            transform = 0
            for meta in buffer.metas[: buffer.n_metas]:
                if meta.type == pods.META_CURSOR and (cursor := _Cursor.from_address(meta.data)).id:
                    self.pointer = Point(cursor.x, cursor.y)
                elif meta.type == pods.META_TRANSFORM:
                    transform = c_uint32.from_address(meta.data).value
            if (pixels := _pixels_in(buffer.datas[0], *self._agreed_size)) is not None:
                pixels = upright(pixels, transform)
                with self._news:
                    self._latest_size = pixels.shape[1], pixels.shape[0]
                    address, self._held, self._pixels = self._held, address, pixels
                    self.frames += 1
                    self._news.notify_all()
            if address:
                self._library.pw_stream_queue_buffer(self._stream, address)


def upright(pixels: Frame, transform: int) -> Frame:
    """Undo what was done to the picture: from 4 up a mirroring, and then so many quarter turns to the left."""
    turned_back = np.rot90(pixels, -transform)
    return turned_back[:, ::-1] if transform >= 4 else turned_back


def _pixels_in(data: _Data, width: int, height: int) -> Frame | None:
    """None for a buffer that brings only the pointer, which is empty or marked as corrupted."""
    chunk = data.chunk.contents
    if not (data.data and chunk.size) or chunk.flags & _CORRUPTED:
        return None
    memory = memoryview((ctypes.c_uint8 * data.maxsize).from_address(data.data))
    return np.ndarray((height, width, 4), np.uint8, memory, chunk.offset, (chunk.stride, 4, 1))


def _no_frames(cause: str) -> BotError:
    return BotError(f"the shared screen sends no frames ({cause}). Start PipeWire and WirePlumber, and log in again.")
