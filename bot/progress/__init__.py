"""The games that the coach has kept, and the page that shows them.

Start with `history`, which is the stored format. The `keeper` adds each game to it, `puzzles` works out the answers to
the positions that were missed, and `page` puts those, the `charts` and the scripts into one file.
"""
