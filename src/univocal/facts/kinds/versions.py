"""Versions that a page gives a product, against the repository's and those of other pages."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.facts.files import is_aside
from univocal.facts.kinds import versions_declared
from univocal.facts.kinds.versions_declared import IMAGE, NUMBER, product
from univocal.facts.mentions import Mentions, outside_fences
from univocal.facts.model import Fact, Mismatch, by_key
from univocal.facts.pages import Pages
from univocal.project import today
from univocal.repo.encoding import decode

_VERSION = lazy(
    r"(\d(?<=[ (`*v^~=≥]\d)\d{0,3}(?:\.\d{1,4}){0,2})"
    r"(?:\.[x*])*(\+?)(?![\w%/-]|\.\w)",
    re.ASCII,
)
_NAMED = lazy(
    r"(?:^|[|:,;(+\[/&>-]|[^\0-\x7f]|\b(?:and|with|[Uu]ses|using|[Rr]equires|[Nn]eeds))[ *`\[]*"
    r"(@?[A-Za-z][\w./@-]*(?: [A-Z][\w.]*){0,2}?)(?:\]\([^()]*\))?[*`]*(?: *[:|])?"
    r"(?: [Vv]ersion:?)?[ (*`]+(>=|≥|\^|~|==?)? ?v?$",
    re.ASCII,
)
_RUNTIME = lazy(r"([A-Z][\w.]*)[*`]* \(?(>=|≥)? ?v?$")
_REQUIRED = lazy(r"(?i)\b(?:requir|prerequisite|need|minimum|must have|installed)")
_OR_LATER = lazy(
    r"[*`]* \(?(?:or|and) (?:later|newer|higher|above|greater|up)|\s*[或及]?(?:以上|更高)"
)
_ENDS = lazy(r"[*`]*(?: LTS)?(?: *(?:$|[|,;()+&<]|[^\0-\x7f])|\.(?: |$)| (?:-|/|with|and|for) )")
_SEVERAL = lazy(r"[*`]*(?: LTS)? ?(?:[,/–→<-]|->|or|and|to|through) ?<?=? ?v?\d")
_CONDITIONAL = lazy(
    r"(?i)\b(?:if|when|since|before|after|until|only|older|prior|unless|not|no|e\.g|example|support"
    r"\w*|compatib\w+|recommended|tested|upgrad\w+|bump\w*|migrat\w+|optional\w*|latest)\b|→|->"
)
_BADGE = lazy(rf"/badge/([\w.]+)-(%3E%3D|%E2%89%A5|>=)?v?({NUMBER})(?:\.x)?(\+|%2[Bb])?-")
_QUOTED = lazy(
    rf"""(?m)\n[ \t]*+(?:(?:FROM|image:) +{IMAGE}"""
    rf"""|"?([@\w/.-]++)"?(?:: "| = "|(?=[=>]=))([\^~]|[=>]=)?({NUMBER})(?:"|$))"""
)
_PLATFORMS = word_set("stack", "runtimes", "servers")
_MOST_VERSIONS = 2
"""A page that gives one product more is comparing them."""


def mismatches(pages: Pages) -> Iterator[Mismatch]:
    if not (stated := pages.stated(read, [p for p in pages.built if not today.is_prompt(p)])):
        return
    manifests = list(filter(versions_declared.is_manifest, pages.project.tree.paths))
    declared = by_key(pages.code.declared(manifests, versions_declared.read))
    unparsed = [path for path in manifests if path in pages.code.unparsed]
    elsewhere = cache(lambda: by_key(pages.stated_anywhere(read)))
    for key, facts in by_key(stated).items():
        for fact in facts:
            if key in declared:
                truth = _contradicting(pages, fact, declared[key], unparsed)
            elif key in _PLATFORMS and not unparsed:
                truth = _other_page(pages, fact, elsewhere().get(key, []))
            else:
                break
            given = {own.value for own in facts if own.path == fact.path} if truth else ()
            if truth and len(given) <= _MOST_VERSIONS and not _is_excused(pages, fact):
                yield fact, truth


def read(mentions: Mentions) -> Iterator[Fact]:
    """A value that ends in `+` is a minimum."""
    document = mentions.document
    page, text = document.path, document.source
    for found in _BADGE.finditer(text) if "/badge/" in text else ():
        value = found[3] + "+" * bool(found[2] or found[4])
        yield Fact("version", product(found[1]), value, page, *found.span(3))
    for start, end in document.fences:
        for found in _QUOTED.finditer(text, start - 1, end):
            at = 2 if found[1] else 5
            key, value = product(found[1] or found[3]), found[at] + "+" * (found[4] == ">=")
            yield Fact("version", key, value, page, *found.span(at), f"{start} {end}")
    for start, end in outside_fences(document):
        for found in _VERSION.finditer(text, start, end):
            if fact := _in_prose(page, text, found):
                yield fact


def _in_prose(page: str, text: str, found: re.Match[str]) -> Fact | None:
    """A product and its version stand alone as in a list, or a runtime has a minimum."""
    start, end = found.start(1), found.end()
    after = text[end : end + 40].partition("\n")[0].rstrip()
    later = _OR_LATER.match(after)
    is_least, ends = bool(found[2] or later), _ENDS.match(after, later.end() if later else 0)
    if not (is_least or ends) or _SEVERAL.match(after):
        return None
    before = text[max(0, start - 120) : start].rpartition("\n")[2]
    if before.startswith("#"):  # What a heading requires is no remark on one feature.
        before = re.sub(r"\((?=[Rr]equires )", " ", before)
    named = _NAMED.search(before, 0 if "](" in before else max(0, len(before) - 60))
    is_required = _REQUIRED.search(before + after)
    if not named and is_required and (named := _RUNTIME.search(before)):
        named = named if product(named[1]) in _PLATFORMS else None
    if not named or (key := product(named[1])) in word_set("stack", "common words"):
        return None
    # In brackets or in a sentence, a minimum mostly tells when some feature came.
    is_item = before[:1] in " -*123456789"
    opens_item = is_item and not before[: named.start(1)].strip(" *`[-+.0123456789")
    is_remark = is_least and (named[0].startswith(("(", "with")) or not (ends or opens_item))
    is_labelled = named[1].islower() or before.rstrip(" *`").endswith((":", "|", "("))
    is_count = found[0].isdigit() and before[-1:] != "v" and is_labelled
    if (is_remark and not is_required) or (is_count and key not in _PLATFORMS):
        return None
    is_least = is_least or named[2] in (">=", "≥") or "at least" in before[-40:]
    return Fact("version", key, text[start : found.start(2)] + "+" * is_least, page, start, end)


def _contradicting(pages: Pages, fact: Fact, known: list[Fact], unparsed: list[str]) -> Fact | None:
    """Of the manifests that apply, one that agrees is enough."""
    applying = _applying(fact.path, [*(own.path for own in known), *unparsed])
    if not applying.isdisjoint(unparsed):
        return None
    near = [own for own in known if own.path in applying]
    if fact.context:
        near = [own for own in near if _is_quoted(pages, fact, own)]
    elif fact.value.endswith("+"):
        near = [own for own in near if own.context not in ("pin", "image")] or near
    elif fact.key in word_set("stack", "runtimes"):  # An image is only one way to run it.
        near = [own for own in near if own.context != "image"] and near
    if not near or any(_agrees(fact, own) for own in near):
        return None
    return min(near, key=lambda own: (own.context == "image", own.path.count("/"), own.path))


def _applying(page: str, manifests: list[str]) -> set[str]:
    """All for a page on the whole project. For another, those in and under its nearest package."""
    top, _, rest = page.partition("/")
    if not rest or top.startswith(".") or top in word_set("stack", "project folders"):
        recipes = tuple(f"{folder}/" for folder in word_set("stack", "project folders"))
        own = (path for path in manifests if not (path.startswith(recipes) and path.count("/") > 1))
        return {path for path in own if not is_aside(_folder(path))}
    above = [_folder(path) for path in manifests if page.startswith(_folder(path))]
    home = max(above, key=len, default=None)
    return {p for p in manifests if _folder(p) == home or p.startswith(_folder(page))}


def _folder(path: str) -> str:
    return path[: path.rfind("/") + 1]


def _is_quoted(pages: Pages, fact: Fact, manifest: Fact) -> bool:
    """Whether half of the block's lines are the manifest's. Else it is the reader's own file."""

    def lines(text: str) -> set[str]:
        return {re.sub(r"[\W\d]+", "", line.lower()) for line in text.splitlines()} - {""}

    start, end = map(int, fact.context.split())
    block = lines(pages.mention(fact).document.source[start:end])
    shared = block & lines(decode(pages.project.tree.read(manifest.path)).text)
    return len(shared) >= max(2, len(block) / 2)


def _agrees(fact: Fact, truth: Fact) -> bool:
    said, is_least = _numbers(fact.value), fact.value.endswith("+")
    if truth.context in ("pin", "image"):
        pinned = _numbers(truth.value)
        shared = min(len(said), len(pinned), 2)
        return said[:shared] <= pinned[:shared] if is_least else said[:shared] == pinned[:shared]
    is_runtime = fact.key in word_set("stack", "runtimes")
    # A library's minimum names a line of releases, from which the installer picks.
    if said[1:] in ((0,), (0, 0)) or (is_least and not is_runtime):
        said = said[:1]
    series = said[:2]
    # If a series meets a range, it does so at one of its own ends or at one of the range's.
    bounds = [(*_numbers(own), 0, 0)[:3] for own in re.findall(NUMBER, truth.value)]
    tried = [(*series, 0, 0)[:3], (*series, 9999, 9999)[:3]]
    tried += [bound for bound in bounds if bound[: len(series)] == series]
    try:
        allows = _range(truth.value, truth.context)
    except ValueError:  # A tag, an address or a workspace link.
        return True
    return any(allows(".".join(map(str, version))) for version in tried)


@cache
def _range(written: str, notation: str) -> Callable[[str], bool]:
    if notation == "python":
        from packaging.specifiers import SpecifierSet

        return SpecifierSet(written).contains
    from semantic_version import NpmSpec, Version

    written = re.sub(r"(?<=[<>=^~]) +|(?<=\d)-[a-z][\w.]*", "", written)
    if notation == "cargo":  # As npm, but with commas, and a bare version means a caret.
        parts = map(str.strip, written.split(","))
        written = " ".join(f"^{p}" if re.fullmatch(NUMBER, p) else p for p in parts)
    spec = NpmSpec(written)
    return lambda version: bool(spec.match(Version(version)))


def _other_page(pages: Pages, fact: Fact, everywhere: list[Fact]) -> Fact | None:
    """Two minimums or two exact versions differ. The pair is told once."""
    if fact.context or is_aside(fact.path):
        return None
    said, is_least = _numbers(fact.value)[:2], fact.value.endswith("+")
    for other in everywhere:
        theirs = _numbers(other.value)[:2]
        is_comparable = not other.context and other.value.endswith("+") == is_least
        is_told = other.path in pages.paths and other.path >= fact.path
        differs = said[: len(theirs)] != theirs[: len(said)]
        is_rival = differs and is_comparable and not is_told and _are_related(fact.path, other.path)
        if is_rival and pages.counts(pages.mention(other)) and not _is_excused(pages, other):
            return other
    return None


def _are_related(*paths: str) -> bool:
    """Pages in folders side by side may be about different programs."""
    outer, inner = sorted(map(_folder, paths))
    return inner.startswith(outer) and not any(map(is_aside, paths))


def _is_excused(pages: Pages, fact: Fact) -> bool:
    mention = pages.mention(fact)
    if (is_prompt := today.is_prompt(fact.path)) or fact.context or not mention.block:
        return is_prompt
    before, after = today.sentence_around(mention.block, mention.within)
    return bool(_CONDITIONAL.search(f"{before[-80:]} {after[:30]}"))


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)))
