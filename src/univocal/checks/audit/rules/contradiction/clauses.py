"""Splitting a sentence into clauses, and a clause into its grammatical parts."""

import re
from collections.abc import Iterator
from itertools import pairwise

from univocal.checks.audit.kb.page import Statement
from univocal.checks.audit.kb.sections import IDENTIFIER
from univocal.checks.audit.rules.contradiction.words import negates
from univocal.english.lists import lines, word_set
from univocal.english.tagging import FINITE, RELATIVES, Token
from univocal.english.words import readings, singular

_REASON = "because|so that|in order to|to (?:prevent|avoid|ensure|protect)"
# A closing reason, a bracketed reference, or the full stop.
_ASIDE = re.compile(
    rf" (?:{_REASON})\b.*|, (?:{_REASON}|since|so|as|which)\b.*"
    rf"|[(\[](?:see [^()]*|{IDENTIFIER.pattern}(?:, \S+)*)[)\]]|[.!;,]$"
)
_FORCES = {word: row[0] for row in map(str.split, lines("claims", "forces")) for word in row}
_PARAPHRASES = {word: rest for word, *rest in map(str.split, lines("claims", "paraphrased-modals"))}
_IN_VERB_GROUP = ("aux", "adv", "verb", "participle")


class Clause:
    def __init__(
        self, condition: list[Token], subject: list[Token], verbs: list[Token], rest: list[Token]
    ) -> None:
        """`condition` stands before the subject, as in `On the free plan,`."""
        self.condition, self.subject, self.verbs, self.rest = condition, subject, verbs, rest
        self.tokens = condition + subject + verbs + rest
        self.verb = [token for token in verbs if token.tag != "adv"][-1]
        self.is_passive = self.verb.tag == "participle"
        self.is_copula = self.verb.word in ("is", "are", "be", "isn't", "aren't")
        self.is_negated = sum(negates(t.word) for t in subject[:1] + verbs + rest[:1]) % 2 == 1
        self.force = next((_FORCES[t.word] for t in verbs if t.word in _FORCES), "is")

    def roles(self) -> tuple[list[Token], list[Token]]:
        """Who acts, and the rest with what is acted on first."""
        if not self.is_passive:
            return self.subject, self.rest
        rest, pairs = self.rest, enumerate(pairwise(token.word for token in self.rest))
        by = next((at for at, (a, b) in pairs if a == "by" and b != "default"), len(rest))
        ends = (at for at in range(by + 1, len(rest)) if rest[at].tag in ("prep", "sub", "punct"))
        end, comma = next(ends, len(rest)), self.verb.read_as("punct", ",")
        return rest[by + 1 : end], [*self.subject, comma, *rest[end:], *rest[:by]]


def read_clauses(statement: Statement) -> Iterator[Clause]:
    tokens = statement.tokens
    for aside in _ASIDE.finditer(statement.block.prose, statement.start, statement.end):
        start, end = aside.span()
        tokens = [token for token in tokens if not start <= token.start < end]
    is_hedged = not word_set("claims", "hedges").isdisjoint([token.word for token in tokens])
    if not tokens or is_hedged or "for instance" in statement.text.lower():
        return
    condition, tokens = _leading_condition(tokens)
    # A later condition may govern every clause, so such a sentence stays whole.
    is_governed = not word_set("claims", "governing").isdisjoint([t.word for t in tokens[1:]])
    subject: list[Token] = []
    for part in map(_with_plain_modals, [tokens] if is_governed else _split(tokens)):
        if (verb := _first_verb(part)) is not None:
            start, end = _verb_group(part, verb)
            if all(token.tag != "pron" or token.word in RELATIVES for token in part[:start]):
                subject = part[:start] or subject
                yield Clause(condition, subject, part[start:end], part[end:])


