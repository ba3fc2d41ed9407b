"""Everything that differs between languages, each of which is one folder here. No Django."""
