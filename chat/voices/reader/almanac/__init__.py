"""Answers from the almanac: a day and its hours, festivals and fasts, and muhurtas."""
