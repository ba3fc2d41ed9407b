"""The household almanac: the hours of a day, festivals and fasts, eclipses and muhurtas."""
