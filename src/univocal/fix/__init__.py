"""Applying recorded decisions, and removing safe vocabulary duplicates."""
