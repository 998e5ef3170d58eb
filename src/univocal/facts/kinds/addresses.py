"""An address that the change replaced in one page, while others keep it."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from univocal.core.patterns import lazy
from univocal.facts.edits import Edit
from univocal.facts.model import Gone, Leftover
from univocal.facts.peers import Peers

# A bare host has too many uses, so it needs a path or a port.
_ADDRESS = lazy(r"""\bhttps?://[\w.-]+[:/][^\s<>()\[\]"'`|*]*[\w=]""")
_LEAST_LIKENESS = 0.45


def stale(peers: Peers) -> Iterator[Leftover]:
    gones: dict[str, Gone] = {}
    for edit in peers.edits(replaced_addresses):
        for old, new in replaced_addresses(edit).items():
            if old not in _ADDRESS.findall(edit.document.source):
                gones.setdefault(old, Gone("url", old, new, "", edit.document.path))
    for document, start, line in peers.lines(gones):
        for found in _ADDRESS.finditer(line):
            gone, span = gones.get(found[0]), (start + found.start(), start + found.end())
            is_bound = gone and peers.must_agree(gone.home, document.path)
            if gone and is_bound and (mention := peers.left_behind(document, span, line)):
                yield Leftover(gone, mention, gone.now)


def replaced_addresses(edit: Edit) -> dict[str, str]:
    before, after = _ADDRESS.findall(edit.old), _ADDRESS.findall(edit.new)
    lost, come = [a for a in before if a not in after], [a for a in after if a not in before]
    return {old: new for old, new in zip(lost, come, strict=False) if _succeeds(old, new)}


def _succeeds(old: str, new: str) -> bool:
    """A link that is made more exact, or sent to another site's page, leaves the old one right."""
    if new.startswith((f"{old}/", f"{old}#", f"{old}?")):
        return False
    host, _, path = old.split("/", 2)[2].partition("/")
    new_host, _, new_path = new.split("/", 2)[2].partition("/")
    if host != new_host:
        return path == new_path and (bool(path) or host.split(":")[0] == new_host.split(":")[0])
    return SequenceMatcher(None, path, new_path).ratio() >= _LEAST_LIKENESS
