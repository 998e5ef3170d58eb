"""Claims that something holds, or that it does not."""

from __future__ import annotations

from collections.abc import Iterator

from univocal.checks.audit.kb.page import Statement
from univocal.checks.audit.rules.contradiction.claims.clauses import BE, Clause, roles
from univocal.checks.audit.rules.contradiction.claims.model import Claim
from univocal.checks.audit.rules.contradiction.claims.opposites import positive_state, positive_verb
from univocal.checks.audit.rules.contradiction.claims.topics import (
    base_form,
    topic_words,
    without_negation,
)
from univocal.english.tagging import Token
from univocal.english.words import readings

_STATES = ("adj", "participle", "gerund")
_SWITCHES = ("on", "off")
_PARTLY = frozenset(("always", "all", "every", "only", "necessarily", "yet"))


def polarity_claims(statement: Statement, clause: Clause) -> Iterator[Claim]:
    """One claim for active and passive: who acts, the verb, and what it is done to."""
    if clause.is_negated and any(t.word in _PARTLY for t in clause.verbs + clause.rest):
        return  # "not always" denies no single case.
    opens_with_no = clause.subject and clause.subject[0].word == "no"
    span = ((clause.subject if opens_with_no else clause.verbs)[0].start, clause.tokens[-1].end)
    clause, turned = _with_positive_participle(clause)
    action, actor, words, flipped = _predicate(clause)
    if not words and (action == "be" or not actor):
        return
    adverbs = [token for token in clause.verbs if token.tag == "adv"]
    manner, flipped_manner = _with_positive_states(adverbs, predicate=True)
    topic = (action, words | manner | topic_words(clause.condition))
    holds = not (clause.is_negated ^ turned ^ flipped ^ flipped_manner)
    reach = clause.reach if clause.subject else "partial"
    yield Claim(statement, "polarity", topic, holds, span, clause.words, reach, clause.force, actor)


def _predicate(clause: Clause) -> tuple[str, str, frozenset[str], bool]:
    """The action, who does it, the words of what it is done to, and whether it was turned round."""
    if clause.main_verb.word in BE:
        words, flipped = _with_positive_states(clause.rest, predicate=True)
        subject = {f"subject {word}" for word in topic_words(without_negation(clause.subject))}
        return "be", "", words | subject, flipped
    agent, patient = roles(clause)
    action, positive = positive_verb(base_form(clause.main_verb.word))
    words, flipped = _with_positive_states(patient, predicate=False)
    actor = " ".join(sorted(topic_words(without_negation(agent))))
    return action, actor, words, flipped == positive


def _with_positive_participle(clause: Clause) -> tuple[Clause, bool]:
    """`is optional` as the denial of `is required`, and `is unsigned` of `is signed`."""
    verbs, rest = clause.verbs, clause.rest
    if clause.main_verb.word in BE and rest:
        verbs, rest = [*verbs, rest[0]], rest[1:]
    elif not clause.is_passive:
        return clause, False
    state, holds = positive_state(verbs[-1].word)
    # "is unlocked by the owner" tells of an act, which does not deny the opposite act.
    is_state = (
        not rest
        or rest[-1].word == "default"
        or verbs[-1].tag != "participle"
        or rest[0].word in ("for", "if", "when", "in", "from")
    )
    if readings(state).get("verb", state) == state or not is_state:
        return clause, False
    participle = verbs[-1].read_as("participle", state)
    return Clause(clause.condition, clause.subject, [*verbs[:-1], participle], rest), not holds


def _with_positive_states(tokens: list[Token], *, predicate: bool) -> tuple[frozenset[str], bool]:
    """Topic words with one opposite turned round, and whether one was."""
    tokens = without_negation(tokens[:1]) + tokens[1:]
    for at, token in enumerate(tokens):
        if not _describes_clause(tokens, at, predicate):
            continue
        leads_predicate = predicate and not at
        state, holds = positive_state(token.word)
        if leads_predicate or (state, holds) != (token.word, True):
            is_switch = leads_predicate and token.word in _SWITCHES
            tag = "adj" if is_switch or token.tag == "noun" else token.tag
            tokens[at] = token.read_as(tag, state)
            return topic_words(tokens), not holds
    return topic_words(tokens), False


def _describes_clause(tokens: list[Token], at: int, predicate: bool) -> bool:
    """A word that describes less cannot be turned: one logs both failed and successful logins."""
    word, tag = tokens[at].word, tokens[at].tag
    following = tokens[at + 1] if at + 1 < len(tokens) else None
    if following and following.tag not in ("prep", "punct", "sub") and following.word != "order":
        return not at and word in ("before", "after") and following.tag == "det"
    if word == "not":
        return False
    if at:
        return tag == "adv" or tag in _STATES
    return tag == "adv" or (predicate and (tag in _STATES or tag == "noun" or word in _SWITCHES))
