import argparse
import os
import signal
import subprocess
import sys

from tests.desktop.sessions.gnome import gnome
from tests.desktop.sessions.plasma import plasma
from tests.desktop.sessions.sway import sway
from tests.desktop.sessions.x11 import MANAGERS, x11

parser = argparse.ArgumentParser(".ci/desktop", description="Run a command in a private, headless desktop.")
parser.add_argument("desktop", choices=["gnome", "plasma", "sway", *MANAGERS])
parser.add_argument("--scale", type=float, default=1, help="of the monitor, on Wayland")
parser.add_argument("--native-scaling", action="store_true", help="for Xwayland, on GNOME 47 and later")
parser.add_argument("--transform", default="normal", help="of the monitor on sway, such as 90 or flipped")
parser.add_argument("command", nargs="+", help="put -- before it")
args = parser.parse_args()

desktops = {
    "gnome": lambda: gnome(args.scale, args.native_scaling),
    "plasma": lambda: plasma(args.scale),
    "sway": lambda: sway(args.scale, args.transform),
}
signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the desktop ends too
with desktops.get(args.desktop, lambda: x11(args.desktop))() as session:
    sys.exit(subprocess.run(args.command, env=os.environ | session.variables).returncode)
