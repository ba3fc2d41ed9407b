"""The voice that needs no model: it computes the facts and reads them with lore."""
