"""Adding a decision to the earlier ones. On the same two terms, the last word stands."""

from collections.abc import Callable, Iterator, Sequence

from univocal.core.wording import quoted
from univocal.decisions.commands import command
from univocal.decisions.model import Decisions, clean_term, is_same_pair
from univocal.english.varieties import Variety

Decision = Callable[[Decisions], Decisions] | Variety


def prefer(decisions: Decisions, new: str, olds: Sequence[str]) -> Decisions:
    """Raises ValueError when that contradicts a decision about other terms."""
    new, olds = clean_term(new), [clean_term(old) for old in olds]
    if new in olds:
        raise ValueError(f"{quoted(new)} cannot replace itself")
    preferred = dict(decisions.preferred)
    if reversed_term := decisions.deprecation_of(new):
        current = decisions.canonical(new)
        if Decisions(dict.fromkeys(olds, new)).deprecation_of(current) is None:
            raise ValueError(
                f"{quoted(new)} is itself deprecated for {quoted(current)}. To keep that, run: "
                f"{command('prefer', current, *olds)}  To reverse it, run: "
                f"{command('prefer', new, current, *olds)}"
            )
        del preferred[reversed_term]
    preferred |= dict.fromkeys(olds, new)
    # What an old term replaced follows it, so that the file shows no chain.
    moved = Decisions(dict.fromkeys(olds, new))
    preferred = {old: moved.canonical(canonical) for old, canonical in preferred.items()}
    joined = [(new, old) for old in olds]
    distinct = (p for p in decisions.distinct if not any(is_same_pair(p, own) for own in joined))
    return _checked(Decisions(preferred, tuple(distinct)))


def distinguish(decisions: Decisions, one: str, other: str) -> Decisions:
    """Raises ValueError when that contradicts a decision about other terms."""
    pair = clean_term(one), clean_term(other)
    if pair[0] == pair[1]:
        raise ValueError(f"{quoted(pair[0])} cannot be distinct from itself")
    if any(is_same_pair(known, pair) for known in decisions.distinct):
        return decisions
    preferred = dict(item for item in decisions.preferred.items() if not is_same_pair(item, pair))
    return _checked(Decisions(preferred, (*decisions.distinct, pair)))


def differences(before: Decisions, after: Decisions) -> Iterator[str]:
    """A line for each decision that was withdrawn or added."""
    for verb, mine, theirs in (("Withdrawn", before, after), ("Recorded", after, before)):
        for old, new in mine.preferred.items():
            if theirs.preferred.get(old) != new:
                yield f"{verb}: {quoted(new)} replaces {quoted(old)}"
        for one, other in mine.distinct:
            if (one, other) not in theirs.distinct:
                yield f"{verb}: {quoted(one)} and {quoted(other)} are distinct"


def _checked(decisions: Decisions) -> Decisions:
    try:
        decisions.check()
    except ValueError as error:
        raise ValueError(f"{error}; remove the earlier decision from the file first") from error
    return decisions
