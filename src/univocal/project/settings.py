"""Settings: `.univocal.toml`, or `[tool.univocal]` in `pyproject.toml`."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from univocal.core.catalogue import CHECK_OF, CHECKS, SPLIT_FROM
from univocal.core.errors import UnreadableError, explaining
from univocal.repo.data import load_toml
from univocal.repo.encoding import decode
from univocal.repo.tree import Tree

OWN_FILE = ".univocal.toml"
_PYPROJECT = "pyproject.toml"
FAIL_ON = ("critical", "warning", "never")
SPELLINGS = ("us", "uk")
_SETTABLE = ("critical", "warning", "info", "off")


class AuditSettings(NamedTuple):
    glossary: tuple[str, ...] = ()
    spec: tuple[str, ...] = ()
    properties: tuple[str, ...] = ()
    architecture: tuple[str, ...] = ()
    index: tuple[str, ...] = ()  # type: ignore[assignment]
    include: tuple[str, ...] = ()
    layouts: tuple[str, ...] | None = None
    pedantic: bool = False
    stale_days: int = 30
    external_paths: tuple[str, ...] = ()
    known_terms: tuple[str, ...] = ()
    vague_phrases: tuple[str, ...] = ()
    severity: Mapping[str, str] = MappingProxyType({})


class DriftSettings(NamedTuple):
    history_commits: int = 400
    spelling: str = ""


class VocabSettings(NamedTuple):
    config: str = ""
    upstream: str = "nolte/vale-style"
    upstream_path: str = "src/styles/config/vocabularies"
    local_copy: str = ""


class Settings(NamedTuple):
    exclude: tuple[str, ...] = ()
    kb: str = ""
    fail_on: str = "critical"
    strict: bool = False
    per_path_ignores: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    audit: AuditSettings = AuditSettings()
    drift: DriftSettings = DriftSettings()
    vocab: VocabSettings = VocabSettings()

    @property
    def kb_folder(self) -> str:
        """With its `/`, or nothing when the knowledge base is the whole project."""
        return "" if self.kb == "." else f"{self.kb or 'kb'}/"

    @property
    def reports_folder(self) -> str:
        return f"{self.kb_folder}reports/"


def with_real_kb(settings: Settings, tree: Tree) -> Settings:
    """A knowledge base behind a symlink goes by the name that git has for its files."""
    written = settings.kb_folder.rstrip("/")
    real = tree.real(written)
    is_linked = real != written and real in tree.folders
    return settings._replace(kb=real) if real and is_linked else settings


def load_settings(tree: Tree) -> Settings:
    name = settings_file(tree)
    table = _read_toml(tree, name) if name else {}
    # People copy the pyproject form into our own file too.
    if name != OWN_FILE or "univocal" in _tools(table):
        table = _tools(table).get("univocal", {})
    with explaining(ValueError, str(name)):
        settings: Settings = _read_table(table, Settings(), "")
        _check_names(settings)
    return with_real_kb(_migrated(settings), tree)


def _migrated(settings: Settings) -> Settings:
    """A rule that was split from another is silenced with it, but not raised: it finds more."""
    levels, ignores = dict(settings.audit.severity), dict(settings.per_path_ignores)
    for new, old in SPLIT_FROM.items():
        if levels.get(old) in ("off", "info"):
            levels.setdefault(new, levels[old])
        ignores |= {path: (*names, new) for path, names in ignores.items() if old in names}
    audit = settings.audit._replace(severity=levels)
    return settings._replace(per_path_ignores=ignores, audit=audit)


def settings_file(tree: Tree) -> str | None:
    if tree.holds(OWN_FILE):
        return OWN_FILE
    is_ours = tree.holds(_PYPROJECT) and "univocal" in _tools(_read_toml(tree, _PYPROJECT))
    return _PYPROJECT if is_ours else None


def suggestion(wrong: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    import difflib

    choices = sorted(choices)
    nearest = difflib.get_close_matches(wrong, choices, n=1, cutoff=0.5)
    return f"did you mean '{nearest[0]}'?" if nearest else f"choose from {', '.join(choices)}"


def _check_names(settings: Settings) -> None:
    if settings.fail_on not in FAIL_ON:
        raise ValueError(f"fail-on must be one of {', '.join(FAIL_ON)}, not {settings.fail_on!r}")
    if (spelling := settings.drift.spelling) not in ("", *SPELLINGS):
        raise ValueError(f"drift.spelling must be {' or '.join(SPELLINGS)}, not {spelling!r}")
    for rule, severity in settings.audit.severity.items():
        _check_rule(rule, CHECKS["audit"].rules + CHECKS["audit"].on_request, "audit.severity")
        if severity not in _SETTABLE:
            raise ValueError(f"audit.severity.{rule} must be one of {', '.join(_SETTABLE)}")
    for names in settings.per_path_ignores.values():
        for name in names:
            _check_rule(name, (*CHECK_OF, *CHECKS), "per-path-ignores")


def _check_rule(name: str, known: tuple[str, ...], key: str) -> None:
    if name not in known:
        raise ValueError(f"{key}: unknown rule '{name}'; {suggestion(name, known)}")


def _tools(table: dict[str, Any]) -> dict[str, Any]:
    tools = table.get("tool")
    return tools if isinstance(tools, dict) else {}


def _read_toml(tree: Tree, name: str) -> dict[str, Any]:
    with explaining(UnreadableError, f"{name}: cannot be read"), explaining(ValueError, name):
        text = decode(tree.read(name)).text
        # Another tool's broken pyproject.toml is not our error, and parsing it costs time.
        return load_toml(text) if name == OWN_FILE or "univocal" in text else {}


def _read_table(table: object, defaults: Any, prefix: str) -> Any:
    if not isinstance(table, dict):
        raise ValueError(f"{prefix.rstrip('.') or 'tool.univocal'} must be a table")
    fields = {field.replace("_", "-"): field for field in defaults._fields}
    values = {}
    for key, value in table.items():
        if key not in fields:
            known = _key_names(Settings(), "")
            raise ValueError(f"unknown key '{prefix}{key}'; {suggestion(prefix + key, known)}")
        values[fields[key]] = _read_value(value, getattr(defaults, fields[key]), prefix + key)
    return defaults._replace(**values)


def _key_names(defaults: Any, prefix: str) -> list[str]:
    names = []
    for field, default in defaults._asdict().items():
        names.append(name := prefix + field.replace("_", "-"))
        if hasattr(default, "_fields"):
            names += _key_names(default, f"{name}.")
    return names


def _read_value(value: Any, default: object, key: str) -> object:
    """Check `value` against the kind of its default."""
    if hasattr(default, "_fields"):
        return _read_table(value, default, f"{key}.")
    if default is None or isinstance(default, tuple):
        items = [value] if isinstance(value, str) else value
        if isinstance(items, list) and all(isinstance(i, str) and i.strip() for i in items):
            return tuple(items)
        raise ValueError(f"{key} must be a list of strings, none of them empty")
    if isinstance(default, Mapping):
        if not isinstance(value, dict):
            raise ValueError(f"{key} must be a table")
        item_default = "" if key == "audit.severity" else ()
        return {name: _read_value(v, item_default, f"{key}.{name}") for name, v in value.items()}
    if type(value) is not type(default) or (isinstance(value, int) and value < 0):
        kinds = {bool: "true or false", int: "a whole number, 0 or more", str: "a string"}
        raise ValueError(f"{key} must be {kinds[type(default)]}")
    return value
