"""Scoring what reached the user. Nothing here imports the rails, or our own astrology."""
