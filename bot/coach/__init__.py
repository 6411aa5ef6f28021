"""Follows a game that a person plays, teaches on and beside its board, and reviews it. It never clicks.

Start with `loop`. The `adviser` turns what is seen into a `lesson`, the `presenter` gets a diagram of that from the
`script`, and the `display` draws it. The `eraser` takes those marks out of the coach's own captures again. Each game is
`followed` to its end, when its `recap` gives the `course` that the history keeps.
"""
