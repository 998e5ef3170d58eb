"""Methods and paths that a page says the repository's server answers."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from functools import cache
from itertools import groupby

from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.facts.code import Code
from univocal.facts.kinds import routes_served
from univocal.facts.kinds.routes_served import ANY, METHODS
from univocal.facts.mentions import Mentions
from univocal.facts.model import Dead, Fact, Mismatch
from univocal.facts.pages import Pages, is_excused
from univocal.project.project import Project

Segments = tuple[str, ...]
_PARAMETER = ":"
_PATH = r"(/(?:[\w/:.*$~%@-]|\{[\w:.*-]+\}|<[\w:-]+>|\[[\w.]+\]){1,200})"
# With its letters first, a pattern skips quickly.
_METHOD = "|".join(rf"{method}(?<![\w/]{method})" for method in METHODS.split("|"))
_STATED = lazy(rf"({_METHOD})(?:[ \t*`|:]{{1,60}}|[*`]*\s+[-*] [*\w ]{{1,20}}:[* `]+){_PATH}", re.A)
_LOCAL = lazy(rf"//(?:localhost|127\.0\.0\.1|0\.0\.0\.0)(:[\w${{}}]+|){_PATH}", re.ASCII)
_CURL_METHOD = lazy(rf"(?:-X|--request)[ =\"']*({METHODS})")
_VARIABLE = lazy(r"[:{<\[$%(]|^[A-Z_]+$")
_SAMPLE = lazy(r"\d|[-_]id$|^id$")
_REST = lazy(r"\*|\.\.\.|\.\.>|:path\}|<path:")
_NEAR, _ALIKE = 0.85, 0.6
_LEAST_SERVED = 0.6


def dead(pages: Pages) -> Iterator[Dead]:
    for server, fact in _of_this_server(pages):
        path = _segments(fact.key)
        if server.knows(path) or not word_set("stack", "built-in routes").isdisjoint(path):
            continue
        likeness, name = server.nearest(path)
        if _may_be_generated(pages, path, _segments(name)):
            continue
        mention = pages.mention(fact)
        # An address with no method may be a page of the front end.
        if (fact.value or likeness >= _NEAR) and not is_excused(mention, f"{fact.key}/"):
            message, nearest = f"there is no route {fact.key}", name if likeness >= _ALIKE else None
            yield Dead("route", fact.key, mention, message, nearest, server.files)


def _may_be_generated(pages: Pages, path: Segments, nearest: Segments) -> bool:
    """Frameworks make routes from the names of functions. A slip of a letter or two still tells."""
    said = next((part for part in _literals(path)[::-1] if not _SAMPLE.search(part)), "")
    if get_close_matches(said, set(nearest) - {said}, 1, _NEAR):
        return False
    holders = pages.code.holders({said, said.replace("-", "_")}).values()
    return any(routes_served.may_declare(file) for files in holders for file in files)


def mismatches(pages: Pages) -> Iterator[Mismatch]:
    for server, fact in _of_this_server(pages):
        path = _segments(fact.key)
        routes = server.routes(path)
        allowed = {method for route in routes for method in route.value.split()}
        if not routes or fact.value in (*allowed, "", "HEAD", "OPTIONS") or ANY in allowed:
            continue
        named = server.named(path)
        if named and not server.may_answer(path) and not is_excused(pages.mention(fact), fact.key):
            truth = max(named, key=_specificity)
            own = {m for route in named if route.key == truth.key for m in route.value.split()}
            yield fact, truth._replace(value=" or ".join(sorted(own)))


def read(mentions: Mentions) -> Iterator[Fact]:
    """The value is the method, if one is given, and the context is a local address's port."""
    page, text = mentions.document.path, mentions.document.source

    def fact(found: re.Match[str], method: str, port: str = "") -> Fact:
        path, start = found[2].rstrip(".:").removesuffix("**"), found.start(2)
        return Fact("route", path, method, page, start, start + len(path), port)

    yield from (fact(found, found[1]) for found in _STATED.finditer(text))
    for found in _LOCAL.finditer(text) if "//localhost" in text or ".0.0." in text else ():
        before = text[max(0, found.start() - 400) : found.start()].replace("\\\n", " ")
        after = text[found.end() : found.end() + 400].replace("\\\n", " ")
        _, curl, options = before.rpartition("\n")[2].rpartition("curl ")
        options += re.split(r"[\n|`]", after)[0]
        given = _CURL_METHOD.search(options)
        has_options = re.search(r" (?:-[a-zA-Z]*[dFTIGX]|--(?:data|json|form|upload))", options)
        method = given[1] if given else "" if has_options else "GET"
        yield fact(found, method if curl else "", found[1] or ":80")


