"""Follows a game that a person plays, draws hints over it and reviews it. It never clicks."""
