"""A key's default, a copied constant or a port, against the code, the configuration and pages."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from univocal.english.lists import word_set
from univocal.facts.files import is_aside, is_sample_environment, is_source, words_of
from univocal.facts.kinds.values_declared import declared, listened_on
from univocal.facts.kinds.values_literals import EMPTY, differ, spellings
from univocal.facts.kinds.values_stated import stated
from univocal.facts.model import Fact, Mismatch, by_key
from univocal.facts.pages import Pages

# The surest source first.
_SOURCES = ("variable", "flag", "constant", "field", "sample", "compose", "config")
_COPIED = 5
# Programs that are not the product take the ports beyond these.
_WEB_PORTS = ("3000", "3001", "4000", "5000", "8000", "8080")


def mismatches(pages: Pages) -> Iterator[Mismatch]:
    yield from _ports(pages)
    if not (claims := [fact for fact in pages.stated(stated) if fact.kind == "value"]):
        return
    keys = {claim.key for claim in claims}
    words = {word for key in keys for form in _forms(key) for word in spellings(form)}
    parts = {key: words_of(key) for key in keys if key.startswith("--")}
    holders = pages.code.holders(words.union(*parts.values()))
    paths = {path for word in words for path in holders.get(word, ())}
    for own in filter(None, parts.values()):
        paths |= set.intersection(*(set(holders.get(part, ())) for part in own))
    in_code = pages.code.declared(sorted(filter(_is_the_products, paths)), declared)
    by_name = by_key(in_code, lambda fact: _plain(fact.key))
    undeclared = []
    agreeing: Counter[tuple[str, str]] = Counter()
    found: dict[tuple[str, str], list[Mismatch]] = {}
    for claim in claims:
        known = [fact for form in _forms(claim.key) for fact in by_name.get(_plain(form), ())]
        if not all(differ(claim.value, fact.value) for fact in known if fact.value):
            agreeing[claim.path, claim.context] += 1
        elif truth := _truth(claim, known):
            # A sample may override a default that the code holds in a way that we cannot read.
            held = set(pages.code.holders([claim.value]).get(claim.value, ()))
            named = filter(is_source, holders.get(claim.key, ()))
            if truth.context != "sample" or held.isdisjoint(named):
                found.setdefault((claim.path, claim.context), []).append((claim, truth))
        elif not known and claim.context == "default" and claim.key.isupper() and "_" in claim.key:
            undeclared.append(claim)
    yield from _among_pages(pages, undeclared) if undeclared else ()
    for (path, context), wrong in found.items():
        # Settings that are nearly all the defaults were copied from them.
        if not context.startswith("copy") or agreeing[path, context] >= _COPIED * len(wrong):
            yield from wrong


@cache
def _plain(key: str) -> str:
    return "_".join(words_of(key))


def _forms(key: str) -> tuple[str, ...]:
    whole, last = _plain(key), _plain(key.rpartition(".")[2])
    return (whole, f"default_{whole}", *([last] if last != whole else ()))


def _is_the_products(path: str) -> bool:
    return not is_aside(path if is_source(path) else path.rpartition("/")[0])


def _truth(claim: Fact, known: list[Fact]) -> Fact | None:
    """What the surest source says, if it says one thing."""
    own = [fact for fact in known if _is_about(claim, fact)]
    for source in _SOURCES:
        if facts := [fact for fact in own if fact.context.split()[0] == source]:
            is_one = len({fact.value for fact in facts}) == 1
            # In code, these often mean that the default is worked out later.
            return facts[0] if is_one and facts[0].value not in ("", EMPTY, "0", "-1") else None
    return None


def _is_about(claim: Fact, fact: Fact) -> bool:
    """A name of one word, such as `timeout`, means many things, unless it is written alike."""
    is_compound = len(words_of(claim.key)) > 1
    if not claim.context.startswith(("default", "copy")):
        is_distinct = claim.context != "constant" or (is_compound and claim.key.isupper())
        return is_distinct and (claim.key, claim.context) == (fact.key, fact.context)
    if "scripts" in fact.path.split("/") and (fact.context, fact.key) != ("variable", claim.key):
        return False  # A helper script has defaults of its own.
    if claim.key.startswith("--"):
        return fact.context == "flag"
    if claim.key == fact.key and claim.key.isupper():
        return True
    *sections, last = map(_plain, claim.key.split("."))
    if sections and _plain(fact.key) == last:
        owners = (f"field_{sections[-1]}_{noun}" for noun in ("settings", "config", "options"))
        return _plain(fact.context) in owners
    if fact.context.startswith("field"):
        return is_compound and fact.context.endswith(("Settings", "Config", "Options"))
    is_named_default = words_of(fact.key)[0] == "default"
    if claim.key.isupper() and fact.key == f"DEFAULT_{claim.key}":
        return True
    return is_compound and (is_named_default or fact.context in ("flag", "variable"))


def _among_pages(pages: Pages, variables: list[Fact]) -> Iterator[Mismatch]:
    """Only a variable is sure to be one thing in two pages. The pair is reported once."""
    is_whole = all(path in pages.paths for path in pages.project.markdown)
    claims = pages.stated(stated) if is_whole else pages.stated_anywhere(stated)
    defaults = by_key(fact for fact in claims if fact.context == "default")
    for claim in variables:
        same = defaults.get(claim.key, [])
        if len({fact.path for fact in same}) < len(same):  # A page gives it for several cases.
            continue
        for other in (f for f in same if f.path not in pages.paths or f.path < claim.path):
            if differ(claim.value, other.value) and pages.counts(pages.mention(other)):
                yield claim, other
                break


def _ports(pages: Pages) -> Iterator[Mismatch]:
    """A port that the docs call, when the product listens on one other port."""
    urls = [url for url in pages.stated(stated) if url.kind == "port" and url.value in _WEB_PORTS]
    ports = {url.value for url in urls if url.context == "call"}
    if not ports:
        return
    usual = [entry.split(":") for entry in word_set("values", "usual ports")]
    usual = [entry for entry in usual if entry[0] in ports]
    holders = pages.code.holders({*_WEB_PORTS, *(program for _, program in usual)})
    for port, program in usual:
        if any(not is_source(path) for path in holders.get(program, ())):
            ports.discard(port)
    paths = {path for port in _WEB_PORTS for path in holders.get(port, ())}
    listening = pages.code.declared(sorted(filter(_is_the_products, paths)), listened_on)
    ours = [f for f in listening if is_source(f.path) or is_sample_environment(f.path)]
    if len({fact.value for fact in ours}) == 1:
        ports = {port for port in ports if not any(map(_is_the_products, holders.get(port, ())))}
        yield from ((url, ours[0]) for url in urls if url.value in ports)
