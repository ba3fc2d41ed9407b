"""What a model is told of the charts and the sky: our clauses, chosen for the question."""
