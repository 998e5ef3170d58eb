"""Environment variables that a page tells the reader to set, and that nothing reads."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches

from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.facts.files import is_sample_environment, without_comments
from univocal.facts.kinds.values_literals import spellings
from univocal.facts.mentions import Mentions
from univocal.facts.model import Dead, Fact
from univocal.facts.pages import Pages, is_excused

_NAME = r"([A-Z][A-Z\d]*+(?:_++[A-Z\d]++)++)\b"
_HAS_NAME = lazy(r"_[A-Z]")
_SET = lazy(rf"""(?m)(?:^[ \t]*(?:\$ |export )?|-e |\$env:){_NAME}=(?:"[^"\n]*"|\S*)( +\w.*)?""")
_SPAN = lazy(rf"(?:export |(process\.env\.))?{_NAME}(=.*)?")
_SHELLS = ("", "sh", "bash", "shell", "zsh", "console", "env", "dotenv", "ini", "powershell")
_ENVIRONMENT = lazy(r"(?i)\benv|环境变量|環境変数|entorno|ambiente|Umgebung|окружения")
_WORD = lazy(r"[A-Z](?<!\w.)[A-Z\d_]++")
_READ = lazy(
    rf"""[eE$](?:(?<!\$)(?:nv|NV)[\w.:]{{0,30}}(?:\.|[(\[:]\s*["']| = ")|(?<=\$)\{{){_NAME}"""
)
_FAMILY = 3


def dead(pages: Pages) -> Iterator[Dead]:
    """Only those that are seen to be the product's own, by their prefix or by a comment."""
    code, facts = pages.code, pages.stated(_told_to_set)
    if not facts or not code.source_files:
        return
    names = {fact.key for fact in facts}
    unread = names - _in_use(pages, names)
    others = word_set("values", "other variables")
    suspects = {name for name in unread if name.partition("_")[0] not in others}
    if not (suspects := suspects - _built(pages, suspects)):
        return
    readers = code.holders(("env", "environ", "getenv", "Getenv", "LookupEnv")).values()
    paths = {*filter(is_sample_environment, pages.project.tree.paths)}.union(*readers)
    read = {fact.key for fact in code.declared(sorted(paths), _read_variables)}
    prefixes = Counter(name.partition("_")[0] for name in read)
    commented = code.holders(suspects)
    for fact in (fact for fact in facts if fact.key in suspects):
        beside = {f.key for f in facts if (f.path, f.context) == (fact.path, fact.context)}
        # A guide for users also names the variables of programs that ours works with.
        least = 1 if pages.is_for_developers(fact.path) else _FAMILY
        is_commented = fact.value == "inline" and fact.key in commented
        is_ours = prefixes[fact.key.partition("_")[0]] >= least or is_commented
        # Where most of many are missing, the page is about a program that is not here.
        is_foreign = len(beside & unread) > max(2, len(beside) / 2)
        if is_ours and not (is_foreign or is_excused(mention := pages.mention(fact), fact.key)):
            near = "".join(get_close_matches(fact.key, sorted(read), 1, 0.7)) or None
            message = f"no code reads the variable {fact.key}"
            yield Dead("variable", fact.key, mention, message, near)


def _in_use(pages: Pages, words: set[str]) -> set[str]:
    """Those that stand outside comments. Of many holders, a few settle it."""
    holders, used = pages.code.holders(words), set[str]()
    for most in (1, 20):
        paths = {path for word in holders.keys() - used for path in holders[word][:most]}
        for fact in pages.code.declared(sorted(paths), _upper_case_words):
            used.update(fact.value.split())
    return words & used


def _built(pages: Pages, names: set[str]) -> set[str]:
    """Those that a program can make from the name of a field, with or without a prefix."""
    cuts = {name: [at.end() for at in re.finditer("_+", name)] for name in names}
    builders = word_set("values", "name builders")
    words = {word for name in names for at in (0, *cuts[name]) for word in spellings(name[at:])}
    starts = {name: {name[: at - end] for at in cuts[name] for end in (0, 1)} for name in names}
    held = set(pages.code.holders(words | builders if names else ()))
    prefixes = _in_use(pages, set().union(*starts.values()))

    def is_built(name: str) -> bool:
        has_prefix = not (held.isdisjoint(builders) and prefixes.isdisjoint(starts[name]))
        endings = (name[at:] for at in (0, *cuts[name] * has_prefix))
        return any(held & spellings(ending) - {name} for ending in endings)

    return set(filter(is_built, names))


def _upper_case_words(path: str, text: str) -> Iterator[Fact]:
    """A sample environment lists its optional variables in comments."""
    code = text if is_sample_environment(path) else without_comments(text)
    words = {word for word in _WORD.findall(code) if "_" in word or word.isalpha()}
    yield Fact("variable", "", " ".join(words), path, 0, 0)


def _read_variables(path: str, text: str) -> Iterator[Fact]:
    pattern = _SET if is_sample_environment(path) else _READ
    for name in {found[1] for found in pattern.finditer(without_comments(text))}:
        yield Fact("variable", name, "", path, 0, 0)


def _told_to_set(page: Mentions) -> Iterator[Fact]:
    """The context tells the page's code blocks, lists and tables apart."""
    document = page.document
    source, path = document.source, document.path
    if not _HAS_NAME.search(source):
        return
    expanded = set(re.findall(r"\$\{?(\w+)", source))  # The page's own shell variables.
    for language, (start, end) in document.code_blocks:
        may_set = language in _SHELLS and _HAS_NAME.search(source, start, end)
        for found in _SET.finditer(source, start, end) if may_set else ():
            how = "inline" * bool(found[2])
            if found[1] not in expanded:
                yield Fact("variable", found[1], how, path, *found.span(1), f"code {start}")
    entries = set()
    for _, _, text, (at, _), block, within in page.spans(_HAS_NAME.search):
        named = _SPAN.fullmatch(text)
        # In the entry of another variable, it is only part of that one's account.
        if not (named and block and within) or block.number in entries:
            continue
        if within[0] == 0:
            entries.add(block.number)
        is_listed = block.group and within[0] == block.column == 0
        title = document.blocks[block.section[-1]].text if is_listed and block.section else ""
        if named[1] or _ENVIRONMENT.search(f"{block.prose} {title}"):
            place, group = (at + named.start(2), at + named.end(2)), f"list {block.group}"
            yield Fact("variable", named[2], "inline" * bool(named[1]), path, *place, group)
