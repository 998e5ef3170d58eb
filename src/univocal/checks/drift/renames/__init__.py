"""Unfinished renames: terms that git history shows being replaced, and the uses left behind."""
