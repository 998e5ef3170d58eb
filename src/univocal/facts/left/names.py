"""Mentions of names and scripts whose last definition left."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import PurePosixPath

from univocal.english.lists import word_set
from univocal.facts.code import Code
from univocal.facts.definitions import COMPOUND, parts_of
from univocal.facts.left.model import Leftover, Thing
from univocal.facts.left.pages import Pages, sentence_around
from univocal.facts.mentions import Mention
from univocal.facts.scripts import RUNNERS
from univocal.facts.steps import Step
from univocal.markdown.model import Document
from univocal.project.project import Project

_AS_AN_EXAMPLE = re.compile(r"\b(?:e\.g\.|for example|like|such as)[,:]?[\0, ]*$", re.I)
_LAST_COMMAND = re.compile(r"[`|;&]|\$ |\bsudo ")


def left_names(project: Project, pages: Pages, steps: list[Step]) -> Iterator[Leftover]:
    step_of = {name: step for step in reversed(steps) for name in step.names}
    found = [
        (mentions.document, mention)
        for mentions in pages.holding(step_of)
        for mention in mentions.names(step_of)
        if COMPOUND.match(mention.text) or mention.form == "span"
        if not _is_anothers(mentions.document, mention)
    ]
    # A field that only a code block holds is most often the example's own, or another tool's.
    in_prose = {mention.text for _, mention in found if mention.within}
    removed: dict[str, tuple[str, str]] = {}
    for name in {mention.text for _, mention in found}:
        home, now, is_field = step_of[name].names[name]
        if now or name in in_prose or not is_field:
            removed[name] = home, now
    found = [(document, mention) for document, mention in found if mention.text in removed]
    ways = {name: list(_ways_to_make(name, now)) for name, (_, now) in removed.items()}
    wanted = {now for _, now in removed.values() if now}
    wanted.update(part for own in ways.values() for way in own for part in way)
    unused = project.shared(Code).unused_names(wanted, (home for home, _ in removed.values()))
    is_the_pages_own = cache(_is_the_pages_own)
    for document, mention in found:
        name, step, (home, now) = mention.text, step_of[mention.text], removed[mention.text]
        is_gone = not any(map(unused.isdisjoint, ways[name]))
        if not (is_gone or _left_its_command(project, document, mention, home)):
            continue
        if not (is_the_pages_own(document, name) or pages.is_meant(document, mention, step)):
            successor = now if now and now not in unused else None
            yield Leftover(Thing("name", name, successor, step.commit, home), document, mention)


def _is_anothers(document: Document, mention: Mention) -> bool:
    """Another program's flag or variable, or a name that only serves as an example."""
    if mention.text.startswith(tuple(word_set("code", "other variables"))):
        return True
    if mention.form == "span":
        return _AS_AN_EXAMPLE.search(sentence_around(mention)[0]) is not None
    command = _LAST_COMMAND.split(document.locate_span(mention.span).before)[-1].split()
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


def _left_its_command(project: Project, document: Document, mention: Mention, home: str) -> bool:
    """`tool sync --all` has lost its flag if the file `sync` has, whatever other commands take."""
    command = PurePosixPath(home).stem
    before = document.locate_span(mention.span).before.rpartition("`")[2]
    if not mention.text.startswith("--") or command not in re.split(r"[\s/.]+", before)[:4]:
        return False
    flag = re.compile(rb"""(?:--|["'])%b\b""" % re.escape(mention.text[2:].encode()))
    return any(not flag.search(content) for _, content in project.tree.read_many([home]))


def _is_the_pages_own(document: Document, written: str) -> bool:
    """A variable of an example."""
    name = re.escape(written)
    return re.search(rf"\b(?:const|let|var|val) {name}\b|\b{name} :=", document.source) is not None


def left_scripts(project: Project, pages: Pages, steps: list[Step]) -> Iterator[Leftover]:
    step_of = {key: step for step in reversed(steps) for key in step.scripts}
    today = {runner: project.shared(Code).scripts(runner) for runner in {r for r, _ in step_of}}
    gone = {(runner, name) for runner, name in step_of if name not in today[runner]}
    for mentions in pages.holding(name for _, name in gone):
        for call, mention in mentions.scripts():
            key = call.runner, call.name
            if key in gone and not pages.is_meant(mentions.document, mention, step_of[key]):
                home, body = step_of[key].scripts[key]
                alike = [name for name, own in today[call.runner].items() if body and own == body]
                now, noun = alike[0] if len(alike) == 1 else None, RUNNERS[call.runner].noun
                thing = Thing("script", call.name, now, step_of[key].commit, home, f"the {noun}")
                yield Leftover(thing, mentions.document, mention)
