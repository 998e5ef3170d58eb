"""One module for each command, or for a few that do the same work."""
