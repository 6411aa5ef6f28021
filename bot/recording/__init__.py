"""What listens to a game, to keep it or check it. Play never reads from a listener. Start with `recorder.py`."""
