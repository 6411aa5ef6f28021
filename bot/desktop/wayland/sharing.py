"""Asks the user to share a monitor, with or without the mouse."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import NamedTuple

from libei import ei

from bot.desktop.wayland import pipewire, tokens
from bot.desktop.wayland.emulated import EmulatedMouse
from bot.desktop.wayland.mouse import PortalMouse, StreamedMouse
from bot.desktop.wayland.portal import REMOTE_DESKTOP, SCREEN_CAST, SWITCH, Grant, NoMouseError, Portal
from bot.desktop.wayland.screen import PortalScreen

_DEAF = "On this desktop the bot cannot hear the keyboard. To stop it, move the mouse off the board."


class _Shared(NamedTuple):
    portal: Portal
    grant: Grant
    stream: pipewire.Stream
    screen: PortalScreen


@contextmanager
def share_screen() -> Iterator[PortalScreen]:
    with _shared(SCREEN_CAST) as shared:
        yield shared.screen


@contextmanager
def share_screen_and_mouse(needs_mouse: bool, deaf: bool) -> Iterator[tuple[PortalScreen, StreamedMouse]]:
    with ExitStack() as opened:
        try:
            shared = opened.enter_context(_shared(REMOTE_DESKTOP, _DEAF if deaf else ""))
            mouse = opened.enter_context(closing(_fastest_mouse(shared)))
        except NoMouseError:
            if needs_mouse:
                raise
            shared = opened.enter_context(_shared(SCREEN_CAST))
            mouse = StreamedMouse(shared.stream)
        yield shared.screen, mouse


def _fastest_mouse(shared: _Shared) -> StreamedMouse:
    if ei.is_available() and (connection := shared.portal.open_libei()):
        return EmulatedMouse(connection, shared.stream, shared.grant)
    return PortalMouse(shared.portal, shared.stream, shared.screen.layout)


@contextmanager
def _shared(kind: str, remark: str = "") -> Iterator[_Shared]:
    with closing(Portal(kind)) as portal:
        library = pipewire.load()  # before the user is asked anything
        token = tokens.take(kind)
        print(f"{_notice(kind, remembered=bool(token))}\n{remark}".strip(), file=sys.stderr, flush=True)
        grant = portal.start(token)
        kept_in = tokens.keep(kind, grant.token) if grant.token else None
        with closing(pipewire.Stream(library, portal.open_pipewire(), grant.node)) as stream:
            yield _Shared(portal, grant, stream, PortalScreen(stream, grant.layout, kept_in, portal.reports_pointer))


def _notice(kind: str, remembered: bool) -> str:
    """The button and the switch are GNOME's. For the mouse, Plasma 5 has no dialog, and Plasma 6 no choices."""
    gnome = "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", "").split(":")
    asks = f"Your desktop {'will' if gnome and not remembered else 'may'} ask whether to share the screen"
    elsewhere = "Allow it, and if there is a choice, choose the monitor with the game."
    if kind == SCREEN_CAST:
        return f"{asks}. {'Choose the monitor with the game, and press Share.' if gnome else elsewhere}"
    answer = f'Switch on "{SWITCH}", choose the monitor with the game, and press Share.' if gnome else elsewhere
    return f"{asks} and the mouse. {answer}"
