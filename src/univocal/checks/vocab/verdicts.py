"""What the rules that need no upstream are given. An entry gets one verdict at most."""

from functools import cached_property
from itertools import pairwise

from univocal.checks.rules import run_rules
from univocal.checks.vocab.entries import Entry, Index, LocalFile
from univocal.checks.vocab.pattern import refusal, slip
from univocal.checks.vocab.vale.config import Discovery, Loader
from univocal.core.errors import CheckError
from univocal.core.findings import CheckResult, Finding, Rule
from univocal.core.wording import quoted
from univocal.project.project import Project


class Verdicts:
    def __init__(self, project: Project, found: Discovery, settled: set[tuple[str, int]]) -> None:
        """The `settled` lines are duplicates of the upstream, which is fault enough."""
        own = {path for loader in found.own for path in loader.files}
        self.project, self.configs = project, [loader.config for loader in found.loaders]
        self.loaders = [loader for loader in found.loaders if own.intersection(loader.files)]
        paths = sorted({path for loader in self.loaders for path in loader.files})
        self._files = {path: LocalFile(project, path) for path in paths}
        self.files = [file for path, file in self._files.items() if path in own]
        self.notices = [notice for file in self.files for notice in file.notices]
        self.loaders_of = {p: [each for each in self.loaders if p in each.files] for p in own}
        entries = (entry for file in self.files for entry in file.read_by_vale)
        self._judged = [entry for entry in entries if entry.location[:2] not in settled]

    def finding(self, rule: Rule, entry: Entry, problem: str, remedy: str) -> Finding:
        """A change to a config that loads the entry, or to its vocabularies, may cause it."""
        causes = {loader.config.path for loader in self.loaders_of[entry.location.path]}
        if rule.id == "redundant-entry":
            causes |= {other.location.path for other in self.redundant[entry]}
        message, data = f"{quoted(entry.text, 60)} {problem}", {"entry": entry.text}
        finding = rule.finding(message, remedy, [entry.location], entry.text, data=data)
        return finding._replace(caused_by=frozenset(causes))

    @cached_property
    def invalid(self) -> dict[Entry, tuple[str, str]]:
        """Each with its problem and remedy."""
        mistakes = {e: why for e in self._judged if (why := refusal(e.pattern) or slip(e.text))}
        remedy = "Start a comment with one # and a space, in a file with no byte order mark."
        comments = (comment for file in self.files for comment in file.false_comments)
        return mistakes | {c: (why[0], remedy) for c in comments if (why := refusal(c.pattern))}

    @cached_property
    def redundant(self) -> dict[Entry, list[Entry]]:
        """Under every config that loads it. Each with those that do its work."""
        under = {loader.config.path: self._redundant_under(loader) for loader in self.loaders}
        answers: dict[Entry, list[list[Entry]]] = {}
        for entry in self._judged:
            loaders = self.loaders_of[entry.location.path]
            answers[entry] = [under[loader.config.path].get(entry, []) for loader in loaders]
        return {entry: others[0] for entry, others in answers.items() if all(others)}

    @property
    def others(self) -> list[Entry]:
        return [e for e in self._judged if e not in self.invalid and e not in self.redundant]

    def _redundant_under(self, loader: Loader) -> dict[Entry, list[Entry]]:
        entries = (entry for path in loader.files for entry in self._files[path].read_by_vale)
        loaded = Index(entry for entry in entries if entry not in self.invalid)
        is_all_seen = all(loader.vocabularies.values())
        found: dict[Entry, list[Entry]] = {}
        for alike in loaded.by_text.values():
            # With two casings the last one wins, and only within a file is the order certain.
            is_agreed = is_all_seen and len({entry.text for entry in alike}) == 1
            for one, other in pairwise(alike):
                is_near = is_agreed or one.location.path == other.location.path
                if is_near and one.text == other.text:
                    found[other] = found.get(one, [one])
        return found | {e: covers for e in loaded.entries if (covers := _covers(e, loaded))}


def _covers(entry: Entry, loaded: Index) -> list[Entry]:
    """Entries that accept all its words, and that Vale tries first because they are longer."""
    pattern, covers = entry.pattern, []
    for word in () if pattern.has_bare_choice else sorted(pattern.words or ()):
        # In lower case, as Vale has it, a [^...] matches other words.
        able = [e for e in loaded.accepting(word, pattern) if "[^" not in e.text]
        longest = max(able, key=lambda other: other.rank, default=entry)
        if longest.rank <= entry.rank:
            return []
        covers.append(longest)
    return list(dict.fromkeys(covers))


def judge(project: Project, found: Discovery, compared: CheckResult) -> CheckResult:
    """Adds to the result of the comparison."""
    duplicates = (f.locations[0] for f in compared.findings if f.rule.id == "duplicate-entry")
    settled = {(project.tree.target_of(at.path) or at.path, at.line) for at in duplicates}
    concerned = [path for each in found.loaders for path in (each.config.path, *each.files)]
    rules = ("invalid-entry", "redundant-entry", "unused-entry")
    try:
        verdicts = Verdicts(project, found, settled)
        # A commit of text alone shows none of their findings, so it need not wait for them.
        findings, crashes = run_rules(rules if project.is_wanted(concerned) else (), verdicts)
    except CheckError as error:
        return compared._replace(status="error", message=str(error))
    summary = {
        "configs": [loader.config.path for loader in found.own],
        "local_files": len(verdicts.files),
        "local_entries": sum(len(file.entries) for file in verdicts.files),
    }
    invalid = {f.locations[0][:2] for f in findings if f.rule.id == "invalid-entry"}
    notices = dict.fromkeys([*compared.notices, *verdicts.notices, *found.broken])
    return compared._replace(
        status="ran",
        findings=(*compared.findings, *sorted(findings, key=lambda f: f.locations[0])),
        summary=compared.summary or summary,
        crashes=(*compared.crashes, *crashes),
        notices=tuple(notice for notice in notices if notice[:2] not in invalid),
    )
