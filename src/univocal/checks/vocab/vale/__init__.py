"""The project's own Vale config and vocabularies."""
