"""Backends and pair scorers, found through the `framekit.backends` entry points."""
