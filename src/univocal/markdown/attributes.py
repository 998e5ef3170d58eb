"""What a tag's attributes say."""

import unicodedata

from univocal.core.patterns import lazy

_ATTRIBUTE = lazy(r"""([^\s=/<>"']++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++)))?""")
_CANDIDATE = lazy(r"[\s,]*+(\S*[^\s,])(?:,|[^,]*+)")


def unescape(text: str) -> str:
    if "&" not in text:
        return text
    import html  # Its table of entities is slow to load.

    return html.unescape(text)


def attributes(tag: str) -> dict[str, str]:
    """By lower-case name. Of two with one name the first counts, as in a browser."""
    return {
        name.lower(): unicodedata.normalize("NFC", unescape("".join(value)).strip())
        for name, *value in reversed(_ATTRIBUTE.findall(tag)[1:])
    }


def media_addresses(tag: str) -> list[str]:
    """The files that an image, a video or one of their sources shows."""
    found = attributes(tag)
    candidates = found.get("srcset", "").rstrip(", \t\n")
    # A template tag may hold spaces and commas, so such a list cannot be split.
    listed = [] if "{" in candidates else _CANDIDATE.findall(candidates)
    return list(filter(None, dict.fromkeys((found.get("src"), found.get("poster"), *listed))))
