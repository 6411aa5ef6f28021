"""Showing a position: terminal text, annotated pictures and GIFs."""
