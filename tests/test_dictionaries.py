import pytest

from univocal.english import dictionaries
from univocal.english.dictionaries import UNRANKED, rank
from univocal.english.inflection import plurals, verb_form
from univocal.english.words import readings


def test_readings():
    assert readings("cached") == {"verb": "cache"}
    assert readings("was") == {"verb": "be"}
    assert [readings(word) for word in ("", "!", "farml", "zzzz", "é", "run,noun")] == [{}] * 6


def test_ranks():
    assert [rank(word) for word in ("the", "of", "orchar", "of and")] == [0, 1, UNRANKED, UNRANKED]


def test_a_search_gives_the_rank_that_the_table_gives(monkeypatch):
    ranks = dictionaries.ranks()
    assert list(ranks.values()) == list(range(len(ranks))), "a word is listed twice"
    monkeypatch.setattr(dictionaries, "_MOST_SEARCHES", float("inf"))
    for word in ("", "orchar", "é", *list(ranks)[::5000], list(ranks)[-1]):
        assert rank.__wrapped__(word) == ranks.get(word, UNRANKED)


def test_the_usual_form_comes_first():
    usual = [plurals(word)[0] for word in ("roof", "bus", "formula", "child")]
    assert usual == ["roofs", "buses", "formulas", "children"]
    assert verb_form("focus", "ed") == "focused"


@pytest.mark.parametrize("table", ["lemma_lu", "infl_lu"])
def test_every_row_of_a_table_is_found(table):
    rows = {}
    for line in dictionaries._table(table)[0].decode().strip().splitlines():
        word, *row = line.split(",")
        rows.setdefault(word, []).append(row)
    assert {word: dictionaries._rows(table, word) for word in rows} == rows
