"""Plays Google Minesweeper from the screen."""
