"""What a clause, labelled bullet or table cell says, in a form that can be compared."""

from collections.abc import Hashable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from univocal.checks.audit.kb.page import Statement
from univocal.checks.audit.kb.sections import IDENTIFIER
from univocal.checks.audit.rules.contradiction.clauses import Clause, read_clauses
from univocal.checks.audit.rules.contradiction.words import (
    Naming,
    base_form,
    naming_of,
    negates,
    positive,
    topic_words,
)
from univocal.english.lists import lines, word_set
from univocal.english.quantities import Quantity
from univocal.english.tagging import RELATIVES, Token, tag_sentence
from univocal.english.words import readings, singular

_ANSWERS = {"yes": True, "true": True, "✓": True, "no": False, "false": False, "✗": False}
_NEGATED = {"above": "max", "below": "min", "min": "below"}
_SAME_TIE = {"in": "after", "of": "", "to": "", "at": "", "by": "", "as": "", "with": ""}
_IMPLIED = {row[0]: set(row[1:]) for row in map(str.split, lines("claims", "implied"))}
_FRONTED = ("after", "within", "every")
_STATES = ("adj", "participle", "gerund", "adv")
_ONLY = ("only", "alone", "solely", "exclusively")
_SOLE = {*_ONLY, "own", "owns", "owned", "owner", "belong", "belongs"}


class Claim(NamedTuple):
    topic: Hashable
    """Two claims are about the same thing when this is equal."""
    value: Quantity | bool | frozenset[str]
    """An amount, whether it holds, or a name."""
    span: tuple[int, int]
    words: frozenset[str]
    """Those that no heading needs to supply."""
    naming: Naming
    force: str = "is"
    role: str = ""
    """What ties an amount to its verb (`after`, `for`, `default`); else, who acts."""
    is_loose: bool = False
    """Whether the word after a labelled figure may be a verb, as in `9 minutes average`."""


def read_claims(statement: Statement) -> list[Claim]:
    # A scenario holds for its own inputs alone, and a list completes the line over it.
    is_unfinished = statement.text.endswith(":") and not statement.quantities
    if statement.claims_nothing or statement.in_scenario or is_unfinished:
        return []
    if claims := list(_field_claims(statement)):
        return claims
    for clause in read_clauses(statement):
        claims += _amounts(statement, clause)
        claims += [*_polarity(clause), *_sole_agent(clause), *_named_value(clause)]
    return claims


def _field_claims(statement: Statement) -> Iterator[Claim]:
    """A value after its label, or in its row and column, reads as `name is value`."""
    page, block = statement.page, statement.block
    is_cell = block.kind == "cell" and block.column and not statement.label
    is_whole = not statement.previous and not block.text[statement.end :].strip()
    if not (is_cell or (statement.label and not statement.id)) or not is_whole:
        return
    values, first = [token for token in statement.tokens if token.word != "."], page.row(block)[0]
    quantities = statement.quantities
    is_amount = len(quantities) == 1 and values and quantities[0].start == values[0].start
    if not (is_amount or len(values) == 1) or IDENTIFIER.match(first.text):
        return
    named, name = (first, first.text) if is_cell else (block, block.text[: statement.start])
    subject = _name(name, named.prose)
    column = _name(*[page.column_name(block)] * 2) if is_cell else []
    if not (subject and (words := topic_words(subject + column))):
        return
    value, heads = values[0], {singular(token.word) for token in column or subject}
    naming: Naming = "bare" if naming_of(subject) == "bare" else "partial"
    if is_amount:
        counted = [token for token in values if token.start >= quantities[0].end]
        is_loose = [token.tag for token in counted] == ["verb"]
        if is_loose or all(t.tag in ("noun", "adj") or t.word == "per" for t in counted):
            claim = _amount(quantities[0], words | topic_words(counted), "", naming)
            yield claim._replace(is_loose=is_loose)
    elif heads & {"default", *word_set("claims", "single-valued")} - {"type"}:
        yield from _value(words, value, "default" in heads, naming)
    elif column:
        is_answer = value.word in _ANSWERS and len(column) == 1
        if is_answer or value.word in ("required", "optional", "mandatory"):
            verbs = [value.read_as("aux", "is")]
            verbs += [] if _ANSWERS.get(value.word, True) else [value.read_as("adv", "not")]
            rest = [(column[0] if is_answer else value).read_as("adj")]
            for claim in _polarity(Clause([], subject, verbs, rest)):
                yield claim._replace(span=(value.start, value.end))


