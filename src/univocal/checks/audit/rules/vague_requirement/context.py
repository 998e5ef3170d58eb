"""What a vague phrase is to its sentence: its demand, or something beside it; and whether the
sentence, its criteria or its scenarios make it testable."""

import re
from collections.abc import Iterator

from univocal.checks.audit.rules.vague_requirement.phrases import Hit
from univocal.kb.labels import MODAL
from univocal.kb.modes import THEN
from univocal.kb.outline import WIDEST_ROW
from univocal.kb.page import Statement
from univocal.language.lists import word_set
from univocal.language.phrases import content_words
from univocal.language.quantities import Quantity
from univocal.language.words import WORD, lemma

_MEASURABLE = ("subjective", "threshold", "time", "project")
_FARTHEST_WORDS = 16
_MOST_CRITERIA = 60
_CONDITION = re.compile(r"(?:given|when|whenever|while|where|if|unless|once)\b", re.I)
_LEAVES_THE_DEMAND = re.compile(
    r"[;:—]| - |\b(?:because|since|so|in order to|e\.g|for (?:example|instance)|such as|if|when"
    r"|whose|unless|which|who|but|how|whether|although|though|rather than|instead of|ensuring"
    r"|allowing|enabling|making|to (?:help|keep|make|allow|avoid|ensure|let|enable|prevent|improve"
    r"|support|provide|maintain|reduce|facilitate))\b",
    re.I,
)
_NAMES_THE_REST = re.compile(r"\b(?:otherwise|else|except|unless|but|fall(?:s|ing)? ?back)\b", re.I)
_SPELLS_IT_OUT = re.compile(
    r"[^.;:(—]{0,60}?(?:: \S|:$| \((?!see|[A-Z]+-?\d)|\s[—–-]\s|; | by \w+ing\b|, [a-z]+ing "
    r"|\b(?:i\.e|e\.g|that is|meaning|namely|such as|including|based on|according to|depending on"
    r"|for each|per|(?:defined|listed|specified|given|described) (?:in|by|below|above)"
    r"|indicating|explaining|stating|showing|containing)\b)"
)
_SAYS_HOW = re.compile(r",? (?:with|without|using|via|through|rather than|instead of) \w")
_ENDS_A_VERB = re.compile(
    r"\b(?:allow|provide|wait|keep|kept|retain|store|cache)\w* (?:\w+ )?for $"
)
_PICKS_ONE = re.compile(r"(?: \w+){1,3} (?:for|to (?:that|this|each|their|its))\b")
_NAMES_A_BEHAVIOUR = re.compile("graceful|appropriate|proper", re.I)
_ORDINARY = re.compile(
    "graceful|appropriate|seamlessly|acceptable$|efficient$|optimal$|robust$", re.I
)
_LONGEST_ESCAPED = 4
_LONGEST_BARE_DEMAND = 18
_LONGEST_TAIL = 7
_PARTICULARS = re.compile(r";|\b[A-Za-z][a-z]+[A-Z]\w+")
_ADDS_A_DEMAND = re.compile(r" (?:with|by|and (?:\w+ly )?\w+ (?:an?|the|to)) ")
_GOES_ON = re.compile(r",? and (?:\w+ly )?(\w+)")
_HEDGES_A_FACT = re.compile(
    r" (?:not|(?:\w+ly |also |even )?(?:be(?! \w\w+ed\b)|have|exist|differ|vary|need|want|seem))\b"
)


def weigh(statement: Statement, hit: Hit) -> str:
    """The name of the evidence."""
    if not statement.is_binding or _is_developer_note(statement):
        return "no-requirement"
    if hit.tier == "often harmless":
        return "harmless-phrase"
    if not _is_demanded(statement, hit):
        return "beside-the-demand"
    if _is_spelled_out(statement, hit) or _is_tested_nearby(statement, hit):
        return "made-testable"
    evidence = _as_a_demand(statement, hit)
    # Short of a block, these read as ordinary wording in a feature's spec.
    is_ordinary = hit.family == "escape" or _ORDINARY.match(hit.phrase)
    is_passed_over = evidence != "demanded" and is_ordinary and not statement.page.stands_alone
    return "harmless-phrase" if is_passed_over and evidence != "no-requirement" else evidence


def _is_developer_note(statement: Statement) -> bool:
    """What a story demands stands in its acceptance criteria."""
    titles = statement.page.titles_over(statement.block)
    return "story" in statement.page.roles and not any("accept" in own.lower() for own in titles)


