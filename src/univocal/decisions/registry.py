"""Reading `.univocal/registry.yaml`."""

from collections import Counter
from typing import Any, NamedTuple

from univocal.core.errors import UnivocalError, UnreadableError
from univocal.core.wording import quoted
from univocal.decisions.model import Decisions, Pair, clean_term
from univocal.project.settings import suggestion
from univocal.repo.data import load_yaml
from univocal.repo.encoding import Decoded, decode
from univocal.repo.tree import Tree

PATH = ".univocal/registry.yaml"
VERSION = 1

Entry = tuple[str, list[str]]


class RegistryError(UnivocalError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"{PATH}: {cause}")
        self.cause = cause


class Registry(NamedTuple):
    decisions: Decisions = Decisions()
    entries: tuple[Entry, ...] = ()
    """The items of `preferred`, as the file has them: a term, and those that it replaces."""
    file: Decoded | None = None


def read_registry(tree: Tree) -> Registry:
    """Raises RegistryError. Only a registry that does not exist is an empty one."""
    if not tree.holds(PATH):
        return Registry()
    try:
        return parse_registry(decode(tree.read(PATH)))
    except (UnreadableError, ValueError) as error:
        raise RegistryError(error) from error


def usable_decisions(tree: Tree) -> Decisions:
    """None at all if the registry is damaged, which the checks report."""
    try:
        return read_registry(tree).decisions
    except RegistryError:
        return Decisions()


def parse_registry(file: Decoded) -> Registry:
    """Raises ValueError."""
    data = load_yaml(file.text)
    version = data.get("version") if isinstance(data, dict) else None
    if isinstance(version, str) and version.isdecimal() and int(version[:9]) > VERSION:
        raise ValueError(f"it has version {version}, which is newer; upgrade univocal")
    if version != str(VERSION):
        raise ValueError(f"it must be a mapping with 'version: {VERSION}'")
    _check_keys(data, ("version", "preferred", "distinct"))
    _refuse_repeated_keys(file.text)
    entries = tuple(_entry(item, n) for n, item in enumerate(_list(data, "preferred"), 1))
    pairs = tuple(_pair(item, n) for n, item in enumerate(_list(data, "distinct"), 1))
    decisions = Decisions(_by_deprecated_term(entries), pairs)
    decisions.check()
    return Registry(decisions, entries, file)


def _check_keys(mapping: dict[str, Any], known: tuple[str, ...]) -> None:
    for key in mapping:
        if key not in known:
            raise ValueError(f"unknown key {quoted(key)}; {suggestion(key, known)}")


def _refuse_repeated_keys(text: str) -> None:
    """A loader keeps only the last, so a careless merge would lose decisions."""
    import yaml

    nodes = [yaml.compose(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))]
    for node in nodes:
        if isinstance(node, yaml.SequenceNode):
            nodes += node.value
        elif isinstance(node, yaml.MappingNode):
            nodes += (value for _, value in node.value)
            for key, count in Counter(key.value for key, _ in node.value).items():
                if count > 1:
                    raise ValueError(f"the key {quoted(key)} is repeated; join the two")


def _list(mapping: dict[str, Any], key: str) -> list[Any]:
    value = mapping.get(key) or []
    if not isinstance(value, list):
        raise ValueError(f"'{key}' must be a list")
    return value


def _entry(item: object, number: int) -> Entry:
    if isinstance(item, dict):
        _check_keys(item, ("canonical", "deprecated"))
        terms = [item.get("canonical"), *_list(item, "deprecated")]
        if "deprecated" in item and all(isinstance(term, str) for term in terms):
            canonical, *deprecated = (clean_term(str(term)) for term in terms)
            return canonical, deprecated
    raise ValueError(
        f"item {number} of 'preferred' must be like {{canonical: TERM, deprecated: [TERM, ...]}}"
    )


def _pair(item: object, number: int) -> Pair:
    if isinstance(item, list) and len(item) == 2 and all(isinstance(term, str) for term in item):
        return clean_term(item[0]), clean_term(item[1])
    raise ValueError(f"item {number} of 'distinct' must be two terms, like [TERM, TERM]")


def _by_deprecated_term(entries: tuple[Entry, ...]) -> dict[str, str]:
    preferred: dict[str, str] = {}
    for canonical, deprecated in entries:
        for term in deprecated:
            if preferred.setdefault(term, canonical) != canonical:
                both = f"{quoted(preferred[term])} and {quoted(canonical)}"
                raise ValueError(f"{quoted(term)} is deprecated for both {both}; keep one")
    return preferred
