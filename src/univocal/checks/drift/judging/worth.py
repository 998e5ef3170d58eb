"""Candidates that are right, but that few maintainers would act on, lose confidence."""

import re
from collections.abc import Mapping, Set
from itertools import islice

from univocal.checks.drift.corpus.inventory import Inventory
from univocal.checks.drift.corpus.uses import Use
from univocal.checks.drift.judging.candidate import Candidate
from univocal.decisions.model import Decisions
from univocal.english.lists import word_set
from univocal.english.words import readings, singular
from univocal.markdown.model import Document

_PREFIXES = word_set("drift-word-parts", "prefixes") | word_set("decisions", "prefixes")
_KNOWN_NAMES = word_set("drift-names", "names", "acronyms", "commands")
_DETERMINERS = word_set("function-words", "determiners", "quantifiers")
_MOST_TRIED = 20
_CLEAR_MAJORITY = 2
_NAME_MAJORITY = 1.5
_FIRM_HABIT = 10
"""Against fewer uses than this for each of its own, another form is less surely a slip."""
_FEW_PAGES = 20_000
"""In fewer characters than this, a handful of uses is all the habit that a project can show."""
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|_")
_BLOG_SHARE = 0.8
"""Where so many of the pages are dated, those are what the project maintains."""


def weighed(
    candidate: Candidate,
    inventory: Inventory,
    documents: Mapping[str, Document],
    named: Set[str],
    guests: tuple[str, ...],
) -> Candidate:
    cluster = candidate.cluster
    if candidate.confidence == "low" or cluster.rename:
        return candidate
    if doubt := _doubt(candidate, inventory, documents, named, guests):
        return candidate._replace(cluster=cluster._replace(doubt=doubt), disposition="ambiguous")
    is_lone = sum(len(term.uses) for term in candidate.others) == 1
    if is_lone and candidate.confidence == "high" and len(candidate.suggested.uses) < _FIRM_HABIT:
        return candidate._replace(disposition="likely_drift")
    return candidate


def _doubt(
    candidate: Candidate,
    inventory: Inventory,
    documents: Mapping[str, Document],
    named: Set[str],
    guests: tuple[str, ...],
) -> str:
    strays = [use for term in candidate.others for use in term.uses]
    files = {use.file for use in inventory.with_repeats(strays)}
    if all(file.is_journal and file.path not in named for file in files) and not _is_a_blog(
        inventory
    ):
        return "only dated pages differ"
    if all(file.path not in named and file.path.startswith(guests) for file in files):
        return "only a folder with a licence of its own differs"
    return (
        _without_majority(candidate, strays, is_small=inventory.size < _FEW_PAGES)
        or _from_code(candidate, strays, inventory.code)
        or _within_an_identifier(candidate, strays, inventory.code)
        or _as_a_name(candidate, strays)
        or _beyond_mending(candidate, documents)
    )


def _without_majority(candidate: Candidate, strays: list[Use], *, is_small: bool) -> str:
    """Where neither form is wrong, only the project's own habit makes one of them a slip."""
    cluster, suggested = candidate.cluster, candidate.suggested
    majority = len(suggested.uses) / max(len(strays), 1)
    if cluster.kind == "abbreviation" and majority < _FIRM_HABIT:
        return "the project writes the short form freely"
    if cluster.variety and majority < 1:
        return "the other variety has more uses"
    is_thin = not is_small and majority <= _CLEAR_MAJORITY
    if cluster.variety and is_thin:
        return "the project writes both varieties freely"
    is_unlisted = cluster.kind == "case" and suggested.name not in _KNOWN_NAMES
    if is_unlisted and (is_thin or majority < _NAME_MAJORITY):
        return "the project does not show how the name is written"
    if cluster.kind != "compound" or any(use.is_headword for use in suggested.uses):
        return ""
    if is_thin:
        return "the project writes it both ways freely"
    is_closed = suggested.name.isalpha()
    if is_closed and all(_parts(term.name)[0] in _PREFIXES for term in candidate.others):
        return ""  # Style guides agree on closing up a prefix.
    if is_closed and majority < _FIRM_HABIT and 2 * sum(map(_is_plain, strays)) > len(strays):
        return "the two words are plain English, and may have another sense"
    return "the project writes it both ways freely" if majority < _CLEAR_MAJORITY else ""


