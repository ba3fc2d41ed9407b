"""Read-only links, for someone with no account."""
