"""The record, in SQLite."""
