"""Whether a text is English."""

from univocal.language.words import WORD, is_word

_COMMONEST = frozenset(("the", "of", "and", "must", "is", "with"))


def is_english(prose: str) -> bool:
    """Whether a text reads as English. A short one passes."""
    words = [word for word in WORD.findall(prose[:4000].lower()) if word.isalpha()][:200]
    if len(words) < 6 or sum(word in _COMMONEST for word in words) >= 0.08 * len(words):
        return True
    return sum(map(is_word, words)) >= 0.7 * len(words)
