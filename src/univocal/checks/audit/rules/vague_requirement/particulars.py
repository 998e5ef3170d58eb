"""Whether the words around a vague phrase say, in whole or in part, what it means."""

import re

from univocal.checks.audit.kb.labels import MODAL
from univocal.checks.audit.kb.page import Statement
from univocal.checks.audit.rules.vague_requirement.demand import demand_start
from univocal.checks.audit.rules.vague_requirement.measures import own_criteria
from univocal.checks.audit.rules.vague_requirement.phrases import Hit
from univocal.english.lists import word_set
from univocal.english.words import WORD, lemma

_NAMES_THE_REST = re.compile(r"\b(?:otherwise|else|except|unless|but|fall(?:s|ing)? ?back)\b", re.I)
_SPELLS_IT_OUT = re.compile(
    r"[^.;:(—]{0,60}?(?:: \S|:$| \((?!see|[A-Z]+-?\d)|\s[—–-]\s|; | by \w+ing\b|, [a-z]+ing "
    r"|\b(?:i\.e|e\.g|that is|meaning|namely|such as|including|based on|according to|depending on"
    r"|for each|per|(?:defined|listed|specified|given|described) (?:in|by|below|above)"
    r"|indicating|explaining|stating|showing|containing)\b)"
)
_SAYS_HOW = re.compile(r",? (?:with|without|using|via|through|rather than|instead of) \w")
_PICKS_ONE = re.compile(r"(?: \w+){1,3} (?:for|to (?:that|this|each|their|its))\b")
_LONGEST_ESCAPED = 4
_LONGEST_BARE_DEMAND = 18
_LONGEST_TAIL = 7
_PARTICULARS = re.compile(r";|\b[A-Za-z][a-z]+[A-Z]\w+")
_ADDS_A_DEMAND = re.compile(r" (?:with|by|and (?:\w+ly )?\w+ (?:an?|the|to)) ")
_GOES_ON = re.compile(r",? and (?:\w+ly )?(\w+)")


def is_spelled_out(statement: Statement, hit: Hit) -> bool:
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
    words = WORD.findall(prose[demand_start(statement) : hit.end + 12].lower())
    return not word_set("vague-context", "empty verbs").isdisjoint(map(lemma, words))


def is_partly_stated(statement: Statement, hit: Hit) -> bool:
    prose, phrase = statement.block.prose, hit.phrase.lower()
    before, after = prose[demand_start(statement) : hit.start], prose[hit.end : statement.end]
    following = statement.page.statements[statement.number + 1 : statement.number + 2]
    goes_on = [own for own in following if own.block is statement.block and own.has_modal]
    if any(own_criteria(statement)) or any(re.search(r"\b[Ii]t\b", own.prose) for own in goes_on):
        return True
    if not statement.page.stands_alone and not _carries_the_demand(statement, hit):
        return True
    if hit.family == "open-ended":
        return not statement.has_modal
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
    start, text = demand_start(statement), statement.block.text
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
        and not heads_scenarios(statement)
    )


def heads_scenarios(statement: Statement) -> bool:
    block = statement.block
    following = statement.page.document.blocks[block.number + 1 : block.number + 4]
    heading = next((own for own in following if own.kind == "heading"), None)
    return bool(
        heading
        and heading.text.startswith("Scenario")
        and block.section
        and block.section[-1] in heading.section
    )
