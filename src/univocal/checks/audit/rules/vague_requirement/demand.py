"""Whether a vague phrase is what its sentence demands, with nothing to make it testable."""

import re
from itertools import takewhile

from univocal.checks.audit.kb.labels import MODAL
from univocal.checks.audit.kb.page import Statement
from univocal.checks.audit.rules.vague_requirement.phrases import Hit
from univocal.english.lists import word_set
from univocal.english.quantities import Quantity
from univocal.english.words import WORD, content_words, lemma

_CONDITION = r"(?i)(?:given|when|whenever|while|where|if|unless|once)\b"
_LEAVES_THE_DEMAND = (
    r"(?i)[;:—(]| - |\b(?:because|since|so|in order to|e\.g|for (?:example|instance)|such as|if"
    r"|when|whose|unless|which|who|but|how|whether|although|though|rather than|instead of|ensuring"
    r"|allowing|enabling|making|to (?:help|keep|make|allow|avoid|ensure|let|enable|prevent|improve"
    r"|support|provide|maintain|reduce|facilitate))\b"
)
_HEDGES_A_FACT = (
    r" (?:not|(?:\w+ly |also )?(?:be(?! \w\w+ed\b)|have|exist|differ|vary|need|want))\b"
)
_NAMES_THE_REST = r"(?i)\b(?:otherwise|else|except|unless|but|fall(?:s|ing)? ?back)\b"
_SPELLS_IT_OUT = (
    r"[^.;:(—]{0,60}?(?:: \S|:$| \((?!see|[A-Z]+-?\d)|\s[—–-]\s|; | by \w+ing\b|, [a-z]+ing "
    r"|\b(?:i\.e|e\.g|that is|meaning|namely|such as|including|based on|according to|depending on"
    r"|for each|per|(?:defined|listed|specified|given|described) (?:in|by|below|above)"
    r"|indicating|explaining|stating|showing|containing)\b)"
)
_NO_PURPOSE = r"\b(?:allow|provide|wait|kee?pt?|retain|store)\w* (\w+ )?for $"
_SAYS_HOW = r",? (?:with|without|using|via|through|rather than|instead of) \w"
_PICKS_ONE = r"(?: \w+){1,3} (?:for|to (?:that|this|each|their|its))\b"
_ADDS_A_DEMAND = r" (?:with|by|and (?:\w+ly )?\w+ (?:an?|the|to)) "


def weigh(own: Statement, hit: Hit, is_pedantic: bool) -> str | None:
    """The doubt that keeps it from blocking, "" if there is none, and None if it is not shown."""
    start, page = _demand_start(own), own.page
    if any(_fits(hit, q) for q in own.quantities if q.start >= min(start, hit.start)):
        return None
    before, after = own.block.prose[start : hit.start], own.block.prose[hit.end : own.end]
    titles = "".join(page.titles_over(own.block)).lower()
    is_note = "story" in page.roles and "accept" not in titles
    if hit.start < start:
        is_demanded = hit.family == "escape" and hit.start == own.start
    else:
        is_demanded = _is_demanded(own, hit, before, after)
    is_open = (
        own.is_binding
        and is_demanded
        and not (is_note or hit.tier in ("pedantic", "in a kb"))
        and not _is_explained(own, hit, before, after)
    )
    if hit.tier == "in a kb" and page.stands_alone and own.is_binding:
        return "the limit may be stated elsewhere"
    if is_open and "spec" not in page.roles and hit.tier != "mild":
        return "the file is not a spec"
    if is_open and "spec" in page.roles and own.mode == "required":
        is_bare = page.stands_alone or _carries_the_demand(own, hit, start, after)
        if is_bare and not _is_partly_stated(own, hit, before, after):
            return "the phrase is sometimes exact enough" if hit.tier == "mild" else ""
    return "it may be exact enough here" if is_pedantic else None


def _demand_start(own: Statement) -> int:
    """Where an opening condition ends."""
    prose, start, end = own.block.prose, own.start, own.end
    if not re.match(_CONDITION, own.prose):
        return start
    if then := re.search(r"\b(?:THEN|Then)\b", own.prose):
        return start + then.end()
    modal = MODAL.search(prose, start, end)
    comma = prose.rfind(",", start, modal.start()) if modal else prose.find(",", start, end)
    return comma + 1 if comma >= 0 else modal.start() if modal else end


def _is_demanded(own: Statement, hit: Hit, before: str, after: str) -> bool:
    *subject, between = MODAL.split(before)
    between = re.sub(r"\([^()]*\)", "", between)
    if hit.tier == "after must" and not (subject or own.opening or hit.family == "open-ended"):
        return False
    if "(" in between or re.search(r"→| [-=]> ", after):
        return hit.family == "escape"
    # Purposes: "an index for fast search", "offer paging to fetch results efficiently".
    follows_for = before.endswith(" for ") and hit.family != "time"
    is_for = follows_for and not re.search(_NO_PURPOSE, before)
    tokens = [t for t in own.tokens if hit.start - len(before) <= t.start < hit.start]
    verbs = [at for at, token in enumerate(tokens) if token.tag == "verb"]
    is_to = len(verbs) > 1 and tokens[verbs[-1] - 1].word == "to"
    is_to |= before.endswith(" to ") and hit.phrase.endswith("ly")
    is_remark = not subject and re.search(r"(?i)\b(?:this|it|that)(?: \w+){1,2} $", between)
    return not (
        is_for
        or (is_to and not _has(before, "before a demanded infinitive"))
        or is_remark
        or (hit.phrase.lower() == "might" and re.match(_HEDGES_A_FACT, after))
        or len(between.split()) > 16
        or re.search(_LEAVES_THE_DEMAND, between)
    )


