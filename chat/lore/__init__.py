"""Passages of lore, and ways to find them."""
