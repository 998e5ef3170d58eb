"""Compares local Vale vocabularies with the upstream release that the Vale config pins."""
