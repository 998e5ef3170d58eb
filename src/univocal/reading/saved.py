"""The file of opinions, and of what was read. Each entry is one line, so that branches merge."""

import sys
from typing import Any, NamedTuple

from univocal.core.catalogue import OPINIONS
from univocal.core.digest import digest
from univocal.core.errors import UnivocalError, UnreadableError
from univocal.project.project import Project
from univocal.reading.opinions import Opinion, as_opinion
from univocal.reading.passages import Passage, code_text, passages_of
from univocal.repo.data import load_yaml
from univocal.repo.encoding import decode
from univocal.repo.files import write_inside
from univocal.repo.tree import Tree, WorkTree

VERSION = 1
_ATTRIBUTES = ".univocal/.gitattributes"


class Saved(NamedTuple):
    opinions: list[Opinion]
    read: dict[str, set[str]]
    """For each file, the marks of the passages that a model has read."""

    def has_read(self, passage: Passage, *, with_code: bool) -> bool:
        marks = {_mark(passage, with_code), _mark(passage, True)}
        return not marks.isdisjoint(self.read.get(passage.path, ()))


def read_saved(tree: Tree) -> Saved:
    if not tree.holds(OPINIONS):
        return Saved([], {})
    try:
        return _parsed(load_yaml(decode(tree.read(OPINIONS)).text))
    except (UnreadableError, ValueError) as error:
        remedy = "restore it from git, or keep both sides of a merge"
        raise UnivocalError(f"{OPINIONS} is damaged: {error}; {remedy}") from error


def _parsed(stored: Any) -> Saved:
    if not isinstance(stored, dict) or not str(stored.get("version")).isdecimal():
        raise ValueError("it has no version")
    if int(stored["version"]) > VERSION:
        raise UnivocalError(f"{OPINIONS} has version {stored['version']}; upgrade univocal")
    if not isinstance(entries := stored.get("entries"), list) and entries != "":
        raise ValueError("it has no list of entries")
    saved = Saved([], {})
    for number, entry in enumerate(entries, 1):
        match entry:
            case {"path": str(path), "read": str(marks)}:
                saved.read.setdefault(path, set()).update(marks.split())
            case _ if opinion := as_opinion(entry):
                saved.opinions.append(opinion)
            case _:
                raise ValueError(f"entry {number} is neither an opinion nor a file that was read")
    return saved._replace(opinions=sorted(set(saved.opinions)))


def in_known_words(project: Project, new: list[Opinion], known: list[Opinion]) -> list[Opinion]:
    """Each fault once. A saved one keeps its wording, by which the baseline knows it."""
    distinct: dict[Opinion, None] = {}
    for opinion in new:
        paths = {path for path, _ in opinion.quotes}
        near = (o for o in (*known, *distinct) if o.quotes[0][0] in paths and o.stands(project))
        distinct[next((other for other in near if opinion.repeats(other, project)), opinion)] = None
    return list(distinct)


def save(project: Project, new: list[Opinion], read: list[Passage], *, with_code: bool) -> None:
    """Only the entries of the files that were read change."""
    if not (new or read):
        return
    from univocal.repo.lock import sole_writer

    with sole_writer(project.root, project.git):
        tree = WorkTree(project.root, project.git)
        saved, paths = read_saved(tree), set()
        for passage in read:
            saved.read.setdefault(passage.path, set()).add(_mark(passage, with_code))
            paths.add(passage.path)
        for path in paths:
            page = project.page(path)
            passages = passages_of(path, page.source if page else code_text(project, path))
            saved.read[path] &= {_mark(own, flag) for own in passages for flag in (False, True)}
        kept = [o for o in saved.opinions if paths.isdisjoint(dict(o.quotes)) or o.stands(project)]
        opinions = sorted({*kept, *in_known_words(project, new, kept)})
        write_inside(project.root, OPINIONS, _text(Saved(opinions, saved.read)).encode())
        if not tree.holds(_ATTRIBUTES):
            write_inside(project.root, _ATTRIBUTES, b"opinions.yaml merge=union\n")


def _mark(passage: Passage, with_code: bool) -> str:
    words = f"{with_code} {' '.join(passage.text.split())}"
    return digest(words.encode(errors="replace")).hex()[:8]


def _text(saved: Saved) -> str:
    import yaml

    marks = {path: " ".join(sorted(own)) for path, own in saved.read.items()}
    entries: list[tuple[str, object]] = [(p, {"path": p, "read": marks[p]}) for p in marks]
    for quotes, kind, why in saved.opinions:
        sides = [{"path": path, "text": text} for path, text in quotes]
        entries.append((quotes[0][0], {"kind": kind, "why": why, "quotes": sides}))
    style: dict[str, Any] = {"default_flow_style": True, "sort_keys": False, "allow_unicode": True}
    entries.sort(key=lambda entry: entry[0])
    lines = (f"- {yaml.safe_dump(entry, width=sys.maxsize, **style)}" for _, entry in entries)
    return f"version: {VERSION}\nentries:\n{''.join(lines)}"
