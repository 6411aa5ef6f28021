"""KWin: that of Plasma 5.27 with KDE's portal, and that of Plasma 6 alone."""

import shutil
import sysconfig
from contextlib import contextmanager
from pathlib import Path

from tests.desktop.sessions.session import bare_session

WIDTH, HEIGHT = 1440, 960


@contextmanager
def plasma(scale=1):
    with bare_session() as session:
        session.variables |= {"XDG_CURRENT_DESKTOP": "KDE", "QT_QUICK_BACKEND": "software"}
        session.write(".config/kwinrc", f"[Xwayland]\nScale={scale:g}\n")  # as System Settings writes it
        session.start_pipewire()
        session.run("kbuildsycoca5")
        _start_kwin(session)
        session.variables["QT_QPA_PLATFORM"] = "wayland"
        session.run("kscreen-doctor", f"output.1.scale.{scale:g}")
        session.start_portal("kde", f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/libexec/xdg-desktop-portal-kde")
        yield session


@contextmanager
def kwin_6(eavesdrops=None):
    """Without a graphics card it shares no screen, so it gets no portal. Its input and its Xwayland do work."""
    with bare_session() as session:
        session.variables |= {"XDG_CURRENT_DESKTOP": "KDE", "KDE_SESSION_VERSION": "6"}
        if eavesdrops:
            session.write(".config/kwinrc", f"[Xwayland]\nXwaylandEavesdrops={eavesdrops}\n")
        _start_virtual(session)
        yield session


def _start_kwin(session):
    patch, source = session.home / "painted.so", Path(__file__).with_name("painted.c")
    session.run("gcc", "-shared", "-fPIC", f"-DWIDTH={WIDTH}", f"-DHEIGHT={HEIGHT}", "-o", patch, source)
    _start_virtual(session, KWIN_COMPOSE="O2", LD_PRELOAD=patch)


def _start_virtual(session, **variables):
    kwin = shutil.copy(shutil.which("kwin_wayland"), session.home)  # Debian's own asks for real-time rights
    options = f"--virtual --width {WIDTH} --height {HEIGHT} --xwayland --no-lockscreen".split()
    session.start(kwin, *options, session.report_environment, name="org.kde.KWin", **variables)
    session.await_environment()
