"""What the Today page shows: the almanac where she lives, and the sky over one chart."""