def _is_explained(own: Statement, hit: Hit, before: str, after: str) -> bool:
    """By its own words, by the items or scenarios under it, or by a figure beside it."""
    later, phrase = own.page.statements[own.number + 1 :][:50], hit.phrase.lower()
    following = [other for other in later[:1] if other.block is own.block]
    goes_on = (other.has_modal and re.search(r"\b[Ii]t\b", other.prose) for other in following)
    if _has_criteria(own, later) or any(goes_on):
        return True
    if hit.family in ("hedge", "escape"):
        rest = " ".join([after, *(other.prose[:20] for other in following)])
        return re.search(_NAMES_THE_REST, rest) is not None
    if hit.family == "open-ended":
        return not own.has_modal
    if phrase == "gracefully" and not _has(f"{before} {after[:12]}", "empty verbs"):
        return True  # The verb says what happens: "exit gracefully".
    about = {*content_words(own.prose), *word_set("vague-context", "measures")}
    first = own.page.row(own.block)[0]
    is_measured = any(
        any(_fits(hit, quantity) for quantity in other.quantities)
        and (other.block.kind == "cell" or not about.isdisjoint(content_words(other.prose)))
        for other in own.page.statements[max(own.number - 4, 0) : own.number + 5]
        if other is not own and own.page.row(other.block)[0].number == first.number
    )
    has_link = any(mark.start > hit.start for mark in own.marked("link"))
    return bool(is_measured or has_link or re.match(_SPELLS_IT_OUT, after))


def _has_criteria(own: Statement, later: list[Statement]) -> bool:
    block = own.block
    section = {block.number} if block.kind == "heading" else set(block.section[-1:])
    below = takewhile(lambda other: section <= {other.block.number, *other.block.section}, later)
    heads_section = section and block.kind != "item" and not own.in_scenario
    return any(
        (heads_section and other.in_scenario) or own.page.lead_in(other.block) == block
        for other in below
    )


def _is_partly_stated(own: Statement, hit: Hit, before: str, after: str) -> bool:
    if hit.family == "escape":  # After a long demand it limits only the last part.
        return len(MODAL.split(before)[-1].split()) > 4
    if hit.family == "manner" and any(q.dimension == "share" for q in own.quantities):
        return True
    if hit.phrase.endswith("ly"):  # "Appropriately sized buttons" names what to measure.
        goes_on = hit.family == "manner" and re.match(r",? and \w", after)
        return bool(goes_on or re.match(rf" \w+ed \w|{_SAYS_HOW}", after))
    if hit.phrase.lower() != "appropriate":
        return after.startswith(" with ")
    return bool(
        _has(" ".join(after.split()[:4]), "set by convention")
        or before.endswith((" to ", " use ", " using ", " without "))
        or re.match(_PICKS_ONE, after)
        or (after.startswith((" for ", " to ")) and not before.endswith((" be ", " is ", " are ")))
    )


def _carries_the_demand(own: Statement, hit: Hit, start: int, after: str) -> bool:
    """Whether the demand is short, ends soon after the phrase, and names no particulars."""
    text, is_adverb = own.block.text[start : own.end], hit.phrase.endswith("ly")
    demand = MODAL.split(text, 1)[-1]
    following = own.page.document.blocks[own.block.number + 1 : own.block.number + 4]
    heading = next((block for block in following if block.kind == "heading"), None)
    return not (
        hit.family in ("escape", "open-ended")
        # With no modal, an adjective mostly describes the work, and only an adverb demands.
        or not (own.has_modal or (is_adverb and not own.label))
        or hit.phrase.lower() in word_set("vague-context", "also technical")
        or len(demand.split()) > 18
        or len(after.split()) > 7
        or "(" in text[1:]
        or re.search(r";|\b[A-Za-z][a-z]+[A-Z]\w+", demand)
        or any(mark.start > own.end - len(demand) for mark in own.marked("code"))
        or re.search(r"^ enough| without ", after)
        or (is_adverb and re.search(_ADDS_A_DEMAND, after))
        or (heading and heading.text.startswith("Scenario") and not own.in_scenario)
    )


def _fits(hit: Hit, quantity: Quantity) -> bool:
    """A size does not say how fast, and a lone small number measures nothing."""
    if hit.family == "hedge":
        return quantity.dimension == "share" and hit.phrase.lower() not in ("may", "might")
    if hit.family in ("manner", "escape", "open-ended"):
        return False
    if re.search(r"\b(?:ms|seconds|minutes)\b", hit.replacement) and " MB " not in hit.replacement:
        return quantity.dimension in ("time", "working time", "frequency")
    return quantity.dimension != "count" or quantity.bound != "exact" or quantity.value > 2


def _has(text: str, word_list: str) -> bool:
    words = map(lemma, WORD.findall(text.lower()))
    return not word_set("vague-context", word_list).isdisjoint(words)
