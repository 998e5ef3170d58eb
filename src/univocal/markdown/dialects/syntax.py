"""The dialects' syntax. An opener stops at the next of its kind, so no search is quadratic."""

import re

_BRACES = rb"\{[^{}]*+\}"
for _ in range(5):
    _BRACES = rb"\{(?:[^{}]++|%s)*+\}" % _BRACES
_JSX = (
    rb"<(?P<slash>/?)(?P<component>[A-Z][\w.]*+|[a-z]\w*+(?=\s[^<>]*?=\{))"
    rb"""(?:\s++(?:[\w:-]++(?:=(?:"[^"]*+"|'[^']*+'|%s))?|%s))*+\s*+(?P<empty>/?)>"""
) % (_BRACES, _BRACES)
_TEMPLATE = rb"\{\{(?:(?!\{\{|\}\}).)*+\}\}|\{%(?:(?!\{%|%\}).)*+%\}"
_ATTRIBUTES = (
    rb"\{(?::[^{}\n]*+|(?=[ #.]|class=|id=|style=|target=|width=)"
    rb"""(?:[ \t]*+(?:[#.][\w\x80-\xff][\w\x80-\xff.:-]*+|[\w-]++=(?:"[^"{}]*+"|[^\s{}"]++)))++"""
    rb"[ \t]*+)\}"
)

INLINE_START = re.compile(rb"[`\\<{\]]")
INLINE = re.compile(
    rb"(?P<jsx>%s)" % _JSX
    + rb"|\](?:\(|:[ \t]*+)(?P<target>(?:[^\s(){]{0,200}+(?:%s))++)" % _TEMPLATE
    + rb"|(?P<template>%s)" % _TEMPLATE
    + rb"|(?P<comment>\{/\*(?:(?!\{/\*|\*/\}).)*+\*/\}|\{\#-?\s(?:(?!\{\#|\#\}).)*+\#\})"
    + rb"|(?P<attributes>%s)" % _ATTRIBUTES,
    re.S,
)
TEMPLATE_NAME = re.compile(rb"\{(?:\{[<%#]|%[-+]?)\s*+(/|end)?\s*+([\w./-]*+)")
CLOSER = re.compile(rb"(?:</|\{\{[<%]\s*+/\s*+|\{%[-+]?\s*+end)([\w./-]++)")
ID = re.compile(rb"""(?:[\s{:]\#|\sid=["']?)([^\s"'{}<>]+)""")
BACKTICKS = re.compile(rb"`+")
BLANK_LINE = re.compile(rb"\n[ \t]*+\n")

INDENT = re.compile(rb"[ \t]*+")
NEXT_INDENT = re.compile(rb"[^\n]*+(?:\n[ \t]*+(?=\n))*+\n?([ \t]*+)")
FENCE = re.compile(rb"(?:[-*+:>][ \t]*+|\d{1,9}[.)][ \t]++)*+(`{3,}+(?=[^`]*+$)|~{3,}+)(.*)")
NO_BREAK_MARKER = re.compile(rb"(?:#{1,6}|[-*+]|\d{1,9}[.)])(\xc2\xa0)")
ADMONITION = re.compile(
    rb'(?:!!!|\?\?\?\+?) ?([\w-]++)(?:(?: [a-z-]++){0,3} ++"(.*)"|(?: inline| end)*+ *+$| (.*))'
)
TAB = re.compile(rb'===[!+]* +"(.*)"')
CONTAINER = re.compile(
    rb"(?::{3,}+|/{3,}+)[ \t]*+(\{?[\w.-]*+\}?)[ \t|]*+(?:\[(.*)\]|((?![\w-]++=)[^{]*+$))?"
)
CALLOUT = re.compile(rb"(>[ \t>]*+)\[!([\w-]++)[^\]]*+\][-+]?[ \t]*+")
DEFINITION = re.compile(rb":[ \t]++(?=\S)")
TERM = re.compile(rb"\n[ \t]*+\n[ \t]*+([^\s:|#~<{>](?<!`(?=``))[^\n]{0,80})\n(\s*+)\Z")
ABBREVIATION = re.compile(rb"\*\[([^\][\\`<&]++)\]:")
SNIPPET = re.compile(rb"--8<--(?:[ \t][^\n]*+|(?:\n[^\s][^\n ]*+(?<!<--))*+\n--8<--)")
PRIVATE_NOTE = re.compile(rb"%%(?:(?!%%).)*+%%[ \t]*+(?![^\n])", re.S)
MODULE = re.compile(
    rb"""(?:import (?:(?:type )?(?:[\w$]++,? )?(?:\{[^{}]*+\} |\* as \w++ )?from )?"""
    rb"""['"][^'"\n]*+['"](?= *+(?:[;/]|with |assert |(?![^\n])))"""
    rb"|export (?:(?:const|let|var) [\w$]++ ?[=:]|(?:default )?(?:async )?function ?\w*+ ?\("
    rb"|default [A-Z({]|\{))"
    # It runs to the next blank line that is not inside its brackets.
    rb"[^\n]*+(?:\n(?![ \t]*+\n|[#`<-])[^\n]++|\n\s*\n(?=[ \t})\]]))*+"
)
