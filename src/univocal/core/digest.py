"""A short name for some content: for cache keys, fingerprints and baselines."""

import hashlib


def digest(content: bytes) -> bytes:
    return hashlib.sha1(content, usedforsecurity=False).digest()
