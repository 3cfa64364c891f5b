"""Models play each other, with table talk, on an event log."""
