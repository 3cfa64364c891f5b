"""A message at the table, read as facts: tokens, then terms, then clauses, then a reader for each topic."""
