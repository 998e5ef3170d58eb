"""The values that code and configuration give to keys, and the ports that they listen on.

A fact's context tells how the value is given: a name of `_IN_CODE`, `sample`, `compose`, `config`,
or `field` and the name of its class. Its value is empty when it is computed or may be a secret.
"""

import re
from collections.abc import Iterator

from univocal.core.patterns import lazy
from univocal.facts.files import is_sample_environment, is_source, without_comments
from univocal.facts.kinds.values_literals import EMPTY, NUMBER, is_comparable
from univocal.facts.model import Fact

_LITERAL = (
    r"""(?:\w+::from_secs\((?=\d+\)))?"""
    rf"""(?P<value>"[^"\n]*"|'[^'\n]*'|{NUMBER}|[Tt]rue|[Ff]alse)"""
    r"(?:\.(?:to_string|to_owned|into)\(\))?(?=[ \t]*(?:[,;)}\n]|as const|$))"
)
_VARIABLE = r"(?P<key>[A-Z][A-Z\d_]+)"
_FLAG = r"""["'](?P<key>[a-z][\w-]+)["']"""
_ENV = r"(?:env|Env|ENV)"
_VARIABLES = (
    rf"""{_ENV}[\w.]{{0,30}}\(\s*["']{_VARIABLE}["'],\s*(?:default=)?{_LITERAL}""",
    rf"""{_ENV}(?:\.|\[["']|[\w.]{{0,30}}\(["']){_VARIABLE}["'\])]*(?:, 10\))?\s*"""
    rf"(?:\?\?|\|\||or|\?:)\s*{_LITERAL}",
    rf"""var\("{_VARIABLE}"\)[^;"]{{0,120}}?\.unwrap_or\w*\((?:\|_?\| )?{_LITERAL}""",
    rf"""env\w*:"{_VARIABLE}[^`\n]{{0,80}}?[Dd]efault:(?P<value>"[^"\n]*")""",
    rf"""env = "{_VARIABLE}"[^\]]{{0,200}}?default_value\w* = {_LITERAL}""",
    rf"\n[ \t]*+{_VARIABLE}: (?:z|Joi)\.[^\n]{{0,120}}?\.default\({_LITERAL}",
)
_FLAGS = (
    r"\.(?:String|Int|Uint|Bool|Duration|Float)\d*(?:Var)?P?\((?:&[\w.]+, )?"
    rf"""{_FLAG},\s*(?:"\w?",\s*(?=[^,\n]+,\s*["`]))?{_LITERAL}(?=,\s*["`])""",
    rf"""--(?<=["']--)(?P<key>[\w-]+)["'],(?:[^()]|\([^()]*\)){{0,200}}?default={_LITERAL}""",
    r"""option\(\s*["'](?:-\w, )?--(?P<key>[\w-]+) <[^"'\n]*["'],\s*"""
    rf"""(?:"[^"\n]*"|'[^'\n]*'),\s*{_LITERAL}""",
    rf"default_value(?:_t)? = {_LITERAL}[^\]]{{0,200}}\]\s*(?:pub\S* )?(?P<key>\w+):",
    rf"SetDefault\({_FLAG},\s*{_LITERAL}",
)
# Each with a quicker test, as most samples need none of them and compiling is slow.
_IN_CODE = (
    ("variable", lazy(r'env|Env|ENV|var\("|\.default\('), _VARIABLES),
    ("constant", lazy("fn default_"), [rf"fn (?P<key>default_\w+)\(\) -> \w+ \{{\s*{_LITERAL}"]),
    ("flag", lazy(r"""--|efault|\((?:&[\w.]+, )?["'][\w-]+["'],"""), _FLAGS),
)
_ASSIGNMENT = lazy(
    r"(?m)^(?P<indent>[ \t]*+)(?P<declares>(?:(?:export|pub(?:\(\w+\))?|public|private|static|final"
    r"|readonly|const|var|let|val|int|long|String) )*+)(?P<key>\w++)"
    r"(?:(?:: | (?=\w))[^=\n(]{1,40}?)?"
    rf" *(?P<sign>=|:) ++(?:(?:Field\((?:\s*default=)?)?{_LITERAL})?"
)
_LAST_RESORT = lazy(r"(?: or|\|\||\?\?) [\w.(]*$")
_LAST_OUTERMOST = lazy(r"(?s)(?:.*\n|\A)(?:class (\w+)|[^\s@])")
SETTING = lazy(
    r"""(?m)^[ \t]*+(?:export |- )?"?(?P<key>[A-Za-z][\w.-]*+)"?(?: *=|:(?= )) *+(?P<value>.*\S)"""
)
_FALLBACK = lazy(rf"\$\{{{_VARIABLE}:?-(?P<value>[^}}\n]*)\}}")
_COMPOSE = lazy(r"(?:^|/)(?:docker-)?compose[\w.-]*\.ya?ml$")
_CONFIG = lazy(
    r"(?:^|/)(?:config|settings|(?:config/)?defaults?)(?:\.example|\.default)?"
    r"\.(?:toml|ya?ml|json|ini)$"
)
_LISTENS = lazy(
    r"""(?:(?:Addr|[Ll]isten\w*|[Bb]ind|Run|Start)[(:=\s]{1,12}(?:["'][\w.]*:)?|EXPOSE """
    r"""|\bPORT\b[^\n\d]{1,24}|--port[ =])([1-9]\d{3})\b"""
)


