"""What is on the clipboard: a picture, a copied file or text."""

import importlib
from pathlib import Path

from PIL import Image, ImageGrab, UnidentifiedImageError

from bot.desktop.system import this_platform
from bot.errors import BotError
from bot.formats.pictures import TOO_LARGE

_TOOLS = "Install xclip, or wl-clipboard on Wayland; or save it as a file."


def read_clipboard() -> Image.Image | Path | bytes:
    """Text comes as UTF-8."""
    content = _picture() or _text()
    if not content:
        raise BotError("it holds no picture and no text. Copy a screenshot or a grid first.")
    return content


def _picture() -> Image.Image | Path | None:
    try:
        content = this_platform().copied_files() or ImageGrab.grabclipboard()
    except UnidentifiedImageError:  # some programs hand over their text whatever is asked for
        return None
    except Image.DecompressionBombError:
        raise BotError(TOO_LARGE) from None
    except NotImplementedError:
        raise BotError(f"there is no program here to read it with. {_TOOLS}") from None
    except OSError as error:
        raise BotError(f"cannot read it ({error}). Copy it again, or save it as a file.") from error
    if not isinstance(content, list):
        return content
    if len(content) != 1:
        raise BotError(f"it holds {len(content)} files. Copy one, or name them in the command.")
    return Path(content[0])


def _text() -> bytes:
    pyperclip = importlib.import_module("pyperclip")
    try:
        return str(pyperclip.paste()).encode(errors="replace")
    except (pyperclip.PyperclipException, UnicodeDecodeError):
        raise BotError(
            "it holds no picture, and no text that can be read. Copy it again, or save it as a file."
        ) from None