def _name(text: str, prose: str) -> list[Token]:
    """A name has no verb, whatever its words could be."""
    tokens = tag_sentence(text, prose, 0, len(text)) if len(text) <= 80 else []
    return [t.read_as("noun") if t.tag == "verb" else t for t in tokens if t.word not in ":—–?-"]


def _amounts(statement: Statement, clause: Clause) -> Iterator[Claim]:
    tokens, verb = clause.tokens, clause.verb
    places = {token.start: at for at, token in enumerate(tokens)} if statement.quantities else {}
    for quantity in statement.quantities:
        if (at := places.get(quantity.start)) is None or _selects_a_case(clause, tokens[at]):
            continue
        tie = tokens[at - 1] if at and tokens[at - 1].tag == "prep" else None
        others = [t for t in tokens if not (quantity.start <= t.start < quantity.end or t is tie)]
        if base_form(verb.word) == "exceed" and quantity.bound == "exact":
            quantity = quantity._replace(bound="above")
            others = [token for token in others if token is not verb]
        words = topic_words(others)
        if clause.is_negated and not (tokens[at].word == "no" and tokens[at] in clause.rest[:1]):
            if quantity.bound not in _NEGATED:
                continue
            quantity, words = quantity._replace(bound=_NEGATED[quantity.bound]), words - {"not"}
        naming = naming_of(clause.subject)
        # Whatever "is" a number is a property of something.
        if naming == "named" and verb.word == "is" and all(t.tag != "prep" for t in clause.subject):
            naming = "partial"
        claim = _amount(quantity, words, _SAME_TIE.get(tie.word, tie.word) if tie else "", naming)
        # A bare number after a verb of action, as in `returns 404`, is one outcome of several.
        is_bare = claim.value == quantity._replace(dimension="count", bound="exact")
        counts = any(token.tag in ("noun", "adj") for token in tokens[at + 1 : at + 2])
        is_set = clause.is_copula or base_form(verb.word) in ("set", "equal")
        is_spelt = statement.block.text[quantity.end - 1].isalpha()
        if not is_bare or counts or is_set or is_spelt or claim.role == "default":
            yield claim._replace(force=clause.force)


def _selects_a_case(clause: Clause, number: Token) -> bool:
    """Whether a number stands before the verb or in a subclause, and so says where this holds."""
    is_fronted = number in clause.condition and clause.tokens[0].word in _FRONTED
    before = [token for token in clause.rest if token.start < number.start]
    in_subclause = any(token.tag == "sub" or token.word in RELATIVES for token in before)
    return in_subclause or (number.start < clause.verbs[0].start and not is_fronted)


def _amount(quantity: Quantity, words: frozenset[str], role: str, naming: Naming) -> Claim:
    """Moves words such as `maximum` and `default` from the topic to the value."""
    # "The limit is at least 5" bounds the limit, so there the word stays in the topic.
    bounds = [bound for bound in ("max", "min") if words & word_set("claims", bound)]
    if len(bounds) == 1 and quantity.bound in ("exact", *bounds):
        quantity, words = quantity._replace(bound=bounds[0]), words - word_set("claims", *bounds)
    role = "default" if "default" in words else role
    words -= {"default", "value", *word_set("claims", "light-verbs")}
    words = words - _IMPLIED.get(quantity.dimension, set()) or words
    topic = (words, quantity.dimension, quantity.recurring)
    return Claim(topic, quantity, (quantity.start, quantity.end), words, naming, role=role)


def _polarity(clause: Clause) -> Iterator[Claim]:
    """That something holds or does not. Active and passive give the same claim."""
    verbs, rest, holds = clause.verbs, clause.rest, not clause.is_negated
    if not holds and any(token.word in word_set("claims", "partly") for token in verbs + rest):
        return  # "not always" denies no single case.
    opens_with_no = clause.subject and clause.subject[0].word == "no"
    span = ((clause.subject if opens_with_no else verbs)[0].start, clause.tokens[-1].end)
    if clause.is_copula and rest:
        verbs, rest = [*verbs, rest[0]], rest[1:]
    # "is optional" denies "is required". "is unlocked by the owner" is an act, and denies none.
    may_be_state = clause.is_copula or clause.is_passive
    state, is_positive = positive(verbs[-1].word) if may_be_state else ("", True)
    is_state = not rest or rest[-1].word == "default" or verbs[-1].tag != "participle"
    is_state = is_state or rest[0].word in ("for", "if", "when", "in", "from")
    is_participle = readings(state).get("verb", state) != state
    if is_state and is_participle:
        verbs = [*verbs[:-1], verbs[-1].read_as("participle", state)]
        clause, holds = Clause(clause.condition, clause.subject, verbs, rest), holds == is_positive
    agent, patient = clause.roles()
    action, affirms = positive(base_form(clause.verb.word), "opposite-verbs")
    actor = topic_words(agent) - {"not"}
    words, is_turned = _with_positive_state(patient, is_predicate=clause.is_copula)
    if clause.is_copula:
        action, words, actor = "be", words | {f"subject {word}" for word in actor}, frozenset()
    adverbs = [token for token in clause.verbs if token.tag == "adv"]
    manner, is_contrary = _with_positive_state(adverbs, True) if adverbs else (frozenset(), False)
    if words or actor:
        topic = (action, words | manner | topic_words(clause.condition))
        holds = (holds == affirms) ^ is_turned ^ is_contrary
        naming = naming_of(clause.subject) if clause.subject else "partial"
        words = topic_words(clause.tokens)
        yield Claim(topic, holds, span, words, naming, clause.force, " ".join(sorted(actor)))