class Server:
    """What the repository serves. Mounts are not traced: any known prefix may lead any route."""

    def __init__(self, project: Project) -> None:
        self.routes = cache(self._matching)
        code = project.shared(Code)
        paths = list(filter(routes_served.may_declare, project.tree.paths))
        facts = code.declared(paths, routes_served.read)
        facts = [fact for fact in facts if fact.value != "OPTIONS"]  # It answers for any path.
        self.is_known = code.unparsed.keys().isdisjoint(paths)
        self._routes = [(_segments(fact.key), fact) for fact in facts if fact.kind == "route"]
        self._others = [(_segments(fact.key), fact) for fact in facts if fact.kind == "path"]
        self.files = tuple({fact.path: None for _, fact in self._routes})
        self._prefixes = {part for path, _ in self._others for part in path}

    def _matching(self, path: Segments) -> list[Fact]:
        return [fact for route, fact in self._routes if self._fits(path, route, fact.path)]

    def named(self, path: Segments) -> list[Fact]:
        """Its routes but those, such as `/:id`, that nothing in them or their file ties to it."""
        stem = next((p for p in _literals(path)[::-1] if not _SAMPLE.search(p)), "\0").rstrip("s")
        routes = self.routes(path)
        return [own for own in routes if _literals(_segments(own.key)) or stem in own.path.lower()]

    def knows(self, path: Segments) -> bool:
        """Also as a string in the code, or as the start of a route."""
        fitting = (_literals(own) and self._fits(path, own, "") for own, _ in self._others)
        below = (own[: len(path)] == path for own, _ in self._routes)
        return bool(self.routes(path)) or any(fitting) or any(below)

    def may_answer(self, path: Segments) -> bool:
        """Whether a file with routes also has the path in a way that tells no method."""
        others = (own for own, fact in self._others if fact.path in self.files and _literals(own))
        return any(self._fits(path, own, "") for own in others)

    def nearest(self, path: Segments) -> tuple[float, str]:
        """The likeness, and the route under the prefix that the page gives it."""
        best = 0.0, ""
        for own, fact in self._routes:
            head = path[: max(0, len(path) - len(own))]
            if _literals(own) and self._prefixes.issuperset(head):
                alike = SequenceMatcher(None, "/".join(path[len(head) :]), "/".join(own)).ratio()
                whole = "/".join(filter(None, (*head, *fact.key.split("/"))))
                best = max(best, (alike, f"/{whole}"))
        return best

    def _fits(self, path: Segments, route: Segments, file: str) -> bool:
        if route[-1:] == (ANY,):
            ends = range(1, len(path) + 1) if _literals(route) else ()
            return any(self._fits(path[:end], route[:-1], file) for end in ends)
        # A page may leave out a base that it states once, and a file the prefix of its mount.
        shared = min(len(path), len(route))
        head, is_anchored = path[: len(path) - shared], False
        if not all(p in self._prefixes or p == _PARAMETER or _SAMPLE.search(p) for p in head):
            return False
        for said, own in zip(path[len(head) :], route[len(route) - shared :], strict=True):
            is_named = is_anchored or (bool(head) and head[-1].rstrip("s") in file.lower())
            is_sample = own == _PARAMETER and (is_named or _SAMPLE.search(said))
            if said != own and not is_sample:
                return False
            is_anchored = is_anchored or own != _PARAMETER
        return is_anchored or bool(head) or len(path) == len(route)


def _of_this_server(pages: Pages) -> Iterator[tuple[Server, Fact]]:
    """The routes of each page, or of one port on it, of which most are served here."""
    stated = sorted(filter(_is_one_route, pages.stated(read)), key=lambda f: (f.path, f.context))
    if not stated or not (server := pages.project.shared(Server)).is_known or not server.files:
        return
    for (page, _), group in groupby(stated, lambda fact: (fact.path, fact.context)):
        facts = list(group)
        paths = {_segments(fact.key) for fact in facts}
        served = set(filter(server.named, paths))
        unknown = [path for path in paths if not server.knows(path)]
        if len(served) < 2 or len(unknown) > len(paths) * (1 - _LEAST_SERVED):
            # With less to go by, only a near miss tells.
            near = {p for p in unknown if server.nearest(p)[0] >= _NEAR}
            is_ours = (served or "/" not in page) and len(near) * 2 >= len(unknown)
            facts = [fact for fact in facts if is_ours and _segments(fact.key) in near]
        elif len(tops := {path[0] for path in paths.difference(unknown)}) <= len(paths) // 8:
            # Where so many share a prefix, one that lacks it is some other service's.
            facts = [fact for fact in facts if _segments(fact.key)[0] in tops]
        yield from ((server, fact) for fact in facts)


def _specificity(route: Fact) -> tuple[int, int]:
    path = _segments(route.key)
    return len(_literals(path)), len(path)


def _is_one_route(fact: Fact) -> bool:
    """Not the root, a pattern or a file."""
    return bool(_literals(_segments(fact.key))) and not re.search(r"\*|\.\.|\.\w+$", fact.key)


@cache
def _segments(path: str) -> Segments:
    parts = re.sub(r"^\$?\{[\w.]+\}(?=/)|^%s", "", path.lstrip("/^")).rstrip("$").split("/")
    return tuple(
        ANY if _REST.search(part) else _PARAMETER if _VARIABLE.search(part) else part.split("?")[0]
        for part in filter(None, parts)
    )


def _literals(path: Segments) -> list[str]:
    return [part for part in path if part not in (_PARAMETER, ANY)]
