"""The anchors that GitHub gives a page.

They are taken from the rendered HTML, as GitHub takes them. Blocks will not do: their spaces and
punctuation are normalised, and a dialect's markup is gone from them.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from univocal.core.patterns import lazy
from univocal.markdown.syntax import attributes, unescape

_COMMENT = lazy(r"<!-(?=-).*?(?:-->|\Z)", re.S)
_REST_OF_TAG = r"""(?=[\s/>])(?:[^<>"']++|"[^"<]*+"|'[^'<]*+'|["'])*+>"""
_HEADING = lazy(rf"<h[1-6]{_REST_OF_TAG}((?:[^<]++|<(?!/?h[1-6][\s>]))*+)", re.I)
# GitHub shows these few tags as text.
_SHOWN = "title|textarea|style|xmp|iframe|noembed|noframes|script|plaintext"
_TAG = lazy(rf"</?(?!(?:{_SHOWN})[\s/>])[a-z][\w-]*+{_REST_OF_TAG}", re.I)
_NAMED_TAG = lazy(
    rf'<(?!div class="footnote-)[a-z][\w-]*+(?=[^<]*?\s(?:id|name)\s*+=){_REST_OF_TAG}', re.I
)
_KEPT = frozenset(("Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Me", "Nd", "Nl", "Pc"))


def github_anchors(markdown: str) -> list[str]:
    """The headings' slugs in order, then the ids and names of HTML elements."""
    from pyromark import Options, html  # A warm run may need no parser.

    options = Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES | Options.ENABLE_STRIKETHROUGH
    page = _COMMENT.sub("", html(markdown, options=options))
    headings = (unescape(_TAG.sub("", heading)) for heading in _HEADING.findall(page))
    named = map(attributes, _NAMED_TAG.findall(page))
    ids = [tag[key] for tag in named for key in ("id", "name") if key in tag]
    return [*numbered(map(slug, headings)), *ids]


def slug(heading: str) -> str:
    # Letters in circles and squares are symbols, but they have case, and stay.
    kept = (
        c
        for c in heading.lower()
        if c in "- " or unicodedata.category(c) in _KEPT or c.islower() or c.isupper()
    )
    return "".join(kept).replace(" ", "-")


def numbered(slugs: Iterable[str]) -> Iterator[str]:
    """A slug that is taken gets the next number that is free."""
    repeats: dict[str, int] = {}
    for name in slugs:
        unique = name
        while unique in repeats:
            repeats[name] += 1
            unique = f"{name}-{repeats[name]}"
        repeats[unique] = 0
        yield unique
