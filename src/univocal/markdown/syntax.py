"""The syntax of HTML and the dialects. An opener stops at the next, so no search is quadratic."""

import unicodedata

from univocal.core.patterns import lazy

_BRACES = rb"\{[^{}]*+\}"
for _ in range(4):
    _BRACES = rb"\{(?:[^{}]++|%s)*+\}" % _BRACES
_TEMPLATE = rb"\{\{(?:(?!\{\{|\}\}).)*+\}\}|\{%(?:(?!\{%|%\}).)*+%\}"

INLINE_TAGS = frozenset(
    b"a abbr b bdi big br button cite code del dfn em font i img input ins kbd label mark picture"
    b" q s samp small source span strike strong sub sup time tt u var wbr audio video".split()
)
VOID_TAGS = frozenset(b"hr col link meta base param track".split())
PART_TAGS = frozenset(b"table thead tbody tfoot tr td th ul ol li dl dt dd p".split())
BLOCK_TAGS = (VOID_TAGS | PART_TAGS).union(
    b"address article aside blockquote body caption center colgroup details dialog div fieldset"
    b" figcaption figure footer form h1 h2 h3 h4 h5 h6 head header html iframe legend main menu"
    b" nav section summary title".split()
)
CODE_TAGS = frozenset(b"pre script style svg textarea math code".split())

# Few files need each of the rest, so `re` compiles them on first use.
HOLDS_CODE = rb"(?i)highlight|comment|mermaid|math|katex|latex|plantuml|code[-_]?(?:block|toggle)?"
INCLUDES = rb"(?i)include|snippet|partial|render|readfile|^for$"
ALTERNATIVE = rb"(?i)if|unless|case|(?!tabs$)(?:code|content)?[-_]?tabs?(?:\.?item)?"
JSX = (
    rb"""<(/?)([A-Za-z][\w.]*+)(?:\s++(?:[\w:-]++(?:=(?:"[^"]*+"|'[^']*+'|%s))?|%s))*+\s*+/?>"""
) % (_BRACES, _BRACES)
# Unlike a placeholder such as `<one line, at most>`, which the parser reads as text.
TAKEN_FOR_HTML = rb"(?i)</?(?:[^=]*+=|[\w-]++(?:\s++[a-z_:][\w.:-]*+)*+\s*+/?>|(?:%s)\s)" % (
    b"|".join(sorted(BLOCK_TAGS))
)
TEMPLATE_NAME = rb"\{(?:\{[<%#]|%[-+]?)\s*+(/|end)?\s*+([\w./-]*+)"
TEMPLATE_TARGET = rb"(?s)\](?:\(|:[ \t]*+)((?:[^\s(){]{0,200}+(?:%s))++)" % _TEMPLATE
_COMMENT = rb"\{/\*(?:(?!\{/\*|\*/\}).)*+\*/\}|\{\#-?\s(?:(?!\{\#|\#\}).)*+\#\}"
_ATTRIBUTES = (
    rb"\{(?::[^{}\n]*+|(?=[ #.]|class=|id=|style=|target=|width=)"
    rb"""(?:[ \t]*+(?:[#.][\w\x80-\xff][\w\x80-\xff.:-]*+|[\w-]++=(?:"[^"{}]*+"|[^\s{}"]++)))++"""
    rb"[ \t]*+)\}"
)
ID = rb"""(?:[\s{:]\#|\sid=["']?)([^\s"'{}<>]+)"""
HTML_ID = rb"""\s(?:id|name)\s*+=\s*+["']?([^"'\s>]+)"""
ADMONITION = (
    rb'(?:!!!|\?\?\?\+?) ?([\w-]++)(?:(?: [a-z-]++){0,3} ++"(.*)"|(?: inline| end)*+ *+$| (.*))'
)
CONTAINER = rb"(?::{3,}+|/{3,}+)[ \t]*+(\{?[\w.-]*+\}?)[ \t|]*+(?:\[(.*)\]|((?![\w-]++=)[^{]*+$))?"
CALLOUT = rb"(?<=[> ])\[!([\w-]++)[^\]]*+\][-+]?[ \t]*+(.*)"
OPTIONS = rb"(?:\n[ \t]*+:[\w-]++:(?: .*)?(?![^\n]))*+"
TERM = rb"\n[ \t]*+\n[ \t]*+([^\s:|#~<{>](?<!`(?=``))[^\n]{0,80})\n(\s*+)\Z"
NO_PROSE = (
    rb"--8<--(?:[ \t].*+|(?:\n\S[^\n ]*+(?<!<--))*+\n--8<--)"
    rb"|(?:%%(?s:(?!%%).)*+%%|\[TOC\]|\((?P<label>[^\s()]++)\)=)[ \t]*+(?![^\n])"
)
MODULE = (
    rb"""(?:import (?:(?:type )?(?:[\w$]++,? )?(?:\{[^{}]*+\} |\* as \w++ )?from )?"""
    rb"""['"][^'"\n]*+['"](?= *+(?:[;/]|with |assert |(?![^\n])))"""
    rb"|export (?:(?:const|let|var) [\w$]++ ?[=:]|(?:default )?(?:async )?function ?\w*+ ?\("
    rb"|default [A-Z({]|\{))"
    # It runs to the next blank line that is not inside its brackets.
    rb"[^\n]*+(?:\n(?![ \t]*+\n|[#`<-])[^\n]++|\n\s*\n(?=[ \t})\]]))*+"
)
CONFLICT = rb"(?m)^(?:(?:<{7}|\|{7}|>{7})(?: .*)?|={7}[ \t]*)$"
LABEL_ABOVE = rb"(?:\A|\n[ >]*+\n|\n#.*\n|>\n)[ >]*+(?![-*+] |\d++[.)] |#)(.{1,90}):[*_\s>]*+\Z"

