"""What to write for a path that moved, when nothing else could be meant."""

import os
import posixpath
import re
from functools import cache
from urllib.parse import quote, unquote

from univocal.facts.code import Code
from univocal.facts.model import Mention
from univocal.facts.moves import Moves
from univocal.facts.removals import Removals
from univocal.markdown.links import resolve

_LOOK_BACK = 2000
# After these, a command's path starts from another folder, or belongs to another day.
_ELSEWHERE = re.compile(r"(?<![\w-])(?:cd|pushd) |\b(?:mv|git (?:log|show|checkout|diff)) .*\Z")


class Mender:
    def __init__(self, code: Code, changes: list[Removals], moves: Moves) -> None:
        self._code, self._changes, self._moves = code, changes, moves
        self._surely_at = cache(self._follow)

    def mended(self, mention: Mention, old: str, folder: str | None) -> str | None:
        """`folder` is the one that the mention starts from, if that is known."""
        new, text = self._surely_at(old), mention.text
        if new is None or mention.form == "tree":
            return None
        if mention.form == "link":
            target = resolve(mention.document.path, text)
            is_site_address = target and target.path != old and not text.startswith("/")
            return None if is_site_address else self.relinked(mention, old, new)
        if folder is None or re.search(r"[^\w./@+-]", new) or _starts_elsewhere(mention):
            return None
        written = posixpath.normpath(text.strip("/"))
        if "/" not in written and posixpath.dirname(new) != folder:
            return None  # A bare name may mean any file of that name.
        others = {*self._code.ending_in(written), *[written] * (written in self._moves.files_in)}
        is_ambiguous = mention.form != "import" and others - {old, new}
        return None if is_ambiguous else _in_style_of(text, new, folder)

    def relinked(self, link: Mention, old: str, new: str) -> str | None:
        address = re.split(r"[#?]", link.text)[0]
        plain, rest = unquote(address).rstrip("/"), link.text[len(address) :]
        if (old != new and self._surely_at(old) != new) or link.place.text != link.text:
            return None
        if plain.startswith(("/", "http:", "https:")) and plain.endswith(f"/{old}"):
            start = address.rstrip("/").rsplit("/", old.count("/") + 1)[0]
            return f"{start}/{_spelled(new, address)}{'/' * address.endswith('/')}{rest}"
        if posixpath.basename(plain) != posixpath.basename(old) or plain.startswith("/"):
            return None  # A site's address, which only its generator can make.
        path = _in_style_of(address, new, posixpath.dirname(link.document.path))
        return _spelled(path, address) + rest

    def _follow(self, old: str) -> str | None:
        """Its successor, unless a name on the way was used again or a folder was split."""
        new = self._moves.successor(old)
        ends = ((file[len(old) :], self._trace(file)) for file in self._moves.files_in[old])
        arrived = [now == f"{new}{end}" or now.startswith(f"{new}/") for end, now in ends if now]
        return new if arrived and all(arrived) else None

    def _trace(self, file: str) -> str:
        """Where it is since it last left, if git did not have to guess."""
        last = next(at for at, change in enumerate(self._changes) if file in change.moves)
        for change in self._changes[last::-1]:
            file = "" if file in change.guessed else change.moves.get(file, file)
        return file


def in_url(path: str) -> str:
    return quote(os.fsencode(path))


def _spelled(path: str, address: str) -> str:
    """Accents stay readable, unless the address had them escaped."""
    if address.isascii() and "%" in address:
        return in_url(path)
    return re.sub(r"[^\w/]+", lambda found: in_url(found[0]), path)


def _starts_elsewhere(mention: Mention) -> bool:
    before = mention.document.source[max(0, mention.span[0] - _LOOK_BACK) : mention.span[0]]
    if mention.text.startswith("/"):  # In a command it is the machine's, or follows a variable.
        return mention.form == "command" or before.endswith(("]", ")", '"', "'"))
    in_code = before.rpartition("`")[2] if mention.within else re.split(r"```|~~~", before)[-1]
    return mention.form == "command" and bool(_ELSEWHERE.search(in_code))


def _in_style_of(written: str, new: str, folder: str) -> str:
    path = posixpath.relpath(new or ".", folder or ".")
    start = re.match(r"\.?/" if not path.startswith("..") else "(?!)", written)
    return (start[0] if start else "") + path + "/" * written.endswith("/")
