"""Checking what a reply says about a chart against what was computed."""
