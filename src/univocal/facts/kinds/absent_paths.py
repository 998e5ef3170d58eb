"""Files and folders that a page names, draws or imports, and that the repository lacks."""

import posixpath
from collections import Counter
from collections.abc import Iterator

from univocal.facts.absence import Absence, named_paths
from univocal.facts.code import joined, starting_folders
from univocal.facts.files import is_source
from univocal.facts.model import Dead, Fact, by_key
from univocal.facts.pages import Pages
from univocal.project import today
from univocal.project.names import folders_above

# These agents look for an import beside the file that has it, and nowhere else.
_IMPORTS_BESIDE = ("CLAUDE.md", "CLAUDE.local.md", "GEMINI.md")
_LEAST_ENTRIES = 3
_LEAST_SHARE_FOR_USERS = 0.7


def dead(pages: Pages) -> Iterator[Dead]:
    absence, stated = Absence(pages), pages.stated(named_paths)
    drawn = (fact for fact in stated if fact.kind == "tree" and not today.is_prompt(fact.path))
    trees = by_key(drawn, lambda fact: f"{fact.path} {fact.context}")
    found = [dead for entries in trees.values() for dead in _drawn(pages, absence, entries)]
    for fact in stated:
        if fact.kind == "import" and posixpath.basename(fact.path) in _IMPORTS_BESIDE:
            found.append(_imported(pages, absence, fact))
        elif fact.kind != "tree" and "plan" not in pages.project.roles(fact.path):
            found.append(_named(pages, absence, fact))
    return absence.ours(found)


def _imported(pages: Pages, absence: Absence, fact: Fact) -> Dead | None:
    tree, path = pages.project.tree, joined(posixpath.dirname(fact.path), fact.key)
    if tree.exists(path) or path.startswith(("/", "..")) or pages.project.names_of(fact.path)[1:]:
        return None
    is_file = path.endswith(".md") or tree.exists(fact.key) or absence.has_kin(path)
    dead = absence.dead(fact._replace(key=path), [""]) if is_file else None
    if dead and tree.exists(fact.key):
        meant = posixpath.relpath(fact.key, posixpath.dirname(fact.path) or ".")
        message = f"an import starts from its own file, and {path} does not exist"
        return dead._replace(message=message, nearest=f"@{meant}")
    return dead


def _named(pages: Pages, absence: Absence, fact: Fact) -> Dead | None:
    path, folders = posixpath.normpath(fact.key).lstrip("/"), starting_folders(fact.path)
    if not path or path.startswith("..") or pages.code.has(path, folders):
        return None
    for_us, whole = pages.is_for_developers(fact.path), absence.anchor(path, folders)
    if not (for_us or (whole and fact.kind != "command" and absence.knows(fact.path))):
        return None
    for_agent = for_us and "instructions" in pages.project.roles(fact.path)
    is_import = for_agent and fact.kind == "import" and path.endswith(".md")
    is_sure = is_import or bool(for_us and absence.twin(path, folders))
    if not (is_sure or fact.key.startswith("/")):  # That is as often an address.
        has_kin = bool(whole and absence.has_kin(whole))
        if is_source(path):
            is_sure = has_kin or bool(whole and for_us) or absence.once_held(path)
        elif for_us:
            is_likely = has_kin or (for_agent and fact.key[-1] != "/")
            is_placed = whole and path[0] != "." and is_likely
            is_sure = bool(is_placed) or ("/" in path and absence.once_held(path))
    return absence.dead(fact._replace(key=path), folders) if is_sure else None


def _drawn(pages: Pages, absence: Absence, entries: list[Fact]) -> Iterator[Dead | None]:
    """The absent entries whose folder is here, if enough of the tree is to show that it is ours."""
    tree, code = pages.project.tree, pages.code
    placed = _placed(pages, entries)
    here = {path for path in placed if tree.exists(path)}
    judged = [p for p in placed if p in here or tree.exists(posixpath.dirname(p))]
    for_us = pages.is_for_developers(entries[0].path)
    # The reader's project hardly shares a program that lies deep in ours.
    if for_us or any(is_source(path) and path.count("/") > 1 for path in here):
        least = max(min(_LEAST_ENTRIES, len(placed) / 2), len(judged) / 2)
    else:
        least = max(_LEAST_ENTRIES, len(placed) * _LEAST_SHARE_FOR_USERS)
    if len(here) < least:
        return
    absent = placed.keys() - here
    programs = {own for p in absent if is_source(p) for own in (p, *folders_above(p))}
    for path, entry in placed.items():
        parent, name = posixpath.split(path)
        if path in here or not entry.value or not absent.isdisjoint(folders_above(path)):
            continue
        if not (for_us or path in programs):  # Settings and data may be the reader's own.
            continue
        # A tree often leaves out a level, and lists a file under a folder that it lies deep in.
        # A plus sign that opens a name is read as part of the drawing.
        alike = (*code.by_name.get(name, ()), *code.by_name.get(f"+{name}", ()))
        is_deeper = parent in tree.files or any(p.startswith(parent) for p in alike)
        if not (is_deeper or code.has(entry.key, starting_folders(entry.path))):
            yield absence.dead(entry._replace(key=path), [""])


def _placed(pages: Pages, entries: list[Fact]) -> dict[str, Fact]:
    """By their paths from the folder where most of them are. The top line may be a mere label."""
    votes: Counter[tuple[int, str]] = Counter()
    for entry in entries:
        for skipped, path in enumerate((entry.key, entry.key.partition("/")[2])):
            for real in pages.code.by_name.get(posixpath.basename(path), [])[:50]:
                if f"/{real}".endswith(f"/{path}"):
                    votes[skipped, real.removesuffix(path)] += 1
    near = starting_folders(entries[0].path)
    ranked = {(s, f): (n, f.rstrip("/") in near, -s, -len(f)) for (s, f), n in votes.items()}
    skipped, folder = max(ranked, key=ranked.__getitem__, default=(0, ""))
    label = entries[0].key.partition("/")[0] + "/"
    if not skipped:
        return {folder + entry.key: entry for entry in entries}
    return {folder + e.key.removeprefix(label): e for e in entries if e.key.startswith(label)}
