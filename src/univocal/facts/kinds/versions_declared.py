"""The versions that manifests, toolchain files and images give. The context is the notation."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.facts.model import Fact
from univocal.repo.data import load_toml, load_yaml, table

Entry = tuple[str, Any, str]
"""A name, its version and the notation: `npm`, `cargo`, `python`, `pin` or `image`."""
NUMBER = r"\d{1,4}(?:\.\d{1,4}){0,2}"
IMAGE = rf"(?:[\w.-]+/)*([\w-]+):v?({NUMBER})(?![\w.])"
_FILE = lazy(
    r"package\.json|pyproject\.toml|Cargo\.toml|go\.mod|requirements[\w.-]*\.txt|\.nvmrc"
    r"|\.(?:node|python|bun|go)-version|\.tool-versions|rust-toolchain(?:\.toml)?"
    r"|(?:Docker|Container)file(?:\.(?!md)\w+)?|(?:docker-)?compose[\w.-]*\.ya?ml"
)
_MODULE = lazy(rf"(?m)\s[\w.]+/(?:[\w-]+/)?([\w.-]+?)(?:/v\d+)? v({NUMBER})\s*$")
_REQUIREMENT = lazy(r"\s*([\w.-]+)(?:\[[^\]]*\])?\s*([<>=~!][^;#\\]*|$)")


def is_manifest(path: str) -> bool:
    return bool(_FILE.fullmatch(path.rpartition("/")[2]))


@cache
def product(name: str) -> str:
    """One spelling for `Node.js` and `node`, or for `Vue` and `@vuejs/core`."""
    name = re.sub(r"^@(\w+?)(?:dev)?/(?:core|material)$", r"\1", name.lower())
    name = re.sub(r"[\W_]+", "", name).removesuffix("js")
    return dict(pair.split("=") for pair in word_set("stack", "aliases")).get(name, name)


def read(path: str, text: str) -> Iterator[Fact]:
    for name, version, notation in _entries(path.rpartition("/")[2], text):
        key = product(name)
        is_client = key in word_set("stack", "servers") and notation not in ("image", "pin")
        if isinstance(version, str) and not is_client:
            written = re.escape(version.strip().removeprefix(">="))
            beside = re.search(rf"(?i)(?<![\w/-]){re.escape(name)}(?![\w-]).*?({written})", text)
            at = beside or re.search(f"({written})", text)
            span = at.span(1) if at else (0, 0)
            yield Fact("version", key, version.strip(), path, *span, notation)


def _entries(name: str, text: str) -> Iterator[Entry]:
    if name == "package.json":
        yield from _of_npm(json.loads(text))
    elif name == "pyproject.toml":
        yield from _of_python(load_toml(text))
    elif name == "Cargo.toml":
        yield from _of_cargo(load_toml(text))
    elif name == "go.mod":
        yield from (("go", f">={v}", "npm") for v in re.findall(rf"(?m)^go ({NUMBER})", text))
        yield from ((own, v, "npm") for own, v in _MODULE.findall(text) if product(own) != "go")
    elif name.startswith("requirements"):
        yield from _requirements(text.splitlines())
    elif name == ".tool-versions":
        tools = re.findall(rf"(?m)^([\w-]+) +v?({NUMBER})", text)
        yield from ((tool, version, "pin") for tool, version in tools)
    elif name.startswith((".", "rust-toolchain")):
        if "[toolchain]" in text:
            text = str(table(load_toml(text), "toolchain").get("channel"))
        tool = "node" if name == ".nvmrc" else name.strip(".").partition("-")[0]
        yield from ((tool, v, "pin") for v in re.findall(rf"(?m)^v?({NUMBER})", text))
    elif "compose" in name:
        services = table(load_yaml(text), "services")
        images = (re.match(IMAGE, str(table(services, own).get("image"))) for own in services)
        yield from ((image[1], image[2], "image") for image in images if image)
    else:
        bases = re.finditer(rf"(?im)^FROM +(?:--\S+ +)?{IMAGE}", text)
        yield from ((base[1], base[2], "image") for base in bases)


def _of_npm(manifest: Any) -> Iterator[Entry]:
    for section in ("engines", "dependencies", "devDependencies", "peerDependencies"):
        yield from ((*entry, "npm") for entry in table(manifest, section).items())
    if found := re.match(rf"(\w+)@({NUMBER})", str(table(manifest).get("packageManager"))):
        yield found[1], found[2], "pin"


def _of_python(manifest: Any) -> Iterator[Entry]:
    project = table(manifest, "project")
    yield "python", project.get("requires-python"), "python"
    groups = table(project, "optional-dependencies") | table(manifest, "dependency-groups")
    for group in (project.get("dependencies"), *groups.values()):
        yield from _requirements(group if isinstance(group, list) else [])
    for name, own in table(manifest, "tool", "poetry", "dependencies").items():
        version = table(own).get("version", own)
        yield name, version, "npm" if re.match(r"\^|~\d|\d", str(version)) else "python"


def _requirements(lines: list[Any]) -> Iterator[Entry]:
    found = (_REQUIREMENT.match(str(line)) for line in lines)
    return ((own[1], own[2], "python") for own in found if own)


def _of_cargo(manifest: Any) -> Iterator[Entry]:
    for top in (manifest, table(manifest, "workspace")):
        if isinstance(least := table(top, "package").get("rust-version"), str):
            yield "rust", f">={least}", "cargo"
        for section in ("dependencies", "dev-dependencies", "build-dependencies"):
            for name, own in table(top, section).items():
                yield name, own.get("version") if isinstance(own, dict) else own, "cargo"
