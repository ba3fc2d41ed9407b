"""Each suite reads its cases, and plays one of them to an Outcome."""
