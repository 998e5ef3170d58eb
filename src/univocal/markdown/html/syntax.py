"""The tags that give HTML its structure. No search runs past the next of its kind."""

import re

INLINE = frozenset(
    b"a abbr b bdi big br button cite code del dfn em font i img input ins kbd label mark picture"
    b" q s samp small source span strike strong sub sup time tt u var wbr x audio video".split()
)
WITH_ADDRESS = frozenset(b"a img source video audio".split())
ONE_LINE = frozenset(b"h1 h2 h3 h4 h5 h6 summary caption".split())
"""What these hold is never a list or a quote, however it starts."""
VOID = frozenset(b"hr col link meta base param track".split())
SECTIONS = frozenset((b"details", b"div"))
"""These often wrap whole pages of Markdown, indented code included."""
PARTS = frozenset(b"table thead tbody tfoot tr td th ul ol li dl dt dd p".split())
BLOCKS = (ONE_LINE | VOID | SECTIONS | PARTS).union(
    b"address article aside blockquote body center colgroup dialog fieldset figcaption figure"
    b" footer form head header html iframe legend main menu nav section title".split()
)
UNREAD = frozenset(b"pre script style svg textarea math code".split())
ENDED_BY = {
    b"li": (b"li", b"p"),
    b"p": (b"p",),
    b"tr": (b"tr", b"td", b"th", b"p"),
    b"tbody": (b"thead", b"tr", b"td", b"th", b"p"),
    **dict.fromkeys((b"td", b"th"), (b"td", b"th", b"p")),
    **dict.fromkeys((b"dt", b"dd"), (b"dt", b"dd", b"p")),
}
"""For a tag, the elements that it ends, since their closing tags are optional."""

TAG = re.compile(
    rb"<(?P<slash>/?)(?P<name>[A-Za-z][\w-]*+)(?=[\s/>])"
    rb"""(?:[^<>"\n]++|"[^"<\n]*+"|(?<==)"[^"\n]{0,200}+"|"|\n(?![ \t]*+\n)){0,60}+>"""
)
CLOSER = re.compile(rb"</([A-Za-z][\w-]*+)\s*+>")
TOKEN = re.compile(rb"[`\\<]")
SPACES = re.compile(rb"[ \t]*+")
QUOTE = re.compile(rb"[ \t]*+>")
MARKERS = re.compile(rb"(?:>[ \t]*+|(?:[-*+]|\d{1,9}[.)])[ \t]++){0,20}+")
SPAN = re.compile(rb"""\s(col|row)span\s*+=\s*+["']?(\d{1,4})""", re.I)
FIRST_CELL = re.compile(rb"<(thead|th|td|table)\b", re.I)
AFTER_HEADER_CELL = re.compile(rb"</?(tr|td|table)\b", re.I)
ID = re.compile(rb"""\s(?:id|name)\s*+=\s*+["']?([^"'\s>]+)""")
