"""Stance backends: whether some sentences support a claim, refute it, or do neither."""
