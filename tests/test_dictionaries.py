import gzip

from univocal.language.dictionaries import forms, frequencies, package_file


def test_guide_words_lead_to_every_line_of_the_table():
    table = gzip.decompress(package_file("lemminflect", "resources/lemma_lu.csv.gz")).decode()
    lines = table.splitlines()
    words = dict.fromkeys(line.partition(",")[0] for line in lines)
    assert [line for word in words for line in forms().lines(word)] == lines
    assert [forms().lines(word) for word in ("", "!", "farml", "zzzz", "é")] == [[]] * 5


def test_a_search_and_the_index_give_one_rank():
    frequencies.cache_clear()
    asked = ["the", "of", "orchard", "can't", "orchar", "the\nof", "of and"]
    searched = list(map(frequencies().place, asked))
    assert [searched[:2], searched[-3:]] == [[0, 1], [None] * 3]
    for _ in range(20):
        assert list(map(frequencies().place, asked)) == searched
