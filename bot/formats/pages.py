"""Web pages that are one file each, since a sandboxed browser may be given only the file that it opens."""

import re
from pathlib import Path

from bot.formats.files import Kind, stamp, stamped

_DOCTYPE = "<!DOCTYPE html>"
_LINKED = re.compile(r'<link rel="stylesheet" href="(?P<style>[^"]+)">|<script src="(?P<script>[^"]+)"></script>')


def page_kind(name: str) -> Kind:
    return stamped(name, _DOCTYPE.encode())


def self_contained(html: str, folder: Path, kind: Kind) -> str:
    """One of our own pages, stamped, with the styles and scripts that it links to in `folder` written into it."""

    def inlined(link: re.Match[str]) -> str:
        tag = "style" if link["style"] else "script"
        return f"<{tag}>\n{(folder / link[tag]).read_text(encoding='utf-8')}</{tag}>"

    return _LINKED.sub(inlined, html).replace(_DOCTYPE, f"{_DOCTYPE}\n<!-- {stamp(kind.name)} -->", 1)
