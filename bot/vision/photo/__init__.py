"""How would a photo of the screen look as a screenshot? Start with `straighten.py`. Live play never comes here.

A pose says where each cell of an endless board would lie in the picture. `pose.py` finds one by following the
`checkers.py` outward. `views.py` draws the picture upright through it, `extent.py` tells which of its cells are the
board, and `light.py` takes out the colour cast, uneven light and glare. Before all that, `moire.py` takes out stripes.
"""
