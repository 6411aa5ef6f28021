"""A practice game with the sizes, colours and animation of Google's, in memory (`desk`) or in a window (`window`).

canvas    the grid of cells; its pixels are CSS pixels, counted from its top left corner
page      the header with the canvas below it
piece     something that flies over the canvas: a cell's turf, a removed flag or confetti
"""