def _parts(name: str) -> list[str]:
    return name.lower().replace("-", " ").split(" ")


def _is_plain(use: Use) -> bool:
    return " " in use.text and all(map(readings, _parts(use.text)))


def _from_code(candidate: Candidate, strays: list[Use], code: Set[str]) -> str:
    cluster, texts = candidate.cluster, [use.text for use in strays]
    if cluster.kind in ("phrase", "synonym"):
        return ""
    is_open = all(" " in text and _parts(text)[0] not in _PREFIXES for text in texts)
    if cluster.kind == "compound" and is_open and len(texts) > 1:
        name = candidate.suggested.name
        if name.isalpha() and name in code:
            return "the closed form is a name in code, and the open one may be plain English"
    if cluster.kind == "case" or (cluster.kind == "compound" and candidate.suggested.name in code):
        # In lower case, any name is also a command, a package or a host.
        texts = [text for text in texts if not text.islower()]
    is_code = 2 * sum(text in code for text in texts) > len(strays)
    if cluster.kind == "spelling" and not (is_code or cluster.variety):
        endings = tuple(term.name.capitalize() for term in candidate.others)
        is_code = any(word.endswith(endings) and word not in endings for word in code)
    return "the other form also names something in code" if is_code else ""


def _within_an_identifier(candidate: Candidate, strays: list[Use], code: Set[str]) -> str:
    """Prose that follows the spelling of a key or a type is seldom changed without it."""
    if candidate.cluster.kind not in ("compound", "spelling") or candidate.cluster.variety:
        return ""
    if not candidate.suggested.name[1:].islower():
        return ""  # Code closes up any name, so it shows nothing of how prose should write one.
    names = [term.name.lower() for term in (candidate.suggested, *candidate.others)]
    suggested, *others = (_is_part_of_code(name, code) for name in names)
    following = sum(
        len(t.uses) for t, is_part in zip(candidate.others, others, strict=True) if is_part
    )
    if not suggested and 2 * following > len(strays):
        return "the other form is also part of a name in code"
    return ""


def _is_part_of_code(term: str, code: Set[str]) -> bool:
    holders = (word for word in code if term in word.lower())
    return any(f"-{term}-" in f"-{_JOINT.sub('-', word).lower()}-" for word in holders)


def _as_a_name(candidate: Candidate, strays: list[Use]) -> str:
    """A project and its command, or a product and the plain words, are joined differently."""
    if candidate.cluster.kind != "compound":
        return ""
    ours, theirs = (
        sum(map(_has_a_chosen_capital, uses)) / len(uses)
        for uses in (candidate.suggested.uses, strays)
    )
    if candidate.suggested.name.islower() and ours < 0.5 <= theirs:
        return "with its capital, the other form may be a name"
    is_name = 2 * sum(u.text.istitle() for u in candidate.suggested.uses) > len(
        candidate.suggested.uses
    )
    if ours and is_name and all(use.text.islower() and _is_plain(use) for use in strays):
        return "one form is a name, and the other may be plain English"
    return ""


def _has_a_chosen_capital(use: Use) -> bool:
    """Not a defined term's, which takes an article: "each Sub-task"."""
    if use.previous_word in _DETERMINERS or singular(use.text.lower()) != use.text.lower():
        return False
    in_sentence = use.block_kind in ("paragraph", "item") and use.previous_word.islower()
    return in_sentence and use.text[0].isupper()


def _beyond_mending(candidate: Candidate, documents: Mapping[str, Document]) -> str:
    """Advice is idle when every other use is a quotation, a link's text, a name or the like."""
    if candidate.cluster.kind not in ("case", "compound", "abbreviation"):
        return ""
    from univocal.decisions import forms, safety, uses

    new = candidate.suggested.name
    known = forms.Forms(Decisions({term.name: new for term in candidate.others}))
    paths = dict.fromkeys(use.file.path for term in candidate.others for use in term.uses)
    found = (use for path in paths for use in uses.find_uses(documents[path], known))
    if all(map(safety.why_it_stays, islice(found, _MOST_TRIED))):
        return "the other form stands only where 'univocal fix' would leave it"
    return ""


def _is_a_blog(inventory: Inventory) -> bool:
    return sum(file.is_journal for file in inventory.files) > _BLOG_SHARE * len(inventory.files)
