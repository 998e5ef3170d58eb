"""The phrases that a page presents as terms, and those that it explains as it goes."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Literal, NamedTuple

from univocal.checks.audit.kb.definitions import block_entry
from univocal.checks.audit.kb.page import Page, Statement
from univocal.core.findings import Location
from univocal.core.patterns import lazy
from univocal.english.dictionaries import rank
from univocal.english.lists import word_set
from univocal.english.tagging import FINITE, Token
from univocal.english.terms import TermFinder, term_key
from univocal.english.words import FUNCTION_WORDS, readings, singular
from univocal.markdown.model import Mark

_FAMILIAR = 10_000
"""With a `rank` below this, any reader knows a word."""
_CAPITALISED = lazy(r"(?<![\w-])[A-Z][a-z-]+(?: [A-Z][a-z-]+)+(?![\w-])")
_CODE_NAME = lazy(r"\b(?:[A-Z]{2,6}(?=s?\b)|[A-Z][a-z]+(?:_[A-Z][a-z]+)+)")
_CONTRAST = lazy(r"\b(?:not|vs|versus|rather than|instead|unlike|but)\b", re.I)
_NEGATED_VERB = lazy(r"\b(?:must|shall|should|may|does|do|is|are) not\b", re.I)
_INTRODUCES = ("is", "are", "as", "(", ",", "that", "which", "such")
_NAMED = lazy(
    r"(?:\b(?:call(?:ed)?|known as|term(?:ed)?|refer(?:red)? to|named?|define[sd]?|hereafter"
    r"|forms?|makes? up)\b[^,;:.]*|\((?:an? |the )?\"?)$",
    re.I,
)
_EXPLAINED = lazy(
    r"\"?(?: \((?!e\.g|see)| ?:| [—–] |, (?:an?|the|i\.e|which is|that is|also)\b"
    r"| (?:is|are) (?:an?|the|one|any|defined)\b| (?:means?|refers? to|denotes?|stands for) )"
)


class Use(NamedTuple):
    statement: Statement
    start: int
    end: int
    form: Literal["linked", "removed", "emphasised", "capitalised", "plain"]
    is_clear: bool = True
    """False when the form may mean something else: stress, a name, a button's label."""

    @property
    def text(self) -> str:
        return self.statement.block.text[self.start : self.end].removesuffix("'s")

    @property
    def key(self) -> str:
        return term_key(self.text)

    @property
    def is_subject(self) -> bool:
        tokens = self.statement.tokens
        verb = next((at for at, token in enumerate(tokens) if token.tag in FINITE), 0)
        return verb > 0 and tokens[verb - 1].end == self.end

    def locate(self) -> Location:
        return self.statement.locate(self.start, self.end)


def marked_terms(page: Page) -> Iterator[Use]:
    """Phrases in bold, in italics or with capitals. Only their sentences need to be tagged."""
    for own in page.english_statements:
        marks = own.marked("strong", "emphasis") if own.is_binding else ()
        uses = [_emphasised(own, mark) for mark in marks if mark.start > own.start]
        capitals = _CAPITALISED.finditer(own.block.prose, own.start, own.end)
        uses += (_capitalised(own, *found.span()) for found in capitals)
        yield from filter(_is_used, filter(None, uses))


def nouns(page: Page) -> Iterator[Use]:
    """For `--pedantic`: the acronyms and compound nouns of requirements."""
    known = word_set("terms", "acronyms").union(word.upper() for word in FUNCTION_WORDS)
    for own in (own for own in page.english_statements if own.is_binding):
        names = _CODE_NAME.finditer(own.block.prose, own.start, own.end)
        spans = [m.span() for m in names if m[0] not in known and not readings(m[0].lower())]
        phrases = (p for p in _noun_phrases(own.tokens) if len(p) > 1 and p[0].tag == "noun")
        spans += ((p[0].start, p[-1].end) for p in phrases if p[-1].text.islower())
        yield from filter(_is_used, (Use(own, *span, "plain", False) for span in spans))


