"""The routes that source files and OpenAPI files declare.

A `route` has its methods as its value, and lacks whatever prefix another file mounts it under.
A `path` is any other string that could be a prefix, or a route declared in some unknown way.
"""

import json
import re
from collections.abc import Iterator

from univocal.core.patterns import lazy
from univocal.facts.files import COMMENT, is_aside
from univocal.facts.model import Fact
from univocal.repo.data import load_yaml

METHODS = "GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS"
ANY = "*"
_VERB = rf"(?i:{METHODS})"
_PROGRAMS = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".py", ".go", ".rs", ".svelte", ".vue")
_OPENAPI = lazy(r"(?i)(?:openapi|swagger|api[^/]*$|contracts/).*\.(?:ya?ml|json)$")
_SAMPLES = lazy(r"(?:^|/)(?:skills/.*/(?:assets|references)|\.\w+/skills|templates/.*)/")
_STRING = lazy(
    rf"""(["'`])(?:({METHODS}) +)?((?:\$?\{{[\w.]+\}}|%s)?[\w/^:{{<*][^\s"'`]{{0,200}}|)\1"""
)
_ROOTED_STRING = lazy(
    rf"""(["'`])(?:({METHODS}) +)?((?:\$?\{{[\w.]+\}}|%s)?/[^\s"'`]{{0,200}}|(?<=\(.))\1"""
)
_CALL = lazy(r"(?:(@|#\[)?(?:([\w)]*)\s*(?:\.|::))?(\w+)(?:<[^()]*>)?[(\[]\s*(?:path ?= ?)?r?)$")
_SERVER = lazy(r"(?i)(?:app|router?|routes|server|fastify|hono)$")
_FRAMEWORK = lazy(r"""["'](?:express|fastify|hono|elysia|@?koa[/-]router)["'/]""")
_ROUTER = lazy(r"(?i)route|api_route|add_(?:api_)?route|add_url_rule|handle(?:func)?|resource")
_PREFIX = lazy(r"(?i)(?:prefix|base_?(?:path|url)|controller|mount|group|scope|nest)\W{1,6}$")
_OWN_PREFIX = lazy(
    r"""(?:\b(\w++)\s*=\s*(?:APIRouter|Blueprint)\([^()]*?prefix\s*=\s*|@Controller\(\s*"""
    r"""|\b(\w++)\s*:?=\s*(\w+)\.Group\()["']([^"']*)"""
)
_LISTED = lazy(r"(?i)\bmethods?\s*[=(:]\s*[\[({]?([^\])}]*)")
_CHAINED = lazy(rf"(?:^|[\s.,:])({METHODS.lower()})(?:_service)?\(")
_NEST_ROOT = lazy(rf"@({_VERB})\(\)")
_FILE_ROUTE = lazy(
    r"(?:^|/)(?:app/(.*?)/?(?:route|page)|routes/(.*?)/?\+(?:server|page)|pages/(.*?)"
    rf"|server/(?:routes/(.*?)|(api/.*?))(?:\.({METHODS.lower()}))?)\.(?:[jt]sx?|svelte|vue)$"
)
_EXPORT = lazy(rf"(?:\bexport (?:async )?(?:function|const) |\bas )({METHODS})\b")


def may_declare(path: str) -> bool:
    is_candidate = path.endswith(_PROGRAMS) or _OPENAPI.search(path)
    if not is_candidate or _SAMPLES.search(path):
        return False
    # The folders of file routes are named after addresses, which may hold any word.
    found = _FILE_ROUTE.search(path)
    return not is_aside(path[: found.start()] if found else path)


def read(path: str, text: str) -> Iterator[Fact]:
    if not path.endswith(_PROGRAMS):
        yield from _in_openapi(path, text)
        return
    if found := _FILE_ROUTE.search(path):
        folders = next(filter(None, found.groups()[:5]), "").split("/")
        route = "/".join(name for name in folders if name[:1] not in "(@" and name != "index")
        exported = [] if re.search(r"export (?:const \{|\{|\*)", text) else _EXPORT.findall(text)
        methods = (found[6] or " ".join(exported) or ANY).upper()
        at = export.span(1) if (export := _EXPORT.search(text)) else (0, 0)
        yield Fact("route", f"/{route}", methods, path, *at)
    yield from _in_program(path, text)


