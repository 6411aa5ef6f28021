"""Minesweeper for a person at a terminal: a question, an answer, the field."""
