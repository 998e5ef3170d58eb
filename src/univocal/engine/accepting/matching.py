"""Which of today's faults were known before: in the baseline, or at the merge base."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from univocal.core.catalogue import CHECK_OF, SPLIT_FROM
from univocal.core.digest import digest
from univocal.core.findings import SEVERITIES, Finding, Location, Member, Severity
from univocal.core.grouping import grouped
from univocal.core.patterns import lazy
from univocal.decisions.registry import usable_decisions
from univocal.project.project import Project

_WORD = lazy(r"\w+")
_REACH = 80
# A blank line, or the start of a list item, heading or table row.
_BLOCK_EDGE = lazy(r"\n[ \t>]*(?:\n|[-*+#|]|\d+[.)] )")


class Key(NamedTuple):
    paths: tuple[str, ...]
    rule: str
    about: str


class Entry(NamedTuple):
    """One known fault, for each of the `near` digests."""

    key: Key
    severity: Severity
    near: tuple[str, ...]
    """A digest of the words beside each copy. It tells the old copies from a new one."""


class Fault:
    """A finding, or one member of a group."""

    def __init__(self, project: Project, finding: Finding, member: Member | None) -> None:
        self._project, self._finding, self.member = project, finding, member
        paths = [member.place.path] if member else sorted({at.path for at in finding.locations})
        self.key = Key(tuple(paths), finding.rule.id, member.about if member else finding.subject)
        lowered = finding.severity == "critical" and member and not member.can_block
        self.severity: Severity = "warning" if lowered else finding.severity

    @cached_property
    def near(self) -> str:
        place = self.member.place if self.member else self._finding.locations[0]
        words = " ".join(_words_around(self._project, place)).lower()
        return digest(words.encode(errors="replace")).hex()[:4]


def faults_of(project: Project, finding: Finding) -> list[Fault]:
    return [Fault(project, finding, member) for member in finding.members or [None]]


def entries_of(faults: Iterable[Fault]) -> list[Entry]:
    copies = grouped(((fault.key, fault.severity), fault.near) for fault in faults)
    return sorted(Entry(*kind, tuple(sorted(near))) for kind, near in copies.items())


def as_entries(project: Project, findings: Iterable[Finding]) -> list[Entry]:
    return entries_of(fault for finding in findings for fault in faults_of(project, finding))


def known_faults(project: Project, entries: Iterable[Entry], faults: list[Fault]) -> set[Fault]:
    """The faults that the entries account for. Each recorded copy accounts for one at most."""
    neutral = _neutral_keys(project)
    copies: dict[Key, list[_Copy]] = {}
    for key, severity, near in _under_todays_rules(entries, faults):
        copies.setdefault(neutral(key), []).extend(_Copy(key.paths, severity, n) for n in near)
    present = grouped((neutral(fault.key), fault) for fault in faults)

    known: set[Fault] = set()
    elsewhere: dict[tuple[str, str], list[Fault]] = {}
    for key, same in present.items():
        new = _pair_in_place(same, copies.setdefault(key, []))
        known.update(set(same).difference(new))
        elsewhere.setdefault((key.rule, key.about), []).extend(new)
    spare = grouped(((key.rule, key.about), copy) for key, left in copies.items() for copy in left)
    for about, new in elsewhere.items():
        if new and spare.get(about):
            known.update(_pair_moved(new, spare[about], project.tree.files.__contains__))
    unmatched = [key for key, left in copies.items() if left and key[1:] not in elsewhere]
    if unmatched:
        keyed = ((key, fault) for key, same in present.items() for fault in same)
        unknown = [(key, fault) for key, fault in keyed if fault not in known]
        known.update(_paired_anew(unknown, unmatched, copies))
    return known


def _paired_anew(
    new: list[tuple[Key, Fault]], unmatched: list[Key], recorded: Iterable[Key]
) -> Iterator[Fault]:
    """Among three statements that conflict, the order of the files decides which are paired."""
    sides = {(key.rule, side) for key in recorded for side in key.about.split(" | ")}
    for key, fault in new:
        own = key.about.split(" | ")
        if len(own) == 2 and all((key.rule, side) in sides for side in own):
            old = (k for k in unmatched if k.rule == key.rule and {*own} & {*k.about.split(" | ")})
            if former := next(old, None):
                unmatched.remove(former)
                yield fault


def _under_todays_rules(entries: Iterable[Entry], faults: list[Fault]) -> Iterator[Entry]:
    """An entry of a rule that was since split quotes a sentence, and stands for its members."""
    heirs: dict[tuple[tuple[str, ...], str], list[tuple[Fault, str]]] = {}
    for fault in faults:
        if fault.member and (older := SPLIT_FROM.get(fault.key.rule)):
            heirs.setdefault((fault.key.paths, older), []).append((fault, fault.member.name))
    for entry in entries:
        paths, rule, sentence = entry.key
        taken: dict[str, list[Fault]] = {}
        for fault, name in heirs.get((paths, rule), ()):
            if name in sentence and (fault.near in entry.near or sentence in fault.key.about):
                taken.setdefault(name, []).append(fault)
        for name, own in taken.items():
            own.sort(key=lambda fault: fault.near not in entry.near)
            yield from entries_of(own[: sentence.count(name) * len(entry.near)])
        if not taken:
            yield entry


class _Copy(NamedTuple):
    paths: tuple[str, ...]
    severity: Severity
    near: str


def _neutral_keys(project: Project) -> Callable[[Key], Key]:
    """Keys that `univocal fix` does not change, so that applying a decision blocks no commit."""
    decisions = usable_decisions(project.tree)
    if not (decisions.preferred or project.settings.drift.spelling):
        return lambda key: key
    from univocal.english.terms import term_key
    from univocal.english.varieties import in_variety

    def worded_alike(text: str) -> str:
        return term_key(_WORD.sub(lambda word: in_variety(word[0], "us"), text.lower()))

    terms = {*decisions.preferred, *decisions.preferred.values()}
    canonical = {
        worded_alike(term): worded_alike(decisions.canonical(term)) for term in sorted(terms)
    }
    any_term = re.compile("|".join(map(re.escape, sorted(canonical, key=len, reverse=True))))

    def neutral(key: Key) -> Key:
        if CHECK_OF.get(key.rule) != "audit":  # Only its findings are known by their wording.
            return key
        without_articles = re.sub(r"\ban?\b", "", key.about.lower())
        sides = map(worded_alike, without_articles.split(" | "))
        worded = (any_term.sub(lambda found: canonical.get(found[0], ""), side) for side in sides)
        return key._replace(about=" | ".join(sorted(worded)))

    return neutral


def _pair_in_place(faults: list[Fault], copies: list[_Copy]) -> list[Fault]:
    """Use up the copies that account for faults of the same files; return the other faults."""
    if len(faults) == len(copies) or not copies:
        new = [] if copies else faults
        copies.clear()
        return new
    recorded, present = Counter(c.near for c in copies), Counter(f.near for f in faults)
    changed = [fault for fault in faults if not _take(recorded, fault.near)]
    unseen = [copy for copy in copies if not _take(present, copy.near)]
    # What is left on both sides is the same text, reworded.
    copies[:] = unseen[len(changed) :]
    return changed[len(unseen) :]


def _pair_moved(
    faults: list[Fault], copies: list[_Copy], exists: Callable[[str], bool]
) -> Iterator[Fault]:
    """The faults that moved to another file, or whose file was renamed."""
    pools = grouped(((copy.severity, copy.near), copy) for copy in copies)
    reworded = []
    for fault in faults:
        pool = next(filter(None, (pools.get((s, fault.near)) for s in _as_severe(fault))), None)
        if pool:
            pool.pop()
            yield fault
        else:
            reworded.append(fault)
    left = [copy for pool in pools.values() for copy in pool]
    # A term is no text of its own: used in other words in another file, it is a new use.
    if faults[0].member:
        left = [copy for copy in left if not all(map(exists, copy.paths))]
    spare: Counter[str] = Counter(copy.severity for copy in left)
    yield from (f for f in reworded if any(_take(spare, s) for s in _as_severe(f)))


def _as_severe(fault: Fault) -> tuple[Severity, ...]:
    """A sentence that only warned in a note is a new fault once it blocks in a spec."""
    return SEVERITIES[SEVERITIES.index(fault.severity) :: -1]


def _take(stock: Counter[str], item: str) -> bool:
    if stock[item] <= 0:
        return False
    stock[item] -= 1
    return True


def _words_around(project: Project, place: Location) -> list[str]:
    document = project.page(place.path)
    if document is None or not place.text:
        return [place.text]
    start = document.offset(place)
    end = start + len(place.text)
    before = _BLOCK_EDGE.split(document.source[max(start - _REACH, 0) : start])[-1]
    after = _BLOCK_EDGE.split(document.source[end : end + _REACH])[0]
    return [*_WORD.findall(before)[-2:], *_WORD.findall(place.text), *_WORD.findall(after)[:2]]
