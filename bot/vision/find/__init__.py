"""Where is the board? Start with `scene.py`."""
