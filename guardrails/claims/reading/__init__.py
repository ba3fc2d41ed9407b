"""From clauses to claims."""
