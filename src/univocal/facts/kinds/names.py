"""Identifiers, flags, environment variables and keys that a page names in code."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, product

from univocal.english.lists import word_set
from univocal.facts.definitions import COMPOUND, parts_of
from univocal.facts.files import is_source
from univocal.facts.model import Dead, Gone, Leftover, Mention
from univocal.facts.pages import Pages, is_excused
from univocal.facts.removals import Removals
from univocal.markdown.model import Document
from univocal.project.today import sentence_around

# A call or a signature, or else a compound name. It may be qualified.
_SYMBOL = re.compile(
    r"(?:[\w./]+(?:::|\.))?(?:([A-Za-z_]\w{2,80})(?:\(.*\)| : .+)"
    r"|(?=\w*(?:[a-z\d]_[a-z]|[a-z][A-Z]|[A-Z]_[A-Z]))([A-Za-z_]\w{2,80}))",
    re.A,
)
_AS_AN_EXAMPLE = re.compile(r"\b(?:e\.g\.|for example|like|such as)[,:]?[\0, ]*$", re.I)
_LAST_COMMAND = re.compile(r"[`|;&]|\$ |\bsudo ")


def dead(pages: Pages) -> Iterator[Dead]:
    """The symbols that are written as calls, or stand beside a source file."""
    code, by_page = pages.code, []
    for page in pages.of_the_knowledge_base() if code.source_files else ():
        spans = ((span, _symbol(span.text)) for span in page.spans(_symbol))
        symbols = [(span, found[1] or found[2], bool(found[1])) for span, found in spans if found]
        by_page.append((page, symbols))
    missing = code.missing(name for _, symbols in by_page for _, name, _ in symbols)
    for page, symbols in by_page:
        names = {name for _, name, _ in symbols}
        # Where most of many names are missing, the page is about code that is not here.
        if not 0 < len(names & missing) <= max(3, len(names) / 2):
            continue
        files = (m for m in page.paths() if m.block and is_source(m.text))
        beside = {
            m.block.number for m in files if m.block and code.find_path(m.text, m.document.path)
        }
        for span, name, is_call in symbols:
            is_code = is_call or (span.block and span.block.number in beside)
            if name in missing and is_code and not is_excused(span, name):
                yield Dead("name", name, span, f"{name} is in no source file", is_sure=False)


def _symbol(code: str) -> re.Match[str] | None:
    return _SYMBOL.fullmatch(code, 0, 200)


def stale(pages: Pages, changes: list[Removals]) -> Iterator[Leftover]:
    change_of = {name: change for change in reversed(changes) for name in change.names}
    found = [
        mention
        for mentions in pages.holding(change_of)
        for mention in mentions.names(change_of.keys())
        if (COMPOUND.match(mention.text) or mention.form == "span") and not _is_anothers(mention)
    ]
    # A field that only a code block holds is most often the example's own, or another tool's.
    in_prose = {mention.text for mention in found if mention.within}
    named = ((m.text, *change_of[m.text].names[m.text]) for m in found)
    removed = {
        n: (home, now) for n, home, now, form in named if now or n in in_prose or form != "field"
    }
    ways = {name: list(_ways_to_make(name, now)) for name, (_, now) in removed.items()}
    wanted = {now for _, now in removed.values() if now}
    wanted.update(part for own in ways.values() for way in own for part in way)
    renamed = {n for n in removed if removed[n][1] and change_of[n].names[n][2] == "quoted"}
    wanted.update(f"{quote}{name}{quote}" for name in renamed for quote in "\"'")
    homes = sorted(pages.project.tree.files.intersection(home for home, _ in removed.values()))
    unused = pages.code.unused(wanted, chain(homes, pages.code.product()))
    is_the_pages_own = cache(_is_the_pages_own)
    for mention in (mention for mention in found if mention.text in removed):
        name, change, (home, now) = mention.text, change_of[mention.text], removed[mention.text]
        is_gone = not any(map(unused.isdisjoint, ways[name])) or _left_command(pages, mention, home)
        # The function behind a renamed tool often keeps the old name.
        is_unregistered = name in renamed and unused.issuperset((f'"{name}"', f"'{name}'"))
        if (
            (is_gone or (is_unregistered and _is_called_a_tool(mention)))
            and not is_the_pages_own(mention.document, name)
            and not pages.is_meant(mention, change)
        ):
            successor = now if now and now not in unused else None
            yield Leftover(Gone("name", name, successor, change.commit, home), mention)


def _is_called_a_tool(mention: Mention) -> bool:
    document, block = mention.document, mention.block
    if mention.form != "span" or not block or document.source.startswith("(", mention.span[1]):
        return False
    around = (*sentence_around(block, mention.within), *(h.text for h in document.headings(block)))
    return any(re.search(r"(?i)\btools?\b", text) for text in around)


def _is_anothers(mention: Mention) -> bool:
    """Another program's flag or variable, or a name that only serves as an example."""
    if mention.text.startswith(tuple(word_set("code", "other variables"))):
        return True
    if mention.form == "span":
        return _AS_AN_EXAMPLE.search(sentence_around(mention.block, mention.within)[0]) is not None
    command = _LAST_COMMAND.split(mention.place.before)[-1].split()
    is_passed_on = not {"--", "run", "exec"}.isdisjoint(command)
    is_known = not word_set("code", "other programs").isdisjoint(command[:1])
    return mention.text.startswith("--") and is_known and not is_passed_on


def _ways_to_make(name: str, successor: str) -> Iterator[tuple[str, ...]]:
    """Each is all the parts that a program needs to make this name when it runs."""
    yield (name,)
    first, *others = parts = parts_of(name) or [name]
    snake, rest = "_".join(parts), "_".join(others)
    if name.startswith("--") and not successor:
        yield from ((name[2:],), (snake,)) if others else [(f'"{snake}"',), (f"'{snake}'",)]
    elif name.isupper() and not successor:
        yield (snake,)
        prefixes = (f"{first}_".upper(), f'"{first.upper()}"')
        yield from product(prefixes, (rest, rest.upper())) if others else ()
    elif name[0].islower() and name != snake and not successor:
        yield (snake,)  # A serialiser may change the case of a field.
    elif name == snake and others[1:] and successor in ("", rest):
        yield f'"{first}"', rest


def _left_command(pages: Pages, flag: Mention, home: str) -> bool:
    """`tool sync --all` has lost its flag if the file `sync` has, whatever other commands take."""
    words = re.split(r"[\s/.]+", flag.place.before.rpartition("`")[2])[:4]
    if not flag.text.startswith("--") or home.rpartition("/")[2].rsplit(".", 1)[0] not in words:
        return False
    written = re.compile(rb"""(?:--|["'])%b\b""" % re.escape(flag.text[2:].encode()))
    return any(not written.search(content) for _, content in pages.project.tree.read_many([home]))


def _is_the_pages_own(document: Document, written: str) -> bool:
    """A variable of an example."""
    name = re.escape(written)
    return re.search(rf"\b(?:const|let|var|val) {name}\b|\b{name} :=", document.source) is not None
