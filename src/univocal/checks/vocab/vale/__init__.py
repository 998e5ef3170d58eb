"""The project's Vale config, and the release that it pins."""
