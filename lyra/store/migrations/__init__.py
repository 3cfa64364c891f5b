"""Schema changes: numbered, named and append-only."""