TAG = lazy(
    rb"<(/?)([A-Za-z][\w.-]*+)(?=[\s/>])"
    rb"""(?:[^<>"\n]++|"[^"<\n]*+"|(?<==)"[^"\n]{0,200}+"|"|\n(?![ \t]*+\n)){0,60}+>"""
)
CLOSER = lazy(rb"</([\w.-]++)\s*+>|\{(?:\{[<%]\s*+/\s*+|%[-+]?\s*+end)([\w./-]++)[^{}]*+\}+")
CODE = lazy(
    rb"`(?<![`\\]`)(`*+)(?:(?P<span>[^\n]*?(?<!`)`\1(?!`))|(?<=```)[^`\n]*+(?![^\n]))"
    rb"|~~~.*|<!--(?s:(?!<!--|-->).)*+-->"
)
BRACES = lazy(rb"(?s)(?P<template>%s)|(?P<comment>%s)|%s" % (_TEMPLATE, _COMMENT, _ATTRIBUTES))
FENCE = lazy(rb"`+|~+")
NEXT_ROW = lazy(rb"\n[ \t]*+(?:\||\{%|[=>]{7})")
MARKUP = lazy(rb"(?<!\\)[<{\]]")
SPACES = lazy(rb"[ \t]*+")
MARKERS = lazy(rb"[ \t]*+(?:>[ \t]*+|(?:[-*+]|\d{1,9}[.)])[ \t]++){0,20}+")
_ATTRIBUTE = lazy(r"""([^\s=/<>"']++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++)))?""")
_CANDIDATE = lazy(r"[\s,]*+(\S*[^\s,])(?:,|[^,]*+)")


def unescape(text: str) -> str:
    if "&" not in text:
        return text
    import html  # Its table of entities is slow to load.

    return html.unescape(text)


def attributes(tag: str) -> dict[str, str]:
    """By lower-case name. Of two with one name the first counts, as in a browser."""
    return {
        name.lower(): unicodedata.normalize("NFC", unescape("".join(value)).strip())
        for name, *value in reversed(_ATTRIBUTE.findall(tag)[1:])
    }


def media_addresses(tag: str) -> list[str]:
    """The files that an image, a video or one of their sources shows."""
    found = attributes(tag)
    candidates = found.get("srcset", "").rstrip(", \t\n")
    # A template tag may hold spaces and commas, so such a list cannot be split.
    listed = [] if "{" in candidates else _CANDIDATE.findall(candidates)
    return list(filter(None, dict.fromkeys((found.get("src"), found.get("poster"), *listed))))
