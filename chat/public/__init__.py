"""The pages that give a reading to someone with no account."""
