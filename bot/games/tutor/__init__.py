"""The browser tutor: a static page that runs straight from disk."""

from pathlib import Path

PAGE = Path(__file__).resolve().with_name("index.html")
