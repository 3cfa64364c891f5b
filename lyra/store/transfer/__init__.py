"""Data in and out: the JSON archive, and adding imported rows without adding them twice."""
