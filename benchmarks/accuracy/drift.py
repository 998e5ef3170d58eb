"""Public documentation: pairs that maintainers later unified, and known false pairs."""

from collections import Counter

from benchmarks.accuracy.labels import Figures, Record, label, share
from benchmarks.accuracy.pairs import TOP, names
from benchmarks.accuracy.runner import Runner

_LONGEST_LIST = 100  # An endless list would "find" every pair.


def score(key: Record, runner: Runner) -> Figures:
    def drift(corpus: Record) -> list[Record]:
        return runner.drift(runner.clones.markdown(corpus))

    tally: Counter[str] = Counter()
    for corpus, findings in runner.each(drift, key["corpus"]):
        tally += _pairs_found(corpus, findings, runner.verbose) + _traps_shown(corpus, findings)
    return {
        "form_recall": share(tally["form found"], tally["form"]),
        "meaning_recall": share(tally["meaning found"], tally["meaning"]),
        "recall_in_top_20": share(tally["top"], tally["form"] + tally["meaning"]),
        "known_traps_in_top_20": share(tally["traps"], tally["shown"]),
    }


def _pairs_found(corpus: Record, findings: list[Record], verbose: bool) -> Counter[str]:
    tally: Counter[str] = Counter()
    for pair in corpus["pairs"]:
        family = "meaning" if pair["kind"] in ("synonym", "phrase") else "form"
        hits = [names(finding, pair) for finding in findings[:_LONGEST_LIST]]
        tally.update({family: 1, f"{family} found": any(hits), "top": any(hits[:TOP])})
        if verbose and not any(hits):
            print(f"{label(corpus)}: missed {pair['kind']} {pair['terms']}")
    return tally


def _traps_shown(corpus: Record, findings: list[Record]) -> Counter[str]:
    shown = [finding for finding in findings[:TOP] if finding["data"]["confidence"] != "low"]
    tally = Counter(shown=len(shown))
    for finding in shown:
        if trap := next((trap for trap in corpus["traps"] if names(finding, trap)), None):
            tally["traps"] += 1
            print(f"{label(corpus)}: shows {trap['terms']}: {trap['why']}")
    return tally