def explained(pages: list[Page], wanted: set[str]) -> set[str]:
    """The keys of what heads a section, a bullet or a row, and of wanted terms with a gloss."""
    names, finder = [name for page in pages for name in page.document.html_ids], TermFinder(wanted)
    keys = set()
    for page, block in ((own, block) for own in pages for block in own.document.blocks):
        text = block.text
        if block.kind == "heading":
            title = re.sub(r"^[A-Z-]*[\d.]+\W*", "", text)
            names += (title, *re.split(r"[:—–(),]| and ", title))
        elif entry := block_entry(page, block):
            names += entry.names
        for key, start, end in finder.find(text, 0, len(text)):
            is_named = _NAMED.search(text, max(start - 60, 0), start)
            if is_named or _EXPLAINED.match(text, end) or block.kind == "heading":
                keys.add(key)
    # A long term is often cut to its last two words.
    names += [" ".join(name.split()[-2:]) for name in names if name.count(" ") == 2]
    return keys.union(map(term_key, names))


def _is_used(use: Use) -> bool:
    """A link explains its label, and a quotation only mentions its words."""
    links = use.statement.marked("link", "wikilink")
    is_linked = any(link.start <= use.start < link.end for link in links)
    return not is_linked and not use.statement.is_quoted(use.start)


def _emphasised(own: Statement, mark: Mark) -> Use | None:
    before = [token for token in own.tokens if token.start < mark.start]
    words = [token for token in own.tokens if mark.start <= token.start < mark.end]
    after = own.tokens[len(before) + len(words) :][:1]
    if not before or len(words) > 4 or list(_noun_phrases(words)) != [words]:
        return None
    first, has_article = words[0], before[-1].tag == "det"
    is_everyday = rank(singular(first.word)) < _FAMILIAR or "adj" in readings(first.word)
    if (
        (len(words) == 1 and is_everyday and first.text.islower())
        or any(w.text.isupper() or (w.text != w.word and not _is_ordinary(w.word)) for w in words)
        or singular(words[-1].word) in word_set("terms", "plain-nouns", "controls")
    ):
        return None
    if own.has_modal:
        # With no article, a capital marks a button: "tap **Save changes**".
        is_bare = len(words) > 1 and before[-1].tag in ("prep", "verb") and first.text.islower()
        is_term = has_article or is_bare
    else:
        is_noun = (len(words) > 1 and "noun" in readings(first.word)) or first.text.istitle()
        is_new = before[0].tag == "verb" or any(t.word in _INTRODUCES for t in before[-2:] + after)
        is_term = mark.kind == "strong" and has_article and is_noun and not is_new
    is_part = any(token.tag in ("noun", "code", "adj") for token in after)
    is_stress = _CONTRAST.search(_NEGATED_VERB.sub("", own.prose))
    is_clear = is_term and not is_part and not is_stress
    return Use(own, first.start, words[-1].end, "emphasised", is_clear)


def _capitalised(own: Statement, start: int, end: int) -> Use | None:
    """It is clear when it behaves as a common noun: `a Berth Slot`, not `in Harbour Studio`."""
    words = own.block.prose[start:end].lower().split()
    if words[0] in FUNCTION_WORDS:
        start += len(words.pop(0)) + 1
    if not 2 <= len(words) <= 5 or not all(map(_is_ordinary, words)):
        return None
    before = [t for t in own.tokens if t.start < start and t.tag not in ("adj", "participle")]
    after = [token for token in own.tokens if token.start >= end][:1]
    is_counted = any(t.tag in ("det", "num") or t.word == "one" for t in before[-1:])
    is_part = any(t.tag in ("noun", "code", "num") or t.text[0].isupper() for t in after)
    is_noun = "noun" in readings(singular(words[-1]))
    is_clear = is_counted and is_noun and not is_part and not own.claims_nothing
    return Use(own, start, end, "capitalised", is_clear)


def _is_ordinary(word: str) -> bool:
    """Whether it is a common word, and not part of a name."""
    parts = singular(word).split("-")
    return word_set("terms", "name-words").isdisjoint(parts) and all(map(readings, parts))


def _noun_phrases(tokens: list[Token]) -> Iterator[list[Token]]:
    """Each run of modifiers and nouns, less leading words such as `new` that name nothing."""
    run: list[Token] = []
    for token, following in zip_longest(tokens, tokens[1:]):
        is_plain = token.word in word_set("terms", "plain-modifiers") or token.word.endswith("'s")
        run += [token] if token.tag in ("noun", "adj") and (run or not is_plain) else []
        goes_on = following and following.tag in ("noun", "adj")
        if not goes_on or singular(token.word) != token.word:  # A plural closes a phrase.
            yield from [run] if run and run[-1].tag == "noun" else []
            run = []
