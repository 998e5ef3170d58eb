import pytest

from univocal.checks.audit.kb.sections import normal_words, section_words
from univocal.english.detection import is_english
from univocal.english.inflection import in_any_form, in_any_number
from univocal.english.quantities import find_quantities
from univocal.english.sentences import opens_sentence, sentence_around
from univocal.english.terms import TermFinder, term_key


def test_a_sign_makes_another_term():
    keys = [term_key(term) for term in ("C", "C#", "C++")]
    assert len(set(keys)) == 3
    text = "C++, C# and C's heirs"
    assert [key for key, _, _ in TermFinder(keys).find(text, 0, len(text))] == keys[::-1]
    assert term_key("glossary#berth") == term_key("Glossary Berths")


def test_forms_to_search_for():
    assert in_any_number("child") == {"child", "children"}
    assert in_any_number("root cause analysis") == {"root cause analysis", "root cause analyses"}
    assert {"built", "building", "builds"} <= in_any_form("build")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Retry twice.",
        "kubectl nginx etcd grpc protobuf systemd cgroup netns iptables",
        "max_retry_count, httpClient, os.path, se_linux",
        "José Núñez, Иван Петров, Søren Møller, Zoë Brontë",
        "John von Neumann, Mies van der Rohe, Juana de la Cruz, Daphne du Maurier",
        "The café sends a résumé to the naïve reader.",
        "The label of the button is 提交订单 in the Chinese edition.",
        "α β γ δ",
        'Show "صباح الخير" first.',
    ],
)
def test_english(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "Le serveur doit répondre dans une seconde.",
        "Der Server ist nicht mit dem Client verbunden.",
        "El servidor debe responder con una lista de los pedidos.",
        "Użytkownik może zmienić hasło.",
        "Сервер должен ответить за секунду.",
        "服务器必须在一秒内响应 HTTP 请求。",
        "サーバーは一秒以内に応答する。",
        "يجب أن يرد الخادم خلال ثانية",
        "서버는 일초 안에 응답해야 한다.",
    ],
)
def test_another_language(text):
    assert not is_english(text)


def test_the_sentence_around_a_word():
    prose = "A title\nFirst one. Use a tug, e.g. Nora, here. Last.\nMore"
    start, end = sentence_around(prose, at := prose.index("Nora"), at + 4)
    assert prose[start:end] == "Use a tug, e.g. Nora, here."
    assert all(map(opens_sentence, ("", "1. ", "It ends. ", "Note: ")))
    assert not any(map(opens_sentence, ("Use a ", "A tug, e.g. ", "\0 ")))


def value(text):
    return next(find_quantities(text, 0, len(text))).value


def test_bits_are_not_bytes():
    assert value("1 MB") == value("8 Mb") == value("8 megabits") == value("1 mb") == 1e6
    assert value("10 MB") != value("10 Mb")
    assert value("1 KiB") == value("8 Kib") == 1024
    assert value("1 MBps") == value("8 Mbps")


@pytest.mark.parametrize(
    "kind", ["disowned", "past", "aside", "introductory", "requirements", "generic"]
)
def test_section_names_are_listed_as_headings_are_read(kind):
    assert {" ".join(normal_words(name)) for name in section_words(kind)} == section_words(kind)
