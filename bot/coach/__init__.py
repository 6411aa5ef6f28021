"""Follows a game that a person plays, teaches on and beside its board, and reviews it. It never clicks.

Start with `loop`. The `adviser` turns what is seen into a `lesson`, the `script` turns that into a diagram, and the
`display` draws it. The `eraser` takes those marks out of the coach's own captures again.
"""
