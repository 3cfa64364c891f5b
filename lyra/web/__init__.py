"""The phone page and its API."""
