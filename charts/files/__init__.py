"""Profiles in and out of files: CSV, Jagannatha Hora's .jhd, and our own JSON."""
