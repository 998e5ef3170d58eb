"""Where a deprecated term may be replaced. The rule and `fix` ask here, so that they agree.

An edit is safe only among plain words in running text. The tests are blunt on purpose: a missed
use costs a flag, and a wrong edit costs the proofreading of all the others.
"""

import re

from univocal.decisions.forms import straight
from univocal.decisions.uses import Use
from univocal.english.inflection import PARTICIPLES, ending, head
from univocal.english.lists import lines, word_set
from univocal.english.words import FUNCTION_WORDS, readings
from univocal.project.copies import Copies
from univocal.project.project import Project

_DETERMINERS = word_set("function-words", "determiners")
_BEFORE_A_NOUN = _DETERMINERS | word_set("function-words", "prepositions", "quantifiers")
_BEFORE_A_NAME = _BEFORE_A_NOUN - {"to", "as"} | {"and", "or", "use", "uses", "using"}
_BEFORE_A_VERB = word_set("function-words", "pronouns", "modals", "contractions") | {"to", "not"}
_OPEN_QUOTE = re.compile(r"""(?<![^\s(\[:=/—–])(?:["«„](?=\S)[^"»]*|'(?=\w)(?:[^']|\b'\b)*)\Z""")
_ABOUT_WORDS = re.compile(rf"\b(?:{'|'.join(lines('decisions', 'about words'))})\b|[❌✗✘🚫]", re.I)
_BAD_EXAMPLE = re.compile(r"\b(?:avoid|bad|wrong|incorrect|don't|not this|not write)\b|[❌✗]", re.I)
_MIXED_CASE = re.compile("[A-Z].*[a-z]")
_MARKUP = r"[*`\[\]<>|\\~$]|\b_|_\b|^(?:\d+[.)]|[-+#]+) "
_OPEN_TAG = r"<(?:a|b|q|em|strong|cite|samp)\b[^<>]*>[^<>]*\Z|[\[{<][^\]}>]*\Z"
_REGION_START = re.compile(r"(?<![a-z])(?:begin|start)(?![a-z])|^\W*toc\W*$|generated", re.I)
_REGION_END = re.compile(r"(?<![a-z])(?:end|stop|tocstop)(?![a-z])|^\W*/", re.I)


def why_file_stays(project: Project, path: str) -> str | None:
    if copy := project.shared(Copies).of(path):
        return f"the file is {copy.kind}"
    return "the file is a record" if project.status(path) == "record" else None


def why_it_stays(use: Use) -> str | None:
    """Why the old term is right here. Such a use is no finding, and no flag replaces it."""
    if _is_generated(use):
        return "comments mark this part as generated"
    if _is_code(use):
        return "it looks like part of a command or a path"
    is_quoted = _OPEN_QUOTE.search(use.block.prose[max(use.start - 600, 0) : use.end])
    if is_quoted or (use.block.quoted and not re.match(r"\W*\w+:", use.block.text)):
        return "it is in a quotation"
    is_contrast = re.search(r"(?:\(|\b(?:not|instead of) )\Z", use.before)
    is_named = use.previous_word in ("term", "word") or re.match(" (?:was|is) renamed", use.after)
    if is_named or (is_contrast and _stands_beside_new_term(use)):
        return "the text is about the term"
    is_name = use.written.isupper() or (use.written.istitle() and _is_beside_a_capital(use))
    if is_name and use.form.is_implied and use.block.kind != "heading":
        return "a name keeps its spelling"
    if use.form.is_about_a_hyphen and ("-" in use.written) == _may_modify(use):
        return "a hyphen belongs only before a noun"
    return None


def obstacle(use: Use) -> str | None:
    """Why only a person can make the edit."""
    new, block = use.replacement, use.block
    if new is None:
        return "the new term has no such form"
    if straight(re.sub(r"[ \t]?\n[ \t>]*|\xa0", " ", use.location.text)) != use.written:
        return "it spans markup"
    if re.search(_MARKUP + ("|[:#'\"]" if block.kind == "description" else ""), new):
        return "the new term could change the markup"
    if block.kind == "heading" and re.match("(?:Requirement|Scenario):", block.text):
        return "changes to a spec name it by this heading"
    return None


def doubt(use: Use) -> str | None:
    """Why the edit needs `--unsafe`. None when it is safe."""
    new = use.form.canonical
    is_known = new in word_set("drift-names", "names") and re.search("[a-z][A-Z]", new)
    if use.form.is_about_case and is_known and _MIXED_CASE.match(use.written):
        return _as_a_mention(use)  # "Github" is the same name wherever it stands.
    return _in_its_place(use) or _as_a_mention(use) or _as_a_name(use) or _in_grammar(use)


def _is_generated(use: Use) -> bool:
    document = use.document
    at = document.offset(use.location)
    marks = [c for c in document.comments if "univocal" not in c.text and "lint" not in c.text]
    earlier = [c.text for c in marks if document.characters(c.source)[0] < at]
    last_end = max((n for n, text in enumerate(earlier) if _REGION_END.search(text)), default=-1)
    is_closed = any(_REGION_END.search(c.text) for c in marks[len(earlier) :])
    return is_closed and any(map(_REGION_START.search, earlier[last_end + 1 :]))


def _is_code(use: Use) -> bool:
    if re.match(r"\S* --?[a-z]| ?= ?\w", use.after) or use.block.text.startswith(("$ ", "% ")):
        return True
    previous, edges = use.previous_word, use.before[-1:] + use.after[:1]
    is_package = use.form.is_about_case and previous in word_set("decisions", "before a package")
    is_argument = is_package or previous in word_set("decisions", "programs")
    return use.written.islower() and (is_argument or "/" in edges or edges in ("{}", "[]"))


