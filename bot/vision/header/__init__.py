"""What does the header say? Start with `total.py`."""
