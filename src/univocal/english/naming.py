"""The phrases with which a text gives a thing another name: "also called", "formerly"."""

import re

from univocal.english.lists import lines


def cues(*kinds: str) -> str:
    """A pattern for the longest phrase of these sections of `data/naming.txt`, or of all."""
    phrases = sorted(lines("naming", *kinds), key=len, reverse=True)
    return rf"\b(?:{'|'.join(map(re.escape, phrases))})(?!\w)"