def declared(path: str, text: str) -> Iterator[Fact]:
    text = without_comments(text)
    if is_source(path):
        yield from in_code(path, text)
    elif _COMPOSE.search(path):
        yield from (fact_of(path, found, "compose") for found in _FALLBACK.finditer(text))
        yield from (fact_of(path, found, "other") for found in SETTING.finditer(text))
    elif is_sample_environment(path) or _CONFIG.search(path):
        how = "sample" if is_sample_environment(path) else "config"
        yield from (fact_of(path, found, how) for found in SETTING.finditer(text))


def in_code(path: str, text: str) -> Iterator[Fact]:
    for how, test, patterns in _IN_CODE:
        for pattern in patterns if test.search(text) else ():
            yield from (fact_of(path, found, how) for found in re.finditer(pattern, text))
    owner, read_to = None, 0
    for found in _ASSIGNMENT.finditer(text):
        if opening := _LAST_OUTERMOST.match(text, read_to, found.end("key")):
            owner = opening[1]
        read_to, is_outermost = found.end(), not found["indent"]
        is_constant = found["key"].isupper() or is_outermost or "const" in found["declares"]
        is_constant |= found["key"].lower().startswith("default")
        if found["sign"] == "=" and owner and len(found["indent"]) <= 4:
            yield fact_of(path, found, f"field {owner}")
        elif found["sign"] == "=" and is_constant:
            yield fact_of(path, found, "constant")
        elif found["value"]:
            yield fact_of(path, found, "other")


def listened_on(path: str, text: str) -> Iterator[Fact]:
    for found in _LISTENS.finditer(without_comments(text)):
        yield Fact("value", "the port", found[1], path, *found.span(1))


def fact_of(path: str, found: re.Match[str], how: str) -> Fact:
    key, value = found["key"], (found["value"] or "").rstrip(",").strip("\"'")
    if "://" in value:
        value = value.rpartition("@")[2]  # Without its credentials.
    start = found.string.rfind(value, *found.span("value")) if value else found.start("key")
    value = value if is_comparable(key, value) else ""
    before = found.string[max(0, found.start() - 40) : found.start()]
    if how == "variable" and _LAST_RESORT.search(before):
        value = ""  # What stands before it may have a default of its own.
    elif how == "variable" and found["value"] in ('""', "''"):
        return Fact("value", key, EMPTY, path, *found.span("value"), how)
    return Fact("value", key, value, path, start, start + len(value), how)
