"""Which safe clicks to send, which decides only the speed and never the result. Start with `planner.py`."""
