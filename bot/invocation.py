"""How the user started this program, so that a message can suggest a command that works for them."""

import json
import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

NAME = "minesweeper-bot"
PACKAGE_NAME = "google-minesweeper-bot"  # also a command, because `uvx` runs the one that has the package's name


def program() -> str:
    """Such as `minesweeper-bot` or `.venv/bin/python -m bot`. Called from a user's own script, `python -m bot`."""
    script = Path(sys.argv[0] if sys.argv else "")
    if script.stem in (NAME, PACKAGE_NAME, "calibrate"):
        if _under_uvx():
            return f"uvx {_source()}"
        return _as_typed(script.with_stem(NAME) if script.stem == "calibrate" else script)
    if script.parts[-2:] == ("bot", "__main__.py"):
        python = Path(sys.orig_argv[0])  # a launcher, as on macOS, puts the path of another program here
        return f"{_as_typed(Path(sys.executable) if python.is_absolute() else python)} -m bot"
    return "python -m bot"


def command(words: str) -> str:
    """One of our commands, quoted for a message: `command("calibrate --reset")`."""
    return f"`{program()} {words}`"


def how_to_add(package: str) -> str:
    """A sentence that says how to add a library to the environment in which we run."""
    if _under_uvx():
        return f"To add it, start the command with `uvx --with {package} {_source()}`."
    if Path(sys.prefix, "uv-receipt.toml").exists():
        return f"To add it, run `uv tool install --with {package} {_source()}`."
    if _under_pipx():
        return f"To add it, run `pipx inject {PACKAGE_NAME} {package}`."
    return f"To add it, run `{_pip_install()} {package}`."


def how_to_repair(package: str) -> str:
    """A sentence that says how to write a library's files afresh, and leave the other libraries alone."""
    return f"To repair it, run `{_pip_install()} --force-reinstall --no-deps {_as_installed(package)}`."


def _under_uvx() -> bool:
    """`uvx` keeps its environments in uv's cache, and puts none of their commands on the user's path."""
    return Path(sys.prefix).parent.name.startswith("archive-v")


def _under_pipx() -> bool:
    return Path(sys.prefix, "pipx_metadata.json").exists()


def _pip_install() -> str:
    """A bare `pip` may belong to another Python, and uv's environments have no pip at all."""
    if _under_pipx():
        return f"pipx runpip {PACKAGE_NAME} install"
    if (_our_record("INSTALLER") or "").strip() == "uv":
        return f"uv pip install --python {_quoted(sys.executable)}"
    return f"{_quoted(sys.executable)} -m pip install"


def _source() -> str:
    """What the user gave to the installer: a git address, a wheel or a folder."""
    origin = json.loads(_our_record("direct_url.json") or "{}")
    if "vcs_info" not in origin:
        return _quoted(origin.get("url", PACKAGE_NAME))
    revision = origin["vcs_info"].get("requested_revision")
    return _quoted(f"git+{origin['url']}@{revision}" if revision else f"git+{origin['url']}")


def _our_record(name: str) -> str | None:
    """One of the files in which the installer describes what it did."""
    from importlib.metadata import distributions  # too slow to import at every launch

    return next((ours.read_text(name) for ours in distributions(name=PACKAGE_NAME)), None)


def _as_installed(package: str) -> str:
    """With its version, since the newest may be one that we do not allow."""
    from importlib.metadata import distributions

    return next((f"{package}=={found.version}" for found in distributions(name=package)), package)


def _as_typed(path: Path) -> str:
    """The shortest way to run this program from the user's shell."""
    if path.parent in map(Path, os.get_exec_path()):
        return path.name.removesuffix(".exe")
    with suppress(ValueError, OSError):  # it lies elsewhere, or the working folder has been deleted
        path = path.relative_to(Path.cwd())
    return _quoted(str(path).removesuffix(".exe"))


def _quoted(word: str) -> str:
    if os.name == "nt":
        return f'"{word}"' if " " in word else word
    return shlex.quote(word)
