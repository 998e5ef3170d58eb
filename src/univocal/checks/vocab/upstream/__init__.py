"""The pinned release, from GitHub or from a local copy."""
