"""One turn: from her message to the events of a reply."""
