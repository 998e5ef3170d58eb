"""Identifiers, flags, environment variables and keys that a page names in code."""

import re
from collections.abc import Iterator
from itertools import chain
from posixpath import basename, splitext

from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.facts.code import starting_folders
from univocal.facts.files import COMPOUND, is_source, words_of
from univocal.facts.model import Dead, Gone, Leftover, Mention, by_key
from univocal.facts.pages import Pages, is_excused
from univocal.facts.removals import Removals
from univocal.project.today import sentence_around

# A call or a signature, or else a compound name. It may be qualified.
_SYMBOL = lazy(
    r"(?:[\w./]+(?:::|\.))?(?:([A-Za-z_]\w{2,80})(?:\(.*\)| : .+)"
    r"|(?=\w*(?:[a-z\d]_[a-z]|[a-z][A-Z]|[A-Z]_[A-Z]))([A-Za-z_]\w{2,80}))",
    re.A,
)
_AS_AN_EXAMPLE = lazy(r"\b(?:e\.g\.|for example|like|such as)[,:]?[\0, ]*$", re.I)
# When the docs lose more at once, the code has mostly moved out, as into a dependency.
_MOST_NAMES = 20
_SETTING = lazy(r"--.*|[A-Z\d_]+")


def dead(pages: Pages) -> Iterator[Dead]:
    """The symbols that are written as calls, or stand beside a source file."""
    code, by_page = pages.code, []
    in_kb = [path for path in pages.built if path.startswith(pages.project.settings.kb_folder)]
    for page in map(pages.mentions, pages.project.documents(in_kb) if code.source_files else ()):
        spans = ((span, _symbol(span.text)) for span in page.spans(_symbol))
        symbols = [(span, found[1] or found[2], bool(found[1])) for span, found in spans if found]
        by_page.append((page, symbols))
    # A name is there if a file holds it or is named after it.
    named = {name for _, symbols in by_page for _, name, _ in symbols}
    named.difference_update(re.findall(r"\w+", " ".join(code.by_name)))
    missing = named.difference(code.holders(named))
    for page, symbols in by_page:
        names = {name for _, name, _ in symbols}
        # Where most of many names are missing, the page is about code that is not here.
        if not 0 < len(names & missing) <= max(3, len(names) / 2):
            continue
        folders = starting_folders(page.document.path)
        files = (m for m in page.paths() if is_source(m.text) and code.has(m.text, folders))
        beside = {file.block.number for file in files if file.block}
        for span, name, is_call in symbols:
            is_code = is_call or (span.block and span.block.number in beside)
            if name in missing and is_code and not is_excused(span, name):
                yield Dead("name", name, span, f"{name} is in no source file", is_sure=False)


def _symbol(code: str) -> re.Match[str] | None:
    return _SYMBOL.fullmatch(code, 0, 200)


def stale(pages: Pages, changes: list[Removals]) -> Iterator[Leftover]:
    for own in by_key(_leftovers(pages, changes), lambda left: left.gone.commit).values():
        if len({left.gone.name for left in own}) <= _MOST_NAMES:
            # A sample's identifiers may be its own, so they need a name in the text too.
            is_in_text = any(left.mention.within for left in own)
            yield from (left for left in own if is_in_text or _SETTING.fullmatch(left.gone.name))


def _leftovers(pages: Pages, changes: list[Removals]) -> Iterator[Leftover]:
    change_of = {name: change for change in reversed(changes) for name in change.names}
    named = [m for page in pages.holding(change_of) for m in page.names(change_of.keys())]
    found = [m for m in named if _is_ours(m, change_of[m.text].names[m.text][0])]
    removed = {mention.text: change_of[mention.text].names[mention.text] for mention in found}
    alive = {name: _keeping_alive(name, now) for name, (_, now, _) in removed.items()}
    wanted = {now for _, now, _ in removed.values()}.union(*alive.values(), *map(_quoted, removed))
    homes = sorted(pages.project.tree.files.intersection(own[0] for own in removed.values()))
    unused = pages.code.unused(wanted - {""}, chain(homes, pages.code.product()))
    in_text = {mention.text for mention in found if mention.within}
    for mention in found:
        name, change = mention.text, change_of[mention.text]
        home, now, form = removed[name]
        # The function behind a renamed tool often keeps the old name.
        is_renamed = now and form == "quoted" and unused >= _quoted(name) and _is_a_tool(mention)
        is_gone = unused >= alive[name] or is_renamed or _left_command(pages, mention, home)
        # A field that only a code block holds is most often the example's own, or another tool's.
        is_telling = now or form != "field" or name in in_text
        if is_gone and is_telling and not pages.is_meant(mention, change):
            successor = now if now and now not in unused else None
            yield Leftover(Gone("name", name, successor, change.commit, home), mention)


def _is_ours(mention: Mention, home: str) -> bool:
    """Not a plain word, another program's flag or variable, or a name that an example makes up."""
    name, is_alone = mention.text, mention.form == "span"
    if name.startswith("--"):
        is_our_command = not _command(mention).isdisjoint(splitext(home)[0].split("/"))
        return "-" in name[2:] if is_alone else is_our_command
    if is_alone and _AS_AN_EXAMPLE.search(sentence_around(mention.block, mention.within)[0]):
        return False
    declarations = f"const {name}", f"let {name}", f"var {name}", f"val {name}", f"{name} :="
    is_declared = any(map(mention.document.source.__contains__, declarations))
    is_anothers = is_declared or name.startswith(tuple(word_set("code", "other variables")))
    return bool(is_alone or COMPOUND.match(name)) and not is_anothers


def _keeping_alive(name: str, successor: str) -> set[str]:
    """A program may make a name from a field that is spelled otherwise, or lacks its prefix."""
    words = words_of(name)
    ending = "_".join(words[1:] if name.isupper() or words[2:] else ())
    others = {name.lstrip("-"), "_".join(words), ending, ending.upper()} - {""}
    return {name} | others if successor in ("", ending) else {name}


def _quoted(name: str) -> set[str]:
    return {f'"{name}"', f"'{name}'"}


def _is_a_tool(mention: Mention) -> bool:
    document, block = mention.document, mention.block
    if mention.form != "span" or not block or document.source.startswith("(", mention.span[1]):
        return False
    around = (*sentence_around(block, mention.within), *(h.text for h in document.headings(block)))
    return any(re.search(r"(?i)\btools?\b", text) for text in around)


def _command(flag: Mention) -> set[str]:
    """The first words of the one that it is passed to."""
    return set(re.findall(r"[\w-]+", flag.place.before.rpartition("`")[2])[:4])


def _left_command(pages: Pages, flag: Mention, home: str) -> bool:
    """`tool sync --all` has lost its flag if the file `sync` has, whatever other commands take."""
    if flag.text[:2] != "--" or splitext(basename(home))[0] not in _command(flag):
        return False
    written = re.compile(rb"""(?:--|["'])%b\b""" % re.escape(flag.text[2:].encode()))
    return any(not written.search(content) for _, content in pages.project.tree.read_many([home]))
