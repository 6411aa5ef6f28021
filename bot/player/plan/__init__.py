"""Which clicks to send, so that none digs a mine even if another is lost or flags. Start with `planner.py`."""
