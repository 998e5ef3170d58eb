"""A figure that the change altered in one place, while other lines keep the old one."""

from collections.abc import Iterator
from functools import cache

from univocal.core.patterns import lazy
from univocal.facts.edits import Edit
from univocal.facts.kinds.figures_stated import Figure, changed_figures, figures_in, subject_of
from univocal.facts.model import Gone, Leftover
from univocal.facts.peers import Peers
from univocal.markdown.model import Document

# A figure that is everywhere means many things.
_MOST_LINES = 25
_FEWEST_WORDS = 4
# Outside a spec, each sample of settings chooses its own values.
_SETTING = lazy(r"""^[\s#-]*(?:export )?["']?[\w.-]+["']? ?[:=] *["']?\d""")
_KEYED_ROW = lazy(r"^\| *`(?:[^`]*\.)?([^`.]+)`")


def stale(peers: Peers) -> Iterator[Leftover]:
    changed = [(e, *pair) for e in peers.edits(changed_figures) for pair in changed_figures(e)]
    needles = {spelling for _, old, _ in changed for spelling in old.spellings}
    lines, read = list(peers.lines(needles)), cache(lambda line: list(figures_in(line)))
    gones: dict[tuple[str, str, str], Gone] = {}
    for edit, old, new in changed:
        home, found, spellings = edit.document.path, [], old.spellings
        subject = subject_of(edit.old) | _context(edit.document, edit.start, edit.new)
        # The same edit in several places is one.
        gone = Gone("value", old.text, new.text, "", home, old.number)
        gone = gones.setdefault((old.value, new.value, old.unit or old.after), gone)
        for document, start, line in lines:
            if not (any(s in line for s in spellings) and peers.must_agree(home, document.path)):
                continue
            if any(map(new.is_same, read(line))):
                continue
            is_close = peers.are_close(home, document.path)
            if not is_close and _are_apart(edit.old, line):
                continue
            in_a_spec = peers.is_in_a_layout(home) or peers.is_in_a_layout(document.path)
            is_twin = document.path != home and _is_copy(edit, line)
            for figure in filter(old.is_as_much_as, read(line)):
                if not (in_a_spec or is_twin or _count_alike(old, figure)):
                    continue
                shared = subject_of(line) & subject_of(edit.old)
                if is_close:
                    shared |= subject & subject_of(line)
                    shared |= subject_of(edit.old) & _context(document, start, line)
                weight = _weight(old, figure, shared, is_close or _is_copy(edit, line))
                span = start + figure.start, start + figure.start + len(figure.number)
                if weight and (mention := peers.left_behind(document, span, line)):
                    is_alike = (figure.value, new.size) == (old.value, old.size)
                    mended = _respelt(new.number, figure.number) if is_alike else None
                    found.append((is_close, Leftover(gone, mention, mended, weight)))
        yield from (left for is_close, left in found if is_close or len(found) <= _MOST_LINES)


def _are_apart(one: str, other: str) -> bool:
    """Whether either is a sample setting, or the row of a key that the other does not name."""
    keys = _KEYED_ROW.findall(one) + _KEYED_ROW.findall(other)
    is_named = subject_of(" ".join(keys)) <= subject_of(one) & subject_of(other)
    return not is_named or any(map(_SETTING.match, (one, other)))


def _count_alike(one: Figure, other: Figure) -> bool:
    """Ordinary pages are full of samples, versions and limits that only happen to be equal."""
    is_count = one.value.isdecimal() and len(one.value) > 1 and not (one.unit or other.unit)
    same_label = bool(one.after and one.before) and one.before == other.before
    return is_count and (same_label or one.after in other.then or other.after in one.then)


def _is_copy(edit: Edit, line: str) -> bool:
    return line.strip() == edit.old.strip() and len(subject_of(line)) > 2


def _respelt(new: str, old: str) -> str:
    """Code takes no commas."""
    return new if "," in old else new.replace(",", "")


def _context(document: Document, offset: int, line: str) -> frozenset[str]:
    """The words of its heading. A line that says little leans on the one before it too."""
    is_terse = len(subject_of(line)) < _FEWEST_WORDS
    lead_in = document.source[max(offset - 300, 0) : offset].rstrip().rpartition("\n")[2]
    at = document.source.rfind("\n#", 0, offset + 1) + 1
    heading = document.source[at : at + 200].partition("\n")[0] if at else ""
    return subject_of(f"{heading} {lead_in}" if is_terse else heading)


def _weight(old: Figure, other: Figure, shared: frozenset[str], is_close: bool) -> int:
    """How surely the two count the same thing; 0 if they may well not."""
    same_unit = bool(old.unit and other.unit)
    same_after = old.after in other.then or other.after in old.then
    same_before = bool(old.before) and old.before == other.before
    is_small = len(old.value) == 1 and not same_unit
    near = len(old.near & other.near)
    if not is_close:
        needs = 3 if len(old.value) == 1 else 1 if same_after and not same_unit else 2
        is_same = (same_unit or same_after or same_before) and len(shared) >= needs
        is_same |= len(shared) > needs + 2
        is_same &= same_after or not (old.after and other.after and not same_unit)
    elif same_unit:
        is_same = bool(shared)
    elif is_small:
        is_same = same_after or near > 1 or (same_before and not (old.after or other.after))
    else:
        is_same = same_after or near > 0 or len(shared) > 1
    return is_same * (2 * (same_unit + same_after + same_before + is_close) + near + len(shared))
