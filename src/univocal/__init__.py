"""Keeps Markdown unambiguous. The commands are the public interface; these modules are private."""

__version__ = "0.2.0"