def _in_program(path: str, text: str) -> Iterator[Fact]:
    prefixes: dict[str, str] = {}
    if any(word in text for word in ("APIRouter(", "Blueprint(", "@Controller", ".Group(")):
        for router, group, parent, prefix in _OWN_PREFIX.findall(text):
            name, whole = router or group, f"{prefixes.get(parent, '')}/{prefix}"
            prefixes[name] = whole if prefixes.get(name, whole) == whole else ""
    is_nest, is_django = "@Controller" in text, "urlpatterns" in text
    is_server = not path.endswith((".py", ".go", ".rs")) and bool(_FRAMEWORK.search(text))
    for root in _NEST_ROOT.finditer(text) if is_nest else ():
        yield Fact("route", prefixes.get("", "/"), root[1].upper(), path, *root.span())
    has_bare_names = is_nest or is_django or "Prefix(" in text
    for found in (_STRING if has_bare_names else _ROOTED_STRING).finditer(text):
        route, before = found[3], text[max(0, found.start() - 80) : found.start()]
        is_rooted = route[:1] == "/" or "}/" in route or route[:3] == "%s/"
        if not (is_rooted or is_nest or is_django or not route or _is_prefix(before)):
            continue
        if COMMENT.match(before.rpartition("\n")[2]):
            continue
        call, methods = _CALL.search(before) if "(" in before[-24:] else None, None
        if call and (is_rooted or call[1] or is_django or (not route and path.endswith(".go"))):
            methods = _methods(call, text[found.end() : found.end() + 300], path, is_server)
        if call and methods:
            route = f"{prefixes.get(call[2] or '', '')}/{route}"
            is_subtree = call[3].startswith("Handle") and route.endswith("/")
            yield Fact("route", route + ANY * is_subtree, found[2] or methods, path, *found.span())
        elif route and (is_rooted or call or _is_prefix(before)):
            yield Fact("path", route, ANY, path, *found.span())


def _is_prefix(before: str) -> bool:
    return before[-1:] in "(= " and bool(_PREFIX.search(before[-16:]))


def _methods(call: re.Match[str], after: str, path: str, is_server: bool) -> str | None:
    """Those that the call serves, or None if it declares no route."""
    decorator, receiver, name = call[1], call[2] or "", call[3]
    if re.fullmatch(rf"{_VERB}|(?i:all|any)", name):
        # A client's call looks the same, but hands over no handler.
        is_ours = is_server or path.endswith(".go") or _SERVER.search(receiver)
        if decorator or (is_ours and after.startswith(",") and not path.endswith(".py")):
            return ANY if name.lower() in ("all", "any") else name.upper()
    elif name in ("path", "re_path") and path.endswith(".py"):
        return None if "include(" in after.partition("\n")[0] else ANY
    elif _ROUTER.fullmatch(name):
        if path.endswith(".rs"):
            own = re.split(r"\.(?:route|service|nest|layer)\(|;", after)[0]
            return " ".join(_CHAINED.findall(own)).upper() or ANY
        if decorator or path.endswith((".go", ".py")):
            own = re.split(r"\ndef |\n\s*@|\n" if not decorator else r"\bdef |@", after)[0]
            listed = _LISTED.search(own)
            default = "GET" if decorator and not listed else ANY
            return " ".join(re.findall(_VERB, listed[1]) if listed else ()).upper() or default
    return None


def _in_openapi(path: str, text: str) -> Iterator[Fact]:
    if not re.search(r"""(?m)(?:^|")(?:openapi|swagger)"?\s*:\s*["']?[23]\.""", text):
        return
    content = json.loads(text) if path.endswith(".json") else load_yaml(text)
    if not (isinstance(content, dict) and isinstance(content.get("paths"), dict)):
        return
    for base in re.findall(r"""(?:url|basePath)"?:\s*["']?(?:\w+://[^/\s]+)?(/[\w/.-]+)""", text):
        yield Fact("path", base, ANY, path, 0, 0)
    for route, item in content["paths"].items():
        names = map(str.upper, item) if isinstance(item, dict) else ()
        methods = " ".join(name for name in names if name in METHODS.split("|"))
        found = re.search(rf"""(?<![\w/}}]){re.escape(route)}(?=["']?\s*:)""", text)
        yield Fact("route", route, methods or ANY, path, *(found.span() if found else (0, 0)))
