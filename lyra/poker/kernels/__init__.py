"""Compiled loops. Importing any module here but `tables` imports numba."""
