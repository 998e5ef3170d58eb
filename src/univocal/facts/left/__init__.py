"""The references that a change left behind."""
