"""Replay maintainers' commits that replaced a term and left some uses behind."""

from benchmarks.accuracy.labels import Figures, Record, label, share
from benchmarks.accuracy.pairs import TOP, names
from benchmarks.accuracy.runner import Runner


def score(key: Record, runner: Runner) -> Figures:
    def replay(corpus: Record) -> list[Record]:
        before, after = runner.clones.markdown(corpus, parent=True), runner.clones.markdown(corpus)
        return runner.drift(before, after)[:TOP]

    found = []
    for corpus, findings in runner.each(replay, key["corpus"]):
        for pair in corpus["pairs"]:
            found.append(any(_suggests_new_term(finding, pair) for finding in findings))
            if not found[-1]:
                print(f"{label(corpus)}: missed {' -> '.join(pair['terms'])}")
    return {"renames_found": share(sum(found), len(found))}


def _suggests_new_term(finding: Record, pair: Record) -> bool:
    stem = pair["terms"][1][:-1]  # Inflection may change the last letter.
    return names(finding, pair) and finding["data"]["suggested_canonical"].lower().startswith(stem)
