import html
import os
import re
from collections.abc import Iterator

from univocal.checks.vocab.pattern import Pattern
from univocal.checks.vocab.rules.examples import ACCEPT, UNPINNED
from univocal.checks.vocab.vale.config import ValeConfig
from univocal.checks.vocab.verdicts import Verdicts
from univocal.core.errors import UnreadableError
from univocal.core.findings import Finding, Notice, Rule
from univocal.repo.encoding import decode

# Only ASCII, so that no accent, script or way to compose them can hide a word's edge.
_RUN = re.compile(r"[a-z0-9]+")
_INLINE_MARKUP = re.compile(r"<[^<>\s]*>|\]\([^()\s]*\)|[*_`~\\\[\]\u00ad]")

RULE = Rule(
    __name__,
    severity="info",
    summary="a Vale entry is in none of the files that Vale checks",
    explanation=(
        "No file of a type that the Vale config checks has the entry, in any case, even in code."
        " Keep it if it should enforce a spelling in future text, or if Vale also checks text that"
        " git does not hold."
    ),
    example=UNPINNED | {ACCEPT: "webhook\nsidecar\n"},
    mended={ACCEPT: "webhook\n"},
)


def check(verdicts: Verdicts) -> Iterator[Finding]:
    left = verdicts.others
    for loader in verdicts.loaders:
        mine = {e.pattern for e in left if loader in verdicts.loaders_of[e.location.path]}
        used = mine - _absent(verdicts, loader.config, mine) if mine else mine
        left = [entry for entry in left if entry.pattern not in used]
    remedy = "Delete this line, unless it is there for text still to come."
    return (verdicts.finding(RULE, e, "is in no file that Vale checks", remedy) for e in left)


def _absent(verdicts: Verdicts, config: ValeConfig, patterns: set[Pattern]) -> set[Pattern]:
    """Those that no reading of the files could hold; none when there is no text to judge by."""
    project, tree = verdicts.project, verdicts.project.tree
    # `exclude` does not apply: Vale knows nothing of it.
    checked = (path for path in tree.paths if path.endswith(config.suffixes))
    paths = [path for path in checked if not any(_is_vales_own(path, c) for c in verdicts.configs)]
    rules = tree.read_many(p for p in tree.paths if p.endswith(".yml") and config.holds(p))
    # Such a rule, which any package may bring, spares a word that only contains an entry.
    within_words = config.packages or any(b"capitalization" in rule for _, rule in rules)
    left = {p: [set(_RUN.findall(word)) for word in p.spellings] for p in patterns}
    seen: set[str] = set()
    for path in paths:
        try:
            text = decode(tree.read(path)).text
        except UnreadableError:
            # `[*]` takes in images and archives too; a suffix that the config names is text.
            is_text = project.is_markdown(path) or path.rpartition(".")[2] in config.suffixes
            if is_text and os.path.isfile(project.root / path):
                message = f"unused entries were not looked for, because {path} cannot be read"
                verdicts.notices.append(Notice(config.path, 1, message))
                return set()
            continue
        seen.update(text.split())
        runs = _runs(text)
        left = {p: words for p, words in left.items() if not any(w <= runs for w in words)}
    written = " ".join(seen)
    lower, all_runs = written.lower(), " ".join(_runs(written))

    def may_occur(pattern: Pattern) -> bool:
        if not pattern.words or pattern.has_bare_choice:
            return pattern.prefix in all_runs
        words, text = (pattern.spellings, lower) if pattern.any_case else (pattern.words, written)
        return within_words and any(all(part in text for part in w.split()) for w in words)

    return {pattern for pattern in left if seen and not may_occur(pattern)}


def _is_vales_own(path: str, config: ValeConfig) -> bool:
    is_data = path.endswith((".yml", "/accept.txt", "/reject.txt"))
    return path == config.path or (is_data and path.startswith(f"{config.styles}/"))


def _runs(text: str) -> set[str]:
    """Its runs of letters and digits, both with and without the markup inside words."""
    chunks = set(text.split())
    marked = html.unescape(" ".join(chunk for chunk in chunks if not chunk.isalnum()))
    return set(_RUN.findall(" ".join([*chunks, marked, _INLINE_MARKUP.sub("", marked)]).lower()))
