"""Whether a vague phrase is what its sentence demands, or stands beside that."""

import re

from univocal.checks.audit.kb.labels import MODAL
from univocal.checks.audit.kb.modes import THEN
from univocal.checks.audit.kb.page import Statement
from univocal.checks.audit.rules.vague_requirement.phrases import Hit
from univocal.english.lists import word_set
from univocal.english.words import WORD, lemma

_FARTHEST_WORDS = 16
_CONDITION = re.compile(r"(?:given|when|whenever|while|where|if|unless|once)\b", re.I)
_LEAVES_THE_DEMAND = re.compile(
    r"[;:—]| - |\b(?:because|since|so|in order to|e\.g|for (?:example|instance)|such as|if|when"
    r"|whose|unless|which|who|but|how|whether|although|though|rather than|instead of|ensuring"
    r"|allowing|enabling|making|to (?:help|keep|make|allow|avoid|ensure|let|enable|prevent|improve"
    r"|support|provide|maintain|reduce|facilitate))\b",
    re.I,
)
_ENDS_A_VERB = re.compile(
    r"\b(?:allow|provide|wait|keep|kept|retain|store|cache)\w* (?:\w+ )?for $"
)
_HEDGES_A_FACT = re.compile(
    r" (?:not|(?:\w+ly |also |even )?(?:be(?! \w\w+ed\b)|have|exist|differ|vary|need|want|seem))\b"
)


def demand_start(statement: Statement) -> int:
    """Where an opening condition ends."""
    prose, start, end = statement.block.prose, statement.start, statement.end
    if not _CONDITION.match(prose, start):
        return start
    if then := THEN.search(prose, start, end):
        return then.end()
    modal = MODAL.search(prose, start, end)
    comma = prose.rfind(",", start, modal.start()) if modal else prose.find(",", start, end)
    return comma + 1 if comma >= 0 else modal.start() if modal else end


def is_demanded(statement: Statement, hit: Hit) -> bool:
    prose, start = statement.block.prose, demand_start(statement)
    if hit.start < start:
        return hit.family == "escape" and hit.start == statement.start
    before, after = prose[start : hit.start], prose[hit.end : statement.end]
    modals = list(MODAL.finditer(before))
    if hit.tier == "after must" and not (modals or statement.opening or hit.family == "open-ended"):
        return False
    between = re.sub(r"\([^()]*\)", "", before[modals[-1].end() :] if modals else before)
    if before.endswith(" for ") and hit.family != "time" and not _ENDS_A_VERB.search(before):
        return False  # A purpose: "an index for fast search".
    if before.endswith(" to ") and hit.phrase.endswith("ly") and _is_purpose(before):
        return False
    if "(" in between or re.search(r"→| [-=]> ", after):
        return hit.family == "escape"
    if hit.phrase.lower() == "might" and _HEDGES_A_FACT.match(after):
        return False
    # "This is appropriate" and "it would be reasonable to" are remarks.
    is_remark = not modals and re.search(r"\b(?:this|it|that)(?: \w+){1,2} $", between, re.I)
    is_near = len(between.split()) <= _FARTHEST_WORDS
    leaves = _LEAVES_THE_DEMAND.search(between) or _has_its_own_verb(statement, hit, start)
    return is_near and not is_remark and not leaves


def _is_purpose(before: str) -> bool:
    """Whether an infinitive after these words says what for, and not what is demanded."""
    leading = set(map(lemma, WORD.findall(before.lower())))
    return leading.isdisjoint(word_set("vague-context", "before a demanded infinitive"))


def _has_its_own_verb(statement: Statement, hit: Hit, start: int) -> bool:
    """Whether it is part of a purpose, as in "must offer paging to fetch results efficiently"."""
    tokens = [token for token in statement.tokens if start <= token.start < hit.start]
    verbs = [at for at, token in enumerate(tokens) if token.tag == "verb"]
    if len(verbs) < 2 or tokens[verbs[-1] - 1].word != "to":
        return False
    return _is_purpose(" ".join(token.word for token in tokens[: verbs[-1]]))
