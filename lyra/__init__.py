"""Lyra: a companion for live cash poker players."""

__version__ = "0.1.0"
