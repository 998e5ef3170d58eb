import posixpath
import re
from collections.abc import Iterator
from itertools import product

from univocal.checks.audit.kb.definitions import Definition, read_entities
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.sentences import LONGEST_SENTENCE
from univocal.checks.audit.rules.contradiction.words import positive
from univocal.core.findings import Finding, Rule
from univocal.core.patterns import lazy
from univocal.core.wording import clipped, quoted
from univocal.english.lists import lines
from univocal.english.quantities import find_quantities, same_amount
from univocal.english.terms import term_key
from univocal.english.words import content_words, lemma

RULE = Rule(
    __name__,
    "critical",
    "two specs define one entity differently",
    """The entries under `## Entities` are compared across spec files. Two definitions block when
they clash in a number, a negation or a pair of opposites, or share under half of their words. One
that rewords or extends the other is a warning. Between two features, only a clash warns.""",
    example={
        "specs/cargo.md": "# Cargo\n\n## Entities\n\n- `Manifest`: the goods aboard one ship\n",
        "specs/crew.md": "# Crew\n\n## Entities\n\n- `Manifest`: a weekly rota of pilots\n",
    },
    mended={"specs/crew.md": "# Crew\n\n## Entities\n\n- `Rota`: a weekly rota of pilots\n"},
)

_POINTER = lazy(r"^\W*(?:see|as (?:defined )?in|defined in|same as|as above|unchanged|per)\b", re.I)
_NEGATION = lazy(r"\b(?:not|never|no|cannot|without)\b|n't\b", re.I)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    features = kb.feature_specs
    earlier: dict[str, list[Definition]] = {}
    for page in [*([] if kb.parent else kb.with_role("spec")), *features]:
        for entity in () if page.is_record else read_entities(page):
            is_english = entity.block.number not in page.foreign_blocks
            if not entity.meaning or _POINTER.match(entity.meaning) or not is_english:
                continue
            entity = entity._replace(meaning=entity.meaning[:LONGEST_SENTENCE])
            for name in entity.names:
                # `order` the field and `Order` the record are two things.
                others = earlier.setdefault(name[0] + term_key(name), [])
                rivals = (other for other in others if other.page is not page)
                doubts = [(_doubt(entity, other, page in features), other) for other in rivals]
                if found := [(doubt, other) for doubt, other in doubts if doubt is not None]:
                    doubt, first = min(found, key=lambda pair: bool(pair[0]))
                    yield _finding(name, entity, first, doubt)
                others.append(entity)


def _doubt(one: Definition, other: Definition, in_feature: bool) -> str | None:
    """None when the two agree; else why they might, or "" if they cannot."""
    words, other_words = _words(one.meaning), _words(other.meaning)
    clash = _clash(one.meaning, other.meaning, words == other_words)
    if in_feature or (words == other_words and not clash):
        return "each feature may have its own" if clash else None
    files = [set(re.findall(r"[\w-]+\.[a-z]{1,4}\b", own.meaning)) for own in (one, other)]
    is_alike = 2 * len(words & other_words) >= min(len(words), len(other_words))
    is_alike |= bool(files[0] & files[1] - {"e.g", "i.e"}) or len(one.names + other.names) > 2
    is_sure = (clash or not is_alike) and not (_points_to(one, other) or _points_to(other, one))
    return "" if is_sure else "one may reword, extend or point to the other"


def _finding(name: str, later: Definition, first: Definition, doubt: str) -> Finding:
    return RULE.finding(
        f"Entity {name} defined differently in {first.page.path} vs {later.page.path}: "
        f"{quoted(first.meaning, 100)} vs {quoted(later.meaning, 100)}",
        "Keep one definition and point to it from the other spec, or rename one of the entities.",
        (later.locate_meaning(f"{name} here"), first.locate_meaning(f"{name} there")),
        subject=" | ".join([name, *sorted(clipped(d.meaning, 200) for d in (first, later))]),
        title=f"Entity {name} defined differently",
        why="both specs are current, and the definitions differ",
        doubt=doubt,
    )


def _words(meaning: str) -> set[str]:
    """With each quantity as its dimension, since amounts are compared apart."""
    for quantity in list(find_quantities(meaning, 0, len(meaning)))[::-1]:
        if quantity.dimension != "count":
            meaning = f"{meaning[: quantity.start]} {quantity.dimension} {meaning[quantity.end :]}"
    return set(content_words(meaning))


def _points_to(entity: Definition, other: Definition) -> bool:
    stem = posixpath.splitext(posixpath.basename(other.page.path))[0]
    links = " ".join(mark.target for mark in entity.block.marked("link"))
    named = rf"\b{re.escape(stem)}(?:\.md| spec\b)" if stem.isalpha() else re.escape(stem)
    return bool(re.search(named, f"{entity.meaning} {entity.remark} {links}"))


def _clash(one: str, other: str, have_same_words: bool) -> bool:
    """Whether they agree on no amount of some dimension, or differ by a negation or an opposite."""
    agree: dict[str, bool] = {}
    for a, b in product(*(find_quantities(text, 0, len(text)) for text in (one, other))):
        # Bare numbers clash only where they count the same thing.
        counts_the_same = content_words(one[a.end :])[:1] == content_words(other[b.end :])[:1]
        if a.dimension == b.dimension and (a.dimension != "count" or counts_the_same):
            agree[a.dimension] = agree.get(a.dimension) or same_amount(a.value, b.value, a, b)
    is_denied = have_same_words and bool(_NEGATION.search(one)) != bool(_NEGATION.search(other))
    own, others = (set(re.findall(r"[\w-]+", text.lower())) for text in (one, other))
    contrasts = [set(map(lemma, line.split())) for line in lines("claims", "contrasts")]
    are_opposed = any(
        positive(a) == (positive(b)[0], not positive(b)[1]) or {lemma(a), lemma(b)} in contrasts
        for a, b in product(own - others, others - own)
    )
    return is_denied or are_opposed or not all(agree.values())
