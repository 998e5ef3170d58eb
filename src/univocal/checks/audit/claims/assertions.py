"""Claims that something holds or does not, who alone does it, and what it is named."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from univocal.checks.audit.claims.clauses import (
    Clause,
    base_form,
    reach_of,
    topic_words,
    without_negation,
)
from univocal.checks.audit.claims.model import Claim
from univocal.checks.audit.claims.opposites import positive_state, positive_verb
from univocal.checks.audit.statements import Statement
from univocal.language.lists import word_set
from univocal.language.tagging import Token
from univocal.language.words import lemma, readings, singular

_BE = ("is", "are", "be", "isn't", "aren't")


def polarity_claims(statement: Statement, clause: Clause) -> Iterator[Claim]:
    """One claim for active and passive: who acts, the verb, and what it is done to."""
    if clause.is_negated and any(
        t.word in ("always", "all", "every", "only", "necessarily", "yet")
        for t in [*clause.verbs, *clause.rest]
    ):
        return  # "not always" denies no single case.
    span = (clause.verbs[0].start, clause.tokens[-1].end)
    clause, turned = _with_positive_participle(clause)
    agent, verb, patient = _roles(clause)
    holds = clause.is_negated == turned
    if verb.word in _BE:
        action, agent = "be", []
        words, flipped = _with_positive_states(clause.rest, predicate=True)
        words |= {f"subject {word}" for word in topic_words(without_negation(clause.subject))}
    else:
        action, positive = positive_verb(base_form(verb.word))
        words, flipped = _with_positive_states(patient, predicate=False)
        flipped ^= not positive
    adverbs, flipped_adverb = _with_positive_states(
        [t for t in clause.verbs if t.tag == "adv"], predicate=True
    )
    topic = (action, words | adverbs | topic_words(clause.condition))
    actor = " ".join(sorted(topic_words(without_negation(agent))))
    if clause.subject and clause.subject[0].word == "no":
        span = (clause.subject[0].start, span[1])
    reach = clause.reach if clause.subject else "partial"
    if words or (action != "be" and actor):
        value = holds ^ flipped ^ flipped_adverb
        yield Claim(
            statement,
            "polarity",
            topic,
            value,
            span,
            topic_words(clause.tokens),
            reach,
            clause.force,
            actor,
        )


def agent_claims(statement: Statement, clause: Clause) -> Iterator[Claim]:
    """Who owns a thing or alone does it, and, to compare with those, who simply does it."""
    if clause.is_negated:
        return
    agent, verb, patient = _roles(clause)
    action, doubt = base_form(verb.word), ""
    named = [token.word for token in clause.rest[:4]]
    if verb.word in _BE and (duty := word_set("claims", "responsibility") & set(named)):
        action, patient = "own", clause.rest[named.index(min(duty)) + 1 :]
        doubt = "" if "owner" in duty else "responsibility can be shared"
    elif verb.word in _BE:
        return
    elif lemma(verb.word) == "belong":
        agent, patient = patient[1:], agent
    exclusive = [t for t in [*agent[:1], *agent[-1:]] if t.word in ("only", "alone")]
    if clause.is_passive:
        exclusive += [
            t
            for t in [*clause.verbs, *patient[-1:], *agent]
            if t.word in ("only", "solely", "exclusively")
        ]
    agent = [token for token in agent if token not in exclusive]
    what = topic_words(token for token in patient if token not in exclusive)
    if not agent or not what:
        return
    qualities = [
        t for t in agent if t.tag in ("adj", "participle") and "noun" not in readings(t.word)
    ]
    if qualities and action != "own":
        doubt = "both may describe one party"
    role = "owns" if action in word_set("claims", "ownership") else "only" if exclusive else ""
    topic = (action, what, topic_words(clause.condition))
    span = (min(t.start for t in [*agent, *exclusive[:1]]), agent[-1].end)
    reach = (
        "bare"
        if any(t.word in ("its", "their", "own", "this", "these") for t in patient)
        else reach_of(patient)
    )
    yield Claim(
        statement,
        "agent",
        topic,
        topic_words(agent),
        span,
        topic_words(clause.tokens),
        reach,
        clause.force,
        role,
        doubt,
    )


def name_claims(statement: Statement, clause: Clause) -> Iterator[Claim]:
    """`The export format is CSV`, and ``mode` is one of `a` or `b``."""
    verb = clause.main_verb.word
    rest = clause.rest[1:] if [t.word for t in clause.rest[:1]] == ["to"] else clause.rest
    if clause.is_negated or not rest or (verb not in _BE and lemma(verb) != "default"):
        return
    subject = topic_words([*clause.condition, *clause.subject])
    if [token.word for token in rest[:2]] == ["one", "of"]:
        rest = rest[2:]
    elif len(rest) == 1:
        heads = {singular(token.word) for token in clause.subject}
        is_default = verb not in _BE or "default" in subject
        if is_name(rest[0]) and (is_default or heads & word_set("claims", "single-valued")):
            yield name_claim(statement, subject, rest[0], is_default)._replace(reach=clause.reach)
        return
    elif not subject & {"value", "allow", "valid"} and not any(t.word == "or" for t in rest):
        return
    if claim := members_claim(statement, subject, rest):
        yield claim._replace(reach=clause.reach)


def is_name(token: Token) -> bool:
    return (
        (token.tag == "code" or token.text[0].isupper())
        and token.tag != "num"
        and not token.text[0].isdigit()
    )


def name_claim(statement: Statement, words: frozenset[str], name: Token, is_default: bool) -> Claim:
    words -= {"default", "value"}
    value = frozenset([name.word.strip("\"'")])
    return Claim(
        statement, "name", (words, is_default), value, (name.start, name.end), words, "partial"
    )


def members_claim(statement: Statement, words: frozenset[str], tokens: list[Token]) -> Claim | None:
    """A closed list of values, each one word or code span."""
    tokens = [token for token in tokens if token.word not in (":", '"', "'")]
    dividers = [token.word in (",", "or", "and", "/", "|") for token in tokens]
    members = [token for token, divides in zip(tokens, dividers, strict=True) if not divides]
    adjacent = any(not a and not b for a, b in itertools.pairwise(dividers))
    if len(members) < 2 or adjacent or any(token.word == "etc" for token in members):
        return None
    words -= {"value", "allow", "valid", "possible", "field"}
    value = frozenset(token.word.strip("\"'") for token in members)
    return Claim(
        statement, "members", words, value, (members[0].start, members[-1].end), words, "partial"
    )


def _with_positive_participle(clause: Clause) -> tuple[Clause, bool]:
    """`is optional` as the denial of `is required`, and `is unsigned` of `is signed`."""
    verbs, rest = clause.verbs, clause.rest
    if clause.main_verb.word in _BE and rest:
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
    participle = verbs[-1]._replace(word=state, tag="participle")
    return clause._replace(verbs=[*verbs[:-1], participle], rest=rest), not holds


def _roles(clause: Clause) -> tuple[list[Token], Token, list[Token]]:
    """The agent, the verb, and the rest with the patient first."""
    if not clause.is_passive:
        return clause.subject, clause.main_verb, clause.rest
    rest = clause.rest
    by = next(
        (at for at, t in enumerate(rest[:-1]) if t.word == "by" and rest[at + 1].word != "default"),
        len(rest),
    )
    end = next(
        (at for at in range(by + 1, len(rest)) if rest[at].tag in ("prep", "sub", "punct")),
        len(rest),
    )
    divider = [Token(",", ",", 0, 0, "punct")]
    return (
        rest[by + 1 : end],
        clause.main_verb,
        [*clause.subject, *divider, *rest[end:], *rest[:by]],
    )


def _with_positive_states(tokens: list[Token], *, predicate: bool) -> tuple[frozenset[str], bool]:
    """Topic words with one opposite turned round, and whether one was.

    Only a word that describes the whole clause can be: "logs failed logins" and "logs successful
    logins" are both true.
    """
    tokens = without_negation(tokens[:1]) + tokens[1:]
    for at, token in enumerate(tokens):
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        stands_alone = (
            following is None
            or following.tag in ("prep", "punct", "sub")
            or following.word == "order"
        )
        describes = token.tag == "adv" or (
            (predicate or at) and token.tag in ("adj", "noun", "participle", "gerund")
        )
        orders = (
            token.word in ("before", "after")
            and not at
            and following is not None
            and following.tag == "det"
        )
        switches = predicate and not at and token.word in ("on", "off") and stands_alone
        if (
            (describes and stands_alone and ((predicate and not at) or token.tag != "noun"))
            or orders
            or switches
        ) and token.word != "not":
            state, holds = positive_state(token.word)
            if (state, holds) != (token.word, True) or (predicate and not at):
                changed = token._replace(
                    word=state, tag="adj" if switches or token.tag == "noun" else token.tag
                )
                return topic_words([*tokens[:at], changed, *tokens[at + 1 :]]), not holds
    return topic_words(tokens), False
