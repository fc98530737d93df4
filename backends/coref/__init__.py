"""Rankers of event mentions."""