def _as_a_demand(statement: Statement, hit: Hit) -> str:
    if "spec" not in statement.page.roles:
        binds_others = statement.page.roles.isdisjoint(("plan", "tasks", "instructions"))
        # A framework's principles are broad on purpose.
        binds_others &= not statement.page.is_in_framework
        return "outside-spec" if binds_others and hit.tier != "mild" else "no-requirement"
    if hit.tier == "mild":
        is_explained = statement.ground == "outcome" or _heads_scenarios(statement)
        return "harmless-phrase" if is_explained else "mild-phrase"
    if _is_partly_stated(statement, hit):
        return "partly-stated"
    return "demanded" if statement.is_marked_requirement else "loosely-required"


def is_quantified(statement: Statement, hit: Hit) -> bool:
    """Whether the demand holds a figure of the kind that the phrase lacks."""
    start = _demand_start(statement)
    return any(_fits(hit, q) for q in statement.quantities if q.start >= min(start, hit.start))


def _demand_start(statement: Statement) -> int:
    """Where an opening condition ends."""
    prose, start, end = statement.block.prose, statement.start, statement.end
    if not _CONDITION.match(prose, start):
        return start
    if then := THEN.search(prose, start, end):
        return then.end()
    modal = MODAL.search(prose, start, end)
    comma = prose.rfind(",", start, modal.start()) if modal else prose.find(",", start, end)
    return comma + 1 if comma >= 0 else modal.start() if modal else end


def _is_demanded(statement: Statement, hit: Hit) -> bool:
    prose, start = statement.block.prose, _demand_start(statement)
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


def _is_spelled_out(statement: Statement, hit: Hit) -> bool:
    after = statement.block.prose[hit.end : statement.end]
    if hit.family in ("hedge", "escape"):
        following = statement.page.statements[statement.number + 1 : statement.number + 2]
        openings = [own.prose[:20] for own in following if own.block is statement.block]
        return _NAMES_THE_REST.search(" ".join([after, *openings])) is not None
    if hit.family == "open-ended":
        return statement.ground not in ("modal", "plain spec")
    if hit.phrase.lower() == "gracefully" and not _follows_empty_verb(statement, hit):
        return True  # The verb says what happens: "gracefully fall back", "exit gracefully".
    says_how = hit.phrase.lower() in ("gracefully", "seamlessly") and _SAYS_HOW.match(after)
    has_link = any(mark.start > hit.start for mark in statement.marked("link"))
    return bool(_SPELLS_IT_OUT.match(after) or says_how or has_link)


def _follows_empty_verb(statement: Statement, hit: Hit) -> bool:
    prose = statement.block.prose
    words = WORD.findall(prose[_demand_start(statement) : hit.end + 12].lower())
    return not word_set("vague-context", "empty verbs").isdisjoint(map(lemma, words))


def _is_partly_stated(statement: Statement, hit: Hit) -> bool:
    prose, phrase = statement.block.prose, hit.phrase.lower()
    before, after = prose[_demand_start(statement) : hit.start], prose[hit.end : statement.end]
    following = statement.page.statements[statement.number + 1 : statement.number + 2]
    goes_on = [own for own in following if own.block is statement.block and own.has_modal]
    if any(_own_criteria(statement)) or any(re.search(r"\b[Ii]t\b", own.prose) for own in goes_on):
        return True
    if hit.family == "open-ended":
        return not statement.has_modal
    if not statement.page.stands_alone and not _carries_the_demand(statement, hit):
        return True
    if hit.family == "escape":
        # After a long demand it limits only the last part, and mostly names a technical limit.
        return len(MODAL.split(before)[-1].split()) > _LONGEST_ESCAPED
    if hit.family == "manner" and any(q.dimension == "share" for q in statement.quantities):
        return True
    if phrase.endswith("ly") and re.match(r" \w+ed \w", after):
        return True  # "Appropriately sized buttons" names what to measure.
    if phrase.endswith("ly"):
        return bool(_SAYS_HOW.match(after) or (hit.family == "manner" and _GOES_ON.match(after)))
    if phrase != "appropriate":
        return after.startswith(" with ")
    words = set(map(lemma, WORD.findall(after.lower())[:4]))
    is_conventional = not words.isdisjoint(word_set("vague-context", "set by convention"))
    means_matching = (
        before.endswith((" to ", " use ", " using ", " without "))
        or _PICKS_ONE.match(after)
        or (after.startswith((" for ", " to ")) and not before.endswith((" be ", " is ", " are ")))
    )
    return is_conventional or bool(means_matching)


