"""Markdown, parsed once a run into prose that knows where it stands."""