def _stands_beside_new_term(use: Use) -> bool:
    flags = 0 if use.form.is_about_case else re.I
    new = rf"(?<![\w-]){re.escape(use.form.new or use.form.canonical)}"
    return re.search(new, f"{use.before}\0{use.after}", flags) is not None


def _is_beside_a_capital(use: Use) -> bool:
    """A verb or a function word that opens the sentence has its capital for that reason."""
    previous = use.previous_word
    is_opening_verb = use.before.strip() == previous and "verb" in readings(previous.lower())
    if previous.lower() in FUNCTION_WORDS or is_opening_verb:
        previous = ""
    ends_a_name = re.search(r"\w [A-Z]\w+ (?:of|for) \Z", use.before)
    return bool(ends_a_name or re.search(r"\b[A-Z\d]", f"{previous} {use.next_word}"))


def _may_modify(use: Use) -> bool:
    following = use.next_word.lower()
    return not use.form.ending and bool(following) and following not in FUNCTION_WORDS


def _in_its_place(use: Use) -> str | None:
    block, document = use.block, use.document
    if block.kind == "heading":
        return "it is in a heading"
    if document.marks_over(block, use.start, use.end) or re.search(_OPEN_TAG, use.location.before):
        return "it is in a link, in brackets or emphasised"
    is_spaced = re.search(r"(?:^|[ (])\Z", use.before) and re.match(r"[ ,.;:!?)'-]|\Z", use.after)
    if not is_spaced or not (use.previous_word or use.next_word):
        return "it is not in running text"
    return None


def _as_a_mention(use: Use) -> str | None:
    block, document = use.block, use.document
    lead_in = block.parent if block.group else block.number - 1
    labels = [document.blocks[n].text for n in (*block.section[-1:], lead_in) if n >= 0]
    if block.kind == "cell":
        labels += (b.text for b in document.blocks if b.group == block.group and not b.row)
    if any(len(label) < 40 and _BAD_EXAMPLE.search(label) for label in labels):
        return "it may be an example of what not to write"
    if _ABOUT_WORDS.search(use.sentence) or _stands_beside_new_term(use):
        return "the text may be about the term"
    return None


def _as_a_name(use: Use) -> str | None:
    form, written = use.form, use.written
    previous, following = use.previous_word.lower(), use.next_word
    if written[1:] != form.old[1:] or (written[0] != form.old[0] and not use.opens_sentence):
        return "its capitals may make it a name"
    if not written.islower() and _is_beside_a_capital(use):
        return "it may be part of a longer name"
    if not form.is_about_case and form.is_respelling and not form.old.islower():
        return "it may be a name with a spelling of its own"
    beside = {previous, following.lower().removesuffix("s")}
    in_code = re.search(rf"[`/]{re.escape(written.lower())}[`_]", use.document.source)
    if beside & word_set("decisions", "named in code") or (in_code and form.is_respelling):
        return "it may be a name in code"
    if not form.is_about_case:
        return None
    if not written.islower():
        is_slip = written.istitle() or (written.isupper() and not form.canonical.isupper())
        return None if is_slip and not form.canonical.islower() else "its case may be meant"
    is_ordinary = (form.ending or readings(written)) and not form.canonical.isupper()
    if len(written) < 3 or "'" in previous or is_ordinary:
        return "it may be an ordinary word or a name in code"
    classes = () if previous in FUNCTION_WORDS else readings(previous)
    is_described = previous in _DETERMINERS or ("adj" in classes and "verb" not in classes)
    is_acronym = form.canonical.isupper() and previous not in ("", "to", "as")
    is_object = previous in _BEFORE_A_NAME and (not following or following in FUNCTION_WORDS)
    return None if is_described or is_acronym or is_object else "it may be a command or a value"


def _in_grammar(use: Use) -> str | None:
    form, previous, following = use.form, use.previous_word.lower(), use.next_word.lower()
    old, new = form.term.lower(), (use.replacement or form.canonical).lower()
    if form.is_about_case:
        return None
    if new in (previous, following):
        return "the new term would repeat its neighbour"
    precedes_object = following in _DETERMINERS - {"that"}
    is_verb = previous in _BEFORE_A_VERB or (previous not in _DETERMINERS and precedes_object)
    if form.is_about_joining:
        *_, last = parts = re.split("[ -]", max(old, new, key=len))
        if parts[0] in word_set("decisions", "prefixes"):
            return None
        is_phrasal = last in word_set("decisions", "particles") and previous not in _DETERMINERS
        if is_verb or is_phrasal or form.ending in PARTICIPLES:
            return "a verb and a noun may be joined differently"
        is_loose = previous not in _BEFORE_A_NOUN or precedes_object
        if (" " in old and is_loose) or ("-" in old and previous in ("and", "or")):
            return "the words may meet by chance, or pair with others"
        return "in one piece it may be a name" if " " in new and old.isalnum() else None
    if form.is_respelling:
        return None
    if (ending(form.term) == "s") != (ending(form.canonical) == "s") and not form.ending:
        return "the new term differs in number"
    was, now = readings(head(old)), readings(head(form.canonical))
    is_verb = is_verb and ("verb" in was or previous in word_set("function-words", "modals"))
    is_verb = is_verb or form.ending in PARTICIPLES or was.keys() == {"verb"}
    if not form.covers_verbs if is_verb else ("verb" in now and "noun" not in now):
        return "the new term may not fit this part of speech"
    return None
