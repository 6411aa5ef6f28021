"""The calibration file, which keeps the user's settings as TOML that they may edit."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from bot.errors import BotError
from bot.formats.files import Kind, saving
from bot.formats.settings import MAX_DELAY, MAX_PIXEL_FIX, MAX_TOLERANCE, Settings, default_path, is_present
from bot.invocation import command

VERSION = 1
_LONGEST = 100_000  # characters
_HEADING = "# Calibration for the Google Minesweeper bot."

_Offset = Annotated[float, Meta(ge=-MAX_PIXEL_FIX, le=MAX_PIXEL_FIX, multiple_of=1)]  # so that 3.0 will do for 3


class _Keys(msgspec.Struct, rename="camel"):
    """A key's title says what its value must be, and its description is the comment above it in a new file."""

    pixel_fix: Annotated[
        tuple[_Offset, _Offset],
        Meta(
            title=f"two whole numbers from -{MAX_PIXEL_FIX} to {MAX_PIXEL_FIX}, such as [3, -2]",
            description="Added to every click, as [x, y] in pixels: +x is right, +y is down.",
        ),
    ]
    tolerance: Annotated[
        float,
        Meta(
            ge=0,
            le=MAX_TOLERANCE,
            multiple_of=1,
            title=f"a whole number from 0 to {MAX_TOLERANCE}",
            description="How far red, green and blue may each be from the game's colours, as this screen shows them.",
        ),
    ]
    delay: Annotated[
        float,
        Meta(
            ge=0,
            le=MAX_DELAY,
            title=f"a number of seconds from 0 to {MAX_DELAY}",
            description="Seconds to wait for the animation after each round of clicks. With 0, the bot does not wait.",
        ),
    ]
    swap_buttons: Annotated[
        bool,
        Meta(
            title="true or false",
            description="true if the bot's left click arrives as a right click. Most left-handed mice need no change.",
        ),
    ]


_KEYS = {key.encode_name: key for key in msgspec.structs.fields(_Keys)}


class _BrokenError(Exception):
    """What is wrong with the file's text, and how to mend it."""


def read_calibration(path: Path) -> Settings:
    try:
        return _parse(_read_text(path))
    except _BrokenError as trouble:
        reset = command("calibrate --reset" if path == default_path() else "calibrate --reset --calibration FILE")
        otherwise = f"start afresh with {reset}" if _is_calibration(path) else "name another file"
        raise BotError(f"cannot use the calibration file {path}: {trouble}, or {otherwise}.") from None


def save_calibration(path: Path, settings: Settings, replace: bool = False) -> Path:
    """Write the values into the file, keeping its comments. A broken file is refused unless `replace` is set."""
    import tomlkit  # a launch only reads the file, and does not wait for this

    if is_present(path) and not replace:
        saved, text = by_key(read_calibration(path)), _read_text(path)
    else:
        saved, text = {}, ""
    document = tomlkit.parse(
        text.removesuffix("\n") + "\n" if text else f"{_HEADING} Command-line flags override it.\n"
    )
    document.setdefault("version", VERSION)
    for name, value in by_key(settings).items():
        if name not in document:
            document.add(tomlkit.nl())
            document.add(tomlkit.comment(_meta(name).description or ""))
        elif value == saved[name]:
            continue  # as the person wrote it
        document[name] = list(value) if isinstance(value, tuple) else value
    with saving(path, CALIBRATION) as draft:
        draft.path.write_text(tomlkit.dumps(document), encoding="utf-8")
    return draft.saved_as


def by_key(settings: Settings) -> dict[str, Any]:
    """The values under the names that the file gives them."""
    return {name: getattr(settings, key.name) for name, key in _KEYS.items()}


def _is_calibration(path: Path) -> bool:
    """Whether the file is in our own place, begins with our heading, or is a `.toml` file that sets only our keys.

    People edit and break this file, so it need not be valid. Nor is it enough to be valid, as a script may be.
    """
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(_LONGEST)
    keys = {key.strip() for key in re.findall(r"^([^#=\n]*)=", text, re.MULTILINE)} - {"version"}
    typed_by_hand = path.suffix.lower() == ".toml" and bool(keys) and keys <= _KEYS.keys()
    return path.resolve() == default_path().resolve() or text.startswith(_HEADING) or typed_by_hand


CALIBRATION = Kind("calibration", _is_calibration)


def _read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(_LONGEST + 1)
    except FileNotFoundError:
        cure = f"Check the name, or create it with {command('calibrate --calibration FILE')}."
        raise BotError(f"there is no calibration file {path}. {cure}") from None
    except OSError as error:
        raise BotError(
            f"cannot read the calibration file {path}: {error.strerror}. Name another file with --calibration."
        ) from error
    except UnicodeDecodeError:
        raise _BrokenError("it is not UTF-8 text. Save it as UTF-8") from None
    if len(text) > _LONGEST:
        raise _BrokenError("it is over 100 kB, which is far too large. Check the name")
    return text


def _parse(text: str) -> Settings:
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise _BrokenError(_syntax_trouble(str(error), text)) from None
    version = table.pop("version", VERSION)
    if type(version) is not int or version < 1:
        raise _BrokenError(f"version must be a whole number from 1, not {_show(version)}. Set it to {VERSION}")
    if version > VERSION:
        raise _BrokenError(
            f"it is version {_show(version)}, and this bot reads up to version {VERSION}. Upgrade the bot"
        )
    values = {}
    for name, value in table.items():
        if name not in _KEYS:
            raise _BrokenError(f"the key {name!r} is unknown. Choose from version, {', '.join(_KEYS)}")
        try:
            values[_KEYS[name].name] = msgspec.convert(value, _KEYS[name].type)
        except msgspec.ValidationError:
            raise _BrokenError(f"{name} must be {_meta(name).title}, not {_show(value)}. Correct it") from None
    return msgspec.convert(values, Settings, strict=False)


def _meta(name: str) -> Meta:
    meta: Meta = _KEYS[name].type.__metadata__[0]
    return meta


def _syntax_trouble(complaint: str, text: str) -> str:
    """Quote the line with escapes, since a no-break space or a curly quote looks right in an editor."""
    lines = text.rstrip("\n").split("\n")
    cause, _, place = complaint.partition(" (at ")
    number = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(lines)
    line = "".join(lines[number - 1 : number])
    return f"line {number}, {line!a:.60}, is not valid TOML ({cause:.80}). Correct it"


def _show(value: Any) -> str:
    try:
        return str(value).lower() if isinstance(value, bool) else f"{value!r:.60}"
    except ValueError:  # Python prints no number of thousands of digits
        return "a huge number"
