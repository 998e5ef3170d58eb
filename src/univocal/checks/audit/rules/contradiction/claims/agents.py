"""Claims about who owns a thing or alone does it, and, to compare with those, who does it."""

from __future__ import annotations

from collections.abc import Iterator

from univocal.checks.audit.kb.page import Statement
from univocal.checks.audit.rules.contradiction.claims.clauses import BE, Clause, roles
from univocal.checks.audit.rules.contradiction.claims.model import Claim
from univocal.checks.audit.rules.contradiction.claims.topics import base_form, reach_of, topic_words
from univocal.english.lists import word_set
from univocal.english.tagging import Token
from univocal.english.words import lemma, readings

_POINTING = frozenset(("its", "their", "own", "this", "these"))


def agent_claims(statement: Statement, clause: Clause) -> Iterator[Claim]:
    act = None if clause.is_negated else _read_act(clause)
    if act is None:
        return
    action, agent, patient, doubt = act
    exclusive = _exclusive_words(clause, agent, patient)
    agent = [token for token in agent if token not in exclusive]
    what = topic_words([token for token in patient if token not in exclusive])
    if not agent or not what:
        return
    if agent[0].word in ("a", "an", "one", "exactly") and action == "own" and not exclusive:
        return  # What belongs to one ship may also belong to one voyage.
    if action != "own" and any(map(_is_quality, agent)):
        doubt = "other-party"
    yield Claim(
        statement,
        "agent",
        topic=(action, what, topic_words(clause.condition)),
        value=topic_words(agent),
        span=(min(token.start for token in agent + exclusive[:1]), agent[-1].end),
        words=clause.words,
        reach="bare" if any(token.word in _POINTING for token in patient) else reach_of(patient),
        force=clause.force,
        role="owns" if action in word_set("claims", "ownership") else "only" if exclusive else "",
        doubt=doubt,
    )


def _read_act(clause: Clause) -> tuple[str, list[Token], list[Token], str] | None:
    """The action, its agent, its patient, and any doubt."""
    verb, (agent, patient) = clause.main_verb.word, roles(clause)
    if lemma(verb) == "belong":
        agent, patient = patient[1:], agent
    if verb not in BE:
        return base_form(verb), agent, patient, ""
    named = [token.word for token in clause.rest[:4]]
    duty = word_set("claims", "responsibility").intersection(named)
    if not duty:
        return None
    doubt = "" if "owner" in duty else "other-party"
    return "own", agent, clause.rest[named.index(min(duty)) + 1 :], doubt


def _exclusive_words(clause: Clause, agent: list[Token], patient: list[Token]) -> list[Token]:
    found = [token for token in agent[:1] + agent[-1:] if token.word in ("only", "alone")]
    around = clause.verbs + patient[-1:] + agent if clause.is_passive else []
    return found + [token for token in around if token.word in ("only", "solely", "exclusively")]


def _is_quality(token: Token) -> bool:
    return token.tag in ("adj", "participle") and "noun" not in readings(token.word)
