"""What is in each cell? Start with `reader.py`."""
