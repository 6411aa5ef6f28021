"""The `calibrate` wizard."""
