"""Frames and times in; what is known of one game, whoever plays it. It touches no device."""
