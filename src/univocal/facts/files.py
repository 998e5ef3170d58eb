"""What a file that is not Markdown is to the product, and what its text is made of."""

import re
from functools import cache

from univocal.core.findings import Location
from univocal.core.patterns import lazy
from univocal.english.lists import word_set

LONGEST_LINE = 400
"""A longer one is generated."""
COMPOUND = lazy(r"--\w|.*(?:[A-Za-z\d][_-][A-Za-z]|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2})")
COMMENT = lazy(r"\s*(?:#(?!\[|define)|//|/\*|\*\s|--\s|;|<!--)")
_A_COMMENT = (
    r'^[ \t]*"{3}.*?"{3}|(?<!\S)(?://[^\n]*|\#(?![\[{]|define|if)[^\n]*|/\*[*\s].*?(?:\*/|\Z))'
)
_A_STRING = r"""=\s*"{3}.*?"{3}|"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
_CODE_THEN_COMMENT = lazy(
    rf"""(?ms)((?:(?!{_A_COMMENT})(?:[^"'#/=\n]++|{_A_STRING}|.))*+)(?:{_A_COMMENT})?"""
)
_MANIFEST = lazy(
    r"(?P<npm>package\.json)|(?P<make>(?:GNUm|[Mm])akefile|.*\.mk)|(?P<deno>deno\.json)"
    r"|(?P<just>\.?[Jj]ustfile|.*\.just)|(?P<task>[Tt]askfile(?:\.dist)?\.ya?ml)"
    r"|(?P<composer>composer\.json)|(?P<python>pyproject\.toml)"
)
_DATA = lazy(r"\.(?:ya?ml|toml|json|ini|cfg|conf|properties)$")
_ENVIRONMENT = lazy(r"(?:^|/)(?:\.env(?:\.\w+)?|Dockerfile)$")
_COMMAND = lazy(r"(?:^|/)(?:bin|libexec|scripts)/[\w-]+$")
_UNSEARCHED = lazy(r"(?:^|/)(?:\.env(?:\.[\w.-]+)?|go\.sum)$|(?:[.-]min\.\w+|-lock\.\w+)$")
_SAMPLE_ENVIRONMENT = lazy(
    r"(?:^|[/.])env(?:\.\w+)?[.-](?:example|sample|template|dist|defaults)$"
    r"|(?:^|[/.])(?:example|sample)\.env$"
)


def is_sample_environment(path: str) -> bool:
    return "env" in path and _SAMPLE_ENVIRONMENT.search(path) is not None


def is_searched(path: str) -> bool:
    """Lock files and minified code are generated, and a real `.env` holds secrets."""
    return not _UNSEARCHED.search(path) or is_sample_environment(path)


def without_comments(text: str) -> str:
    """With spaces in their place, and in that of docstrings, so that offsets hold."""
    return _CODE_THEN_COMMENT.sub(lambda found: found[1].ljust(len(found[0])), text)


def locate(path: str, text: str, start: int, end: int) -> Location:
    """Without the rest of its line, which may hold a secret."""
    line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
    return Location(path, line, column, text[start:end])


def words_of(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z\d]+(?![a-z])|[A-Z]?[a-z\d]+", name)]


def is_source(path: str) -> bool:
    return path[path.rfind(".") :] in word_set("code", "source")


def runner_of(path: str) -> str | None:
    """The key in `RUNNERS` of the program whose scripts it declares."""
    found = _MANIFEST.fullmatch(path.rpartition("/")[2])
    return found and found.lastgroup


def is_aside(path: str) -> bool:
    """Whether it is a test, an example or a copy of other people's work."""
    folder, _, name = path.lower().rpartition("/")
    words = name.replace("-", ".").replace("_", ".").split(".")
    return _is_folder_aside(folder) or not word_set("code", "aside").isdisjoint(words)


@cache
def _is_folder_aside(folder: str) -> bool:
    return not word_set("code", "aside").isdisjoint(own.strip("_.") for own in folder.split("/"))


def defines_names(path: str) -> bool:
    """Whether it is one of the product's programs, or declares its settings."""
    if _ENVIRONMENT.search(path):
        return not is_aside(path.rpartition("/")[0])
    words = re.split(r"[-_.]", path.rpartition("/")[2].lower())
    is_settings = _DATA.search(path) and not word_set("code", "settings").isdisjoint(words)
    if is_settings and not path.startswith("."):  # Hidden files are some other tool's.
        return not is_aside(path.rpartition("/")[0])
    return bool(is_source(path) or _COMMAND.search(path)) and not is_aside(path)
