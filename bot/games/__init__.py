"""The rules of Minesweeper, and the games built on them."""
