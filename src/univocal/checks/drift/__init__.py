"""Vocabulary drift: one concept under several names."""
