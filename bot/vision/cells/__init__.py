"""What is in each cell? There is a fast way to tell and a patient one, and `vision.reader` chooses between them.

Start with `scan.py`, the fast way: it looks up each pixel in `colour_table.py`, and rules numbers out. It needs the
pixels that the game drew, and `compression.py` tells whether a picture still has them. If not, `surface.py` tells
grass, flags and dirt apart, and `matcher.py` names the digit by its ink and its `shape.py`.
"""
