"""Equity: exact wherever that is quick, and sampled elsewhere."""
