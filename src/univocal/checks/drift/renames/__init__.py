"""The terms that git history shows being replaced."""
