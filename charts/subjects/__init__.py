"""Each folder here is one subject: its values, and its words in every language."""