def _leading_condition(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    tag, word = tokens[0].tag, tokens[0].word
    if tag not in ("sub", "prep", "adv", "participle") or word in ("only", "never", "always"):
        return [], tokens
    for at, token in enumerate(tokens if tag == "sub" else ()):
        # In `WHEN a ship arrives THEN the gate SHALL …`, a word does the work of the comma.
        if token.word == "then" or (token.text == "THE" and at > 1):
            return tokens[:at], tokens[at + (token.word == "then") :]
    comma = next((at for at, token in enumerate(tokens) if token.word == ","), len(tokens))
    is_phrase = comma < len(tokens) and all(t.tag not in ("modal", "aux") for t in tokens[:comma])
    return (tokens[:comma], tokens[comma + 1 :]) if tag == "sub" or is_phrase else ([], tokens)


def _split(tokens: list[Token]) -> Iterator[list[Token]]:
    start, depth, has_verb = 0, 0, False
    for at, (token, following) in enumerate(pairwise(tokens)):
        depth += (token.word == "(") - (token.word == ")")
        has_verb = has_verb or token.tag in FINITE
        if depth or not has_verb or token.word not in (";", ",", "and"):
            continue
        ahead = tokens[at + 1 : at + 6] if following.tag == "det" else [following]
        opens_clause = following.word == "never" or any(own.tag in FINITE for own in ahead)
        if token.word == ";" or following.word == "then" or (token.word == "and" and opens_clause):
            yield tokens[start : at - (tokens[at - 1].word == ",")]
            start, has_verb = at + 1, False
            if following.word in ("then", "after", "otherwise"):
                return  # What follows holds only at that later time.
    yield tokens[start:]


def _with_plain_modals(tokens: list[Token]) -> list[Token]:
    """`is not allowed to edit` as `may not edit`, and `has to` as `must`."""
    for at, token in enumerate(tokens[1:-2], 1):
        if tokens[at + 1].word not in ("to", "from") or "verb" not in readings(tokens[at + 2].word):
            continue
        verb, is_negated = tokens[at + 2], tokens[at - 1].word in ("not", "never")
        start, group = max(at - 1 - is_negated, 0), []
        if token.word in ("has", "have", "needs", "need") and tokens[at - 1].tag == "noun":
            start, group = at, ["must"]
        elif token.word in _PARAPHRASES and tokens[start].word in ("is", "are"):
            group = _PARAPHRASES[token.word] + ["not"] * is_negated
        if group and not (is_negated and group[0] == "must"):  # "not required to" forbids nothing.
            modals = [tokens[start].read_as("adv" if w == "not" else "modal", w) for w in group[:2]]
            main = verb if verb.tag == "aux" else verb.read_as("verb")
            return [*tokens[:start], *modals, main, *tokens[at + 3 :]]
    return tokens


def _first_verb(tokens: list[Token]) -> int | None:
    """The main clause's verb: not the one in `files that exceed the limit`."""
    if finite := [at for at, token in enumerate(tokens) if token.tag in FINITE]:
        main = (at for at in finite if not at or tokens[at - 1].word not in (*RELATIVES, "to"))
        return next(main, None)
    # The tagger reads "tokens last 5 minutes" as one phrase; its verb stands before the object.
    for at in range(len(tokens) - 2, 0, -1):
        noun, word = tokens[at - 1], tokens[at].word
        agrees = singular(noun.word) != noun.word or word.endswith("s")
        if noun.tag == "noun" and "verb" in readings(word) and agrees:
            tokens[at] = tokens[at].read_as("verb")
            return at
    return None


def _verb_group(tokens: list[Token], verb: int) -> tuple[int, int]:
    """Where the auxiliaries, adverbs and verbs around a finite verb start and end."""
    first = last = verb
    while first and tokens[first - 1].tag == "adv":
        first -= 1
    for token, following in pairwise(tokens[verb:]):
        if token.tag in ("verb", "participle") or following.tag not in _IN_VERB_GROUP:
            break
        last += 1
    while tokens[last].tag == "adv" and not negates(word := tokens[last].word) and word != "always":
        last -= 1
    return first, last + 1
