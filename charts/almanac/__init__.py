"""The almanac as the pages and commands show it: a day, a month, an export, a muhurta."""
