import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from univocal.checks.audit.evidence import GRADE_OF
from univocal.checks.audit.kb.glossary.definitions import Definition
from univocal.checks.audit.kb.glossary.entities import read_entities
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.sentences import LONGEST_SENTENCE
from univocal.checks.audit.rules.contradiction.claims.opposites import are_contrary
from univocal.core.findings import SEVERITIES, Finding, Rule
from univocal.core.wording import clipped, quoted
from univocal.english.phrases import content_words
from univocal.english.quantities import Quantity, find_quantities, same_amount
from univocal.english.terms import term_key

RULE = Rule(
    __name__,
    "critical",
    "two specs define one entity differently",
    """The entries under `## Entities` are compared across spec files. Two definitions block when
they clash in a number, a negation or a pair of opposites, or share under half of their words. One
that rewords or extends the other, or describes the same source file, is a warning. The same
definition in another format, or a pointer to the other spec, is nothing. Between two features, a
clash is a warning and any other difference a hint.""",
    example={
        "specs/cargo.md": "# Cargo\n\n## Entities\n\n- `Manifest`: the goods aboard one ship\n",
        "specs/crew.md": "# Crew\n\n## Entities\n\n- `Manifest`: a weekly rota of pilots\n",
    },
    mended={"specs/crew.md": "# Crew\n\n## Entities\n\n- `Rota`: a weekly rota of pilots\n"},
)

_POINTER = re.compile(
    r"^\W*(?:see|as (?:defined )?in|defined in|same as|as above|unchanged|per)\b", re.I
)
_NEGATION = re.compile(r"\b(?:not|never|no|cannot|without)\b|n't\b", re.I)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    features = kb.feature_specs
    earlier: dict[str, list[Definition]] = {}
    for page in [*([] if kb.parent else kb.with_role("spec")), *features]:
        for entity in read_entities(page):
            is_english = entity.block.number not in page.foreign_blocks
            if not entity.meaning or _POINTER.match(entity.meaning) or not is_english:
                continue
            entity = entity._replace(meaning=entity.meaning[:LONGEST_SENTENCE])
            for name in entity.names:
                # `order` the field and `Order` the record are two things.
                others = earlier.setdefault(name[0] + term_key(name), [])
                rivals = (other for other in others if other.page is not page)
                found = (_compare(name, entity, other, page in features) for other in rivals)
                if finding := min(filter(None, found), key=_doubtfulness, default=None):
                    yield finding
                others.append(entity)


def _doubtfulness(finding: Finding) -> int:
    return SEVERITIES.index(GRADE_OF[finding.evidence].severity)


def _compare(name: str, later: Definition, first: Definition, in_feature: bool) -> Finding | None:
    words, first_words = _words(later.meaning), _words(first.meaning)
    clash = _clash(later.meaning, first.meaning, words, first_words)
    if words == first_words and not clash:
        return None
    is_past = later.page.is_record or first.page.is_record
    if in_feature or is_past:
        evidence = "clashing-features" if clash and not is_past else "own-view"
    elif _points_to_other(later, first) or not (clash or _differ(later, first, words, first_words)):
        evidence = "reworded"
    else:
        evidence = "other-meaning"
    return Finding(
        RULE,
        RULE.severity,
        f"Entity {name} defined differently in {first.page.path} vs {later.page.path}: "
        f"{quoted(first.meaning, 100)} vs {quoted(later.meaning, 100)}",
        "Keep one definition and point to it from the other spec, or rename one of the entities.",
        (later.locate_meaning(f"{name} here"), first.locate_meaning(f"{name} there")),
        subject=" | ".join([name, *sorted(clipped(d.meaning, 200) for d in (first, later))]),
        title=f"Entity {name} defined differently",
        evidence=evidence,
        blocks_if_pedantic=not is_past,
    )


@lru_cache(maxsize=4096)
def _quantities(meaning: str) -> list[Quantity]:
    return list(find_quantities(meaning, 0, len(meaning)))


@lru_cache(maxsize=4096)
def _words(meaning: str) -> set[str]:
    """With each quantity as its dimension, since amounts are compared apart."""
    for quantity in reversed(_quantities(meaning)):
        if quantity.dimension != "count":
            meaning = f"{meaning[: quantity.start]} {quantity.dimension} {meaning[quantity.end :]}"
    return set(content_words(meaning))


def _points_to_other(one: Definition, other: Definition) -> bool:
    for entity, page in ((one, other.page), (other, one.page)):
        stem = posixpath.splitext(posixpath.basename(page.path))[0]
        links = " ".join(mark.target for mark in entity.block.marked("link"))
        named = rf"\b{re.escape(stem)}(?:\.md| spec\b)" if stem.isalpha() else re.escape(stem)
        if re.search(named, f"{entity.meaning} {entity.remark} {links}"):
            return True
    return False


def _differ(one: Definition, other: Definition, words: set[str], other_words: set[str]) -> bool:
    """Whether they share few words, describe no common file, and each define one name."""
    files = [
        set(re.findall(r"[\w-]+\.[a-z]{1,4}\b", d.meaning)) - {"e.g", "i.e"} for d in (one, other)
    ]
    is_alike = 2 * len(words & other_words) >= min(len(words), len(other_words))
    return not (is_alike or files[0] & files[1]) and len(one.names) == len(other.names) == 1


def _clash(one: str, other: str, words: set[str], other_words: set[str]) -> bool:
    if _amounts_clash(one, other):
        return True
    if words == other_words and bool(_NEGATION.search(one)) != bool(_NEGATION.search(other)):
        return True
    own, others = (set(re.findall(r"[\w-]+", text.lower())[:60]) for text in (one, other))
    return any(are_contrary(a, b) for a in own - others for b in others - own)


def _amounts_clash(one: str, other: str) -> bool:
    """Whether both give amounts in one dimension, and agree on none of them."""
    agree: dict[str, bool] = {}
    for a, b in product(_quantities(one), _quantities(other)):
        if a.dimension == b.dimension and _counted(one, a) == _counted(other, b):
            agree[a.dimension] = agree.get(a.dimension) or same_amount(a.value, b.value, a, b)
    return not all(agree.values())


@lru_cache(maxsize=4096)
def _counted(meaning: str, quantity: Quantity) -> list[str]:
    """Bare numbers clash only where they count the same thing."""
    return content_words(meaning[quantity.end :])[:1] if quantity.dimension == "count" else []