def _carries_the_demand(statement: Statement, hit: Hit) -> bool:
    """Whether the demand is short, ends soon after the phrase, and names no particulars."""
    start, text = _demand_start(statement), statement.block.text
    demand, after = text[start : statement.end], text[hit.end : statement.end]
    beyond_subject = MODAL.split(demand, 1)[-1]
    has_particulars = (
        "(" in demand[1:]
        or _PARTICULARS.search(beyond_subject)
        or any(
            mark.start > statement.end - len(beyond_subject) for mark in statement.marked("code")
        )
    )
    says_more = hit.phrase.endswith("ly") and _ADDS_A_DEMAND.search(after)
    return (
        hit.family not in ("escape", "open-ended")
        # With no modal, an adjective mostly describes the work, and only an adverb demands.
        and (statement.has_modal or (hit.phrase.endswith("ly") and not statement.label))
        and " without " not in after
        and hit.phrase.lower() not in word_set("vague-context", "also technical")
        and len(beyond_subject.split()) <= _LONGEST_BARE_DEMAND
        and len(after.split()) <= _LONGEST_TAIL
        and not (has_particulars or says_more or after.startswith(" enough"))
        and not _heads_scenarios(statement)
    )


def _heads_scenarios(statement: Statement) -> bool:
    block = statement.block
    following = statement.page.document.blocks[block.number + 1 : block.number + 4]
    heading = next((own for own in following if own.kind == "heading"), None)
    return bool(
        heading
        and heading.text.startswith("Scenario")
        and block.section
        and block.section[-1] in heading.section
    )


def _is_tested_nearby(statement: Statement, hit: Hit) -> bool:
    own = list(_own_criteria(statement))
    if hit.family not in _MEASURABLE:
        # A scenario shows what happens, but not that anyone will find it intuitive.
        return (
            bool(own)
            and hit.family == "manner"
            and _NAMES_A_BEHAVIOUR.match(hit.phrase) is not None
        )
    measures = (
        q for other in own for q in other.quantities if q.dimension != "count" or q.bound != "exact"
    )
    if any(_fits(hit, quantity) for quantity in measures):
        return True
    # A figure beside it counts only in a sentence about the same thing, or about a measure.
    about = {*content_words(statement.prose), *word_set("vague-context", "measures")}
    return any(
        any(_fits(hit, quantity) for quantity in other.quantities)
        and (other.block.kind == "cell" or not about.isdisjoint(content_words(other.prose)))
        for other in _neighbours(statement)
    )


def _own_criteria(statement: Statement) -> Iterator[Statement]:
    """The items under it, or the scenarios under the requirement that it states."""
    page, block = statement.page, statement.block
    heading = (
        block.number if block.kind == "heading" else block.section[-1] if block.section else -1
    )
    heads_section = block.kind != "item" and heading >= 0 and not statement.in_scenario
    for other in page.statements[statement.number + 1 : statement.number + _MOST_CRITERIA]:
        lead = page.lead_in(other.block)
        is_scenario = other.in_scenario and heading in other.block.section
        if (lead and lead.number == block.number) or (heads_section and is_scenario):
            yield other


def _neighbours(statement: Statement) -> Iterator[Statement]:
    """The other sentences of its paragraph, item or row."""
    page, number = statement.page, statement.number
    row = {block.number for block in page.row(statement.block)[:WIDEST_ROW]}
    near = page.statements[max(number - 4, 0) : number + 5]
    return (other for other in near if other is not statement and other.block.number in row)


def _fits(hit: Hit, quantity: Quantity) -> bool:
    """A size does not say how fast, and a lone small number measures nothing."""
    if hit.family == "hedge":
        return quantity.dimension == "share" and hit.phrase.lower() not in ("may", "might")
    if hit.family not in _MEASURABLE:
        return False
    if re.search(r"\b(?:ms|seconds|minutes)\b", hit.replacement) and " MB " not in hit.replacement:
        return quantity.dimension in ("time", "working time", "frequency")
    return quantity.dimension != "count" or quantity.bound != "exact" or quantity.value > 2
