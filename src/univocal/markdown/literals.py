"""Dollar signs that open no math and brackets of no wikilink, which the parser would misread."""

import re

from univocal.core.patterns import lazy

_MASK = str.maketrans("$[]", "\x1a\x0e\x0f")
_FORMULA = lazy(r"\$(?<![$\\]\$)(?!\s)((?:[^$`\n]++|`[^`\n]*+`|\n(?!\n))++)(?<!\s)\$")
_LINK_TEXT = r"(?<=\[)(?:[^][\n]|\[(?:[^][\n]|\[[^][\n]*+\])*+\](?!\())*+(?=\][(\[])"


def mask_literals(text: str) -> str:
    """`text` itself if it has none. `unmask` brings them back."""
    if "$" in text:
        text = _FORMULA.sub(_mask_prices, text)
    if "[[" in text:  # As in `[[1]](notes.md)`, and `[[1]]` where `[1]` is defined.
        text = re.sub(_LINK_TEXT, lambda label: label[0].translate(_MASK), text)
        labels = set(re.findall(r"(?m)^\[[^][]++\](?=:)", text))
        pairs = r"\[(\[[^][]++\])\]"
        text = re.sub(pairs, lambda m: f"\x0e{m[1]}\x0f" if m[1] in labels else m[0], text)
    return text


def unmask(text: str) -> str:
    return text.replace("\x1a", "$").replace("\x0e", "[").replace("\x0f", "]")


def _mask_prices(found: re.Match[str]) -> str:
    is_math = _is_math(found[1], found.string[found.end() : found.end() + 1])
    return found[0] if is_math else f"\x1a{found[1]}\x1a"


def _is_math(formula: str, following: str) -> bool:
    if following.isdigit():  # "$5-$10"
        return False
    is_cut_short = " " in formula or formula.endswith(tuple("/:-=,;(*_"))
    if is_cut_short and re.match("[A-Za-z{(]", following):  # "$HOME/$USER"
        return False
    is_amount = re.match(r"\d|[A-Z][A-Z_]{2}", formula) and not re.search(r"[\\^={]", formula)
    return not (is_amount and re.search(r"\s\(?[A-Za-z]{2,}(?![^\s,.;)])", formula))  # "$5 or 6$"
