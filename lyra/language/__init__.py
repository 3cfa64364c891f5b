"""Table talk to facts. Pure: no database, no network."""
