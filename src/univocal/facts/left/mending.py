"""What to write for a path that moved, when nothing else could be meant."""

from __future__ import annotations

import os
import posixpath
import re
from collections import Counter
from functools import cache
from urllib.parse import quote, unquote

from univocal.facts.code import Code
from univocal.facts.departures import Departures
from univocal.facts.mentions import Mention
from univocal.facts.steps import Step
from univocal.markdown.links import resolve
from univocal.markdown.model import Document
from univocal.project.project import Project
from univocal.repo.history import blob_ids

_LONGEST_LEAD = 2000
# After these, a command's path starts from another folder, or belongs to another day.
_ELSEWHERE = re.compile(r"(?<![\w-])(?:cd|pushd) |\b(?:mv|git (?:log|show|checkout|diff)) .*\Z")


class Mender:
    def __init__(self, project: Project, steps: list[Step], gone: Departures) -> None:
        self._project, self._steps, self._gone = project, steps, gone
        self._surely_at = cache(self._follow)
        self._twins = cache(self._find_twins)

    def mended(
        self, document: Document, mention: Mention, old: str, folder: str | None
    ) -> str | None:
        """`folder` is the one that the mention starts from, if that is known."""
        new, text = self._surely_at(old), mention.text
        if new is None or mention.form == "tree":
            return None
        if mention.form == "link":
            target = resolve(document.path, text)
            if target and target.path != old and not text.startswith("/"):
                return None  # A site's address, which only its generator can make.
            return self.relinked(document, mention, old, new)
        if folder is None or re.search(r"[^\w./@+-]", new) or _starts_elsewhere(document, mention):
            return None
        written = posixpath.normpath(text.strip("/"))
        if "/" not in written and posixpath.dirname(new) != folder:
            return None  # A bare name may mean any file of that name.
        if mention.form != "import" and self._could_be_another(written, old, new, folder):
            return None
        return _in_style_of(text, new, folder)

    def relinked(self, document: Document, link: Mention, old: str, new: str) -> str | None:
        address = re.split(r"[#?]", link.text)[0]
        plain, rest = unquote(address).rstrip("/"), link.text[len(address) :]
        is_unsure = old != new and self._surely_at(old) != new
        if is_unsure or document.source[slice(*link.span)] != link.text:
            return None
        if plain.startswith(("/", "http:", "https:")) and plain.endswith(f"/{old}"):
            start = address.rstrip("/").rsplit("/", old.count("/") + 1)[0]
            return f"{start}/{_spelled(new, address)}{'/' * address.endswith('/')}{rest}"
        if posixpath.basename(plain) != posixpath.basename(old) or plain.startswith("/"):
            return None  # A site's address.
        path = _in_style_of(address, new, posixpath.dirname(document.path))
        return _spelled(path, address) + rest

    def _could_be_another(self, written: str, old: str, new: str, folder: str) -> bool:
        """Whether the root had such a path too, or one of today's ends the same way."""
        if folder and written != old and written in self._gone.files_in:
            return True
        namesakes = self._project.shared(Code).with_name(posixpath.basename(written))
        return any(path != new and path.endswith(f"/{written}") for path in namesakes)

    def _follow(self, old: str) -> str | None:
        """Its successor, unless a name on the way was used again or a folder was split."""
        new, files = self._gone.successor(old), self._gone.files_in[old]
        if new is None:
            return None
        arrived = False
        for file in files:
            now, is_guess = self._trail(file)
            if now and not is_guess:
                if now != new + file[len(old) :] and not now.startswith(f"{new}/"):
                    return None
                arrived = True
        return new if arrived else None

    def _trail(self, file: str) -> tuple[str, bool]:
        """Where it is since it last left, and whether git had to choose among equal files."""
        last = next(at for at, step in enumerate(self._steps) if file in step.moves)
        is_guess = False
        for at in range(last, -1, -1):
            if file in (moves := self._steps[at].moves):
                is_guess |= file in self._twins(at)
                file = moves[file]
        return file, is_guess

    def _find_twins(self, at: int) -> set[str]:
        step = self._steps[at]
        assert self._project.git
        ids = blob_ids(self._project.git, step.base) if len(step.moves) > 1 else {}
        counts = Counter(ids[path] for path in step.moves if path in ids)
        return {path for path in step.moves if counts[ids.get(path, "")] > 1}


def in_url(path: str) -> str:
    return quote(os.fsencode(path))


def _spelled(path: str, address: str) -> str:
    """Accents stay readable, unless the address had them escaped."""
    if address.isascii() and "%" in address:
        return in_url(path)
    return re.sub(r"[^\w/]+", lambda found: in_url(found[0]), path)


def _starts_elsewhere(document: Document, mention: Mention) -> bool:
    start = mention.span[0]
    lead = document.source[max(0, start - _LONGEST_LEAD) : start]
    if mention.text.startswith("/"):  # In a command it is the machine's, or follows a variable.
        return mention.form == "command" or lead.endswith(("]", ")", '"', "'"))
    if mention.form != "command":
        return False
    in_code = lead.rpartition("`")[2] if mention.within else re.split(r"```|~~~", lead)[-1]
    return bool(_ELSEWHERE.search(in_code))


def _in_style_of(written: str, new: str, folder: str) -> str:
    path = posixpath.relpath(new or ".", folder or ".")
    start = re.match(r"\.?/" if not path.startswith("..") else "(?!)", written)
    return (start[0] if start else "") + path + "/" * written.endswith("/")
