"""Births as people give them: text, places and clocks, ending in one `Birth`."""
