"""The `html` format: one page that loads nothing, for a reader who never runs the command."""
