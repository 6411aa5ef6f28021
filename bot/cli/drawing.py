"""Saves the picture that `--annotate` asks of `hint`, `solve` and `review`."""

from pathlib import Path

from bot.board import Position
from bot.snapshot import Snapshot
from bot.views.diagrams import Diagram


def save_diagram(path: Path, position: Position, diagram: Diagram, background: Snapshot | None = None) -> None:
    """Draw on the background's screenshot, or on a sketch of the position if there is none."""
    # OpenCV and Pillow take longer to import than a typed grid takes to solve.
    from bot.views.lesson_picture import lesson_picture
    from bot.views.picture import save_picture

    frame, box = (background.frame, background.box) if background else (None, None)
    save_picture(path, lesson_picture(position, diagram, frame, box))
