"""Other people's Markdown, which the checks should not read."""

import os
import re
from collections import Counter

from univocal.cli.survey.notes import Fact, Notes, Proposal
from univocal.core.wording import counted, listed
from univocal.project.names import anchored, folders_above, is_named
from univocal.project.project import Project
from univocal.project.scopes import SPECS

_KINDS = ("installed", "vendored", "maybe-vendored")


def look(project: Project) -> Notes:
    yield Fact("Markdown", counted(len(project.markdown), "file"))
    audited = (project.settings.kb_folder or SPECS, SPECS)
    paths = [path for path in project.markdown if not path.startswith(audited)]
    declared, licensed = _declared_vendored(project, paths), _licensed_folders(project)
    backed = declared | licensed
    certain: Counter[str] = Counter()
    doubtful: Counter[str] = Counter()
    for path in paths:
        named = [folder for folder in folders_above(path) if is_named(folder, *_KINDS)]
        if proven := [f for f in named if is_named(f, "installed") or f in backed]:
            certain[proven[0]] += 1
        elif likely := [f for f in folders_above(path) if f in declared or is_named(f, "vendored")]:
            doubtful[likely[0]] += 1
    patterns = project.settings.exclude
    for folders, sure in ((certain, True), (doubtful, False)):
        if folders:
            patterns += tuple(anchored(f"{folder}/") for folder in sorted(folders))
            files = counted(folders.total(), "Markdown file")
            whose = "Other people's work" if sure else "If this is other people's work"
            why = f"{whose}: {files} in {listed(f'{folder}/' for folder in sorted(folders))}."
            yield Proposal("exclude", patterns, why, sure)


def _licensed_folders(project: Project) -> set[str]:
    """The folders that have a licence file somewhere below them."""
    licences = filter(_is_licence, project.tree.paths)
    return {folder for path in licences for folder in folders_above(path)}


def _is_licence(path: str) -> bool:
    """`LICENSE-MIT`, `COPYING.md` and `license` are; `license.md` may be a page about licences."""
    name = path.rpartition("/")[2]
    word = re.split(r"[-.]", name)[0]
    return is_named(word, "licence") and (word.isupper() or name.removesuffix(".txt") == word)


def _declared_vendored(project: Project, paths: list[str]) -> set[str]:
    """The folders whose Markdown is all `linguist-vendored` in `.gitattributes`.

    Projects also mark their own docs so, to keep them out of GitHub's language statistics.
    """
    git = project.git
    if git is None or not paths:
        return set()
    names = b"".join(os.fsencode(git.prefix + path) + b"\0" for path in paths)
    answers = git.run("check-attr", "-z", "--stdin", "linguist-vendored", stdin=names).split(b"\0")
    marked: set[str] = set()
    unmarked: set[str] = set()
    for path, value in zip(paths, answers[2::3], strict=True):
        (marked if value in (b"set", b"true") else unmarked).update(folders_above(path))
    return marked - unmarked