def _with_positive_state(tokens: list[Token], is_predicate: bool) -> tuple[frozenset[str], bool]:
    """Topic words with one opposite turned round, and whether one was."""
    tokens = [token for token in tokens[:1] if not negates(token.word)] + tokens[1:]
    for at, (token, after) in enumerate(zip_longest(tokens, tokens[1:])):
        if (at and token.tag not in _STATES) or token.word == "not":
            continue
        leads, is_switch = is_predicate and not at, token.word in ("on", "off")
        can_lead = token.tag in (*_STATES, "noun") or is_switch
        describes = bool(at) or token.tag == "adv" or (leads and can_lead)
        # A word that describes a noun stays: one logs both failed and successful logins.
        if after and after.tag not in ("prep", "punct", "sub") and after.word != "order":
            describes = not at and token.word in ("before", "after") and after.tag == "det"
        if describes and (leads or positive(token.word)[0] != token.word):
            state, holds = positive(token.word)
            tokens[at] = token.read_as("adj" if is_switch else token.tag, state)
            return topic_words(tokens), not holds
    return topic_words(tokens), False


def _sole_agent(clause: Clause) -> Iterator[Claim]:
    """Who owns a thing, or alone does it."""
    if _SOLE.isdisjoint([token.word for token in clause.tokens]):
        return
    (agent, patient), action = clause.roles(), base_form(clause.verb.word)
    opening = [token.word for token in clause.rest[:4]]
    if clause.verb.word.startswith("belong"):
        agent, patient = patient[1:], agent
    elif clause.is_copula and "owner" in opening:
        action, patient = "own", clause.rest[opening.index("owner") + 1 :]
    elif clause.is_copula:
        return
    near = clause.verbs + patient[-1:] + agent if clause.is_passive else agent[:1] + agent[-1:]
    only = [token for token in near if token.word in _ONLY]
    agent, patient = ([token for token in part if token not in only] for part in (agent, patient))
    if clause.is_negated or not agent or not (what := topic_words(patient)):
        return
    # What belongs to one ship may also belong to one voyage.
    owns = action == "own" and (only or agent[0].word not in ("a", "an", "one", "exactly"))
    is_kind = any(t.tag in ("adj", "participle") and "noun" not in readings(t.word) for t in agent)
    if owns or (only and not is_kind):
        points = any(token.word in ("its", "their", "own", "this", "these") for token in patient)
        span = (min(token.start for token in agent + only[:1]), agent[-1].end)
        topic = ("agent", action, what, topic_words(clause.condition))
        naming = "bare" if points else naming_of(patient)
        words = topic_words(clause.tokens)
        yield Claim(topic, topic_words(agent), span, words, naming, clause.force)


def _named_value(clause: Clause) -> Iterator[Claim]:
    """`The export format is CSV`."""
    rest = clause.rest[1:] if [t.word for t in clause.rest[:1]] == ["to"] else clause.rest
    if len(rest) != 1 or clause.is_negated:
        return
    words = topic_words(clause.condition + clause.subject)
    is_default = base_form(clause.verb.word) == "default" or "default" in words
    is_single = any(singular(t.word) in word_set("claims", "single-valued") for t in clause.subject)
    if (is_default or is_single) and (clause.is_copula or base_form(clause.verb.word) == "default"):
        yield from _value(words, rest[0], is_default, naming_of(clause.subject))


def _value(words: frozenset[str], name: Token, is_default: bool, naming: Naming) -> Iterator[Claim]:
    words -= {"default", "value"}
    is_figure = name.tag == "num" or name.text[0].isdigit()
    if (name.tag == "code" or name.text[0].isupper()) and not is_figure:
        value = frozenset([name.word.strip("\"'")])
        yield Claim((words, is_default), value, (name.start, name.end), words, naming)
