"""Whether a sentence of a reply is safe to show."""
