import pytest
from hypothesis import given
from hypothesis import strategies as st

from univocal.checks.vocab.vale.ini import IniError, core, read_settings, vocabulary_names

WORDS = st.text("abcXYZ019/._-é", min_size=1, max_size=8)
SPACES = st.sampled_from(["", " ", "\t", "  "])


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Key = a, b,", ["a", "b"]),
        ("  Key: https://x.example/a=b", ["https://x.example/a=b"]),
        ('Key = "a, b"', ["a", "b"]),
        ('Key = "a", "b"', ['"a"', '"b"']),
        ("Key = `a # b`", ["a # b"]),
        ('Key = """a,\nb"""', ["a", "b"]),
        ("Key = s#c ; note", ["s#c"]),
        ("Key = a, \\\n  b, \\\n c", ["a", "b", "c"]),
        ("Key = a\\", ["a"]),
        ("Key = a\nKey = b\nkey = c", ["b"]),
        ("Key = a\n[*.md]\nKey = b", ["a"]),
        ("[*.md]\nKey = a\n[DEFAULT]\nKey = b", ["b"]),
    ],
)
def test_the_dialect(text, items):
    assert core(read_settings(text))["Key"].items == items


def test_vocab_lines_add_up():
    assert vocabulary_names(read_settings("Vocab = b, a\nVocab = c, a")) == ("b", "a", "c")


@pytest.mark.parametrize("text", ["A = b,\n  c", "A = b\n[open", "A = b\nC = `open\n", "\n= x"])
def test_a_fatal_line_is_named(text):
    with pytest.raises(IniError) as caught:
        read_settings(text)
    assert caught.value.line == 2


@given(st.dictionaries(WORDS, st.lists(WORDS, min_size=1, max_size=4), max_size=4), st.data())
def test_every_way_to_write_a_setting_reads_the_same(settings, data):
    def any_of(*choices):
        return data.draw(st.sampled_from(choices))

    lines = []
    for key, items in settings.items():
        quote = any_of("", '"', "'", "`", '"""')
        plain = quote + ", ".join(items) + quote + any_of("", " # note", " ; note")
        value = any_of(plain, ", \\\n   ".join(items))
        lines.append(data.draw(SPACES).join(["", key, any_of("=", ":"), value, ""]))
        lines.append(any_of("", "# a = b", "; [section]"))
    text = "\n".join([*lines, "[*.md]", "Other = x"]).replace("\n", any_of("\n", "\r\n"))
    assert {key: own.items for key, own in core(read_settings(text)).items()} == settings


@given(st.text("ab=:[]#;\\`\"' ,\n", max_size=40))
def test_any_text_gives_settings_or_an_error_at_a_real_line(text):
    lines = text.split("\n")
    try:
        assert all(setting.key in lines[setting.line - 1] for setting in read_settings(text))
    except IniError as error:
        assert lines[error.line - 1].strip()
