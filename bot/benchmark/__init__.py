"""Measures how fast a player is: races, the saved page, the floor and the time line."""
