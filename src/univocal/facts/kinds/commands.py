"""Commands that cannot run: their script, their manifest or their file is not there."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache, partial

from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.facts.absence import Absence, is_placeholder
from univocal.facts.code import joined, starting_folders
from univocal.facts.files import runner_of
from univocal.facts.kinds import flags
from univocal.facts.mentions import Mentions
from univocal.facts.model import Dead, Fact
from univocal.facts.pages import Pages
from univocal.facts.runners import ANY, RUNNERS
from univocal.facts.shell import Command, commands, folders_of
from univocal.project import today
from univocal.project.links import Links

_CALL = lazy(r"(?: (?:-[sjk]\d*|--silent|\w+=\S+))* ([A-Za-z][\w:-]*(?<!:))(?: |$)")
_RUNNER_COMMANDS = {
    name: lazy(f"({own.command})|{own.loose_command}|{'npm' if name == 'npm' else '(?!)'}")
    for name, own in RUNNERS.items()
}
_PACKAGE_FLAGS = ("--filter", "-F", "--workspace", "-w", "workspace")
_RUNS_A_FILE = lazy(
    r"(?:python3?|node|tsx|ts-node|bash|sh|source|ruby|php|pytest|vitest(?: run)?|jest|cp"
    r"|python3? -m pytest|(?:bun|deno|flutter|go)(?: run| test| build)?|pip3? install -r)"
    r"(?: (?:--[\w-]+=\S+|--allow-\w+|-[vAxsu]+|-race|-cover|-o \S+))* (?=[\w.])"
)
_FILE = lazy(r"([\w.][\w./-]*?)(?:/\.\.\.|::\S+)?")
_MAKES = lazy(r"\b(?:curl|wget|touch|tee|https?:|[Cc]reate|[Ss]ave|title=|cp +\S+ |mv )|\w >|-o ")
_TITLE = lazy(r"(?:#|//) (\S*)\s*")
_SCRIPT_SUFFIXES = (".sh", ".bash", ".ps1", ".py", ".js", ".mjs", ".ts", ".rb")
_NEEDS = {
    "Cargo.toml": lazy(r"cargo (?:build|test|run|check|clippy|bench)\b(?!.*--manifest-path)"),
    "go.mod": lazy(r"go (?:build|test|vet|mod (?:tidy|download))\b"),
    "package.json": lazy(r"(?:npm|pnpm|yarn) (?:run |ci$|test$|start$|install$)"),
}
# People take these for npm's own, as they do `npm test`.
_NEEDS_RUN = ("build", "dev", "lint", "format", "serve", "preview", "typecheck", "watch", "clean")


def dead(pages: Pages) -> Iterator[Dead]:
    absence, manifests = Absence(pages), cache(partial(_manifests, pages))
    found: list[Dead | None] = []
    stated = pages.stated(_stated)

    @cache
    def declared(runner: str) -> set[str]:
        return {script for own in manifests(runner).values() for script in own["script"]}

    # A page for users mostly runs the scripts of their project, and then none that we declare.
    calls = ((f, f.kind.removeprefix("loose ")) for f in stated)
    ours = {f.path for f, runner in calls if runner in RUNNERS and f.key in declared(runner)}
    found += (flags.absent(pages, fact) for fact in stated if fact.kind == "flag")
    for fact in (fact for fact in stated if fact.kind != "flag"):
        folders = folders_of(fact.context, fact.path, pages.project.tree, pages.code)
        if not folders or (fact.kind != "file" and today.is_prompt(fact.path)):
            continue
        if fact.kind == "file":
            found.append(_absent_file(pages, absence, fact, folders))
        elif fact.kind == "manifest":
            found.append(_absent_manifest(pages, fact, folders))
        elif (fact.path in ours or pages.is_for_developers(fact.path)) and (
            own := manifests(fact.kind.removeprefix("loose "))
        ):
            found.append(_absent_script(pages, fact, folders, own))
    return absence.ours(filter(None, found))


def _stated(page: Mentions) -> Iterator[Fact]:
    source, path = page.document.source, page.document.path
    lines = cache(partial(source.split, "\n"))
    for command in commands(page):
        words, starts, route = command
        line = " ".join(words)
        yield from flags.passed(command, path)
        for name in (name for name, needs in _NEEDS.items() if route and needs.match(line)):
            yield Fact(
                "manifest", name, words[0], path, starts[0], starts[0] + len(words[0]), route
            )
        yield from _scripts_called(command, path, source)
        runs = _RUNS_A_FILE.match(line)
        at = runs[0].count(" ") if runs else 0
        if (runs or line.startswith("./")) and (
            file := _FILE.fullmatch("".join(words[at : at + 1]))
        ):
            is_file = "/" in file[1] or re.search(r"\w\.[a-z]+$", file[1])
            if is_file and (
                (words[0] == "go" and "." not in file[1][1:]) or not _is_made_by(lines(), file[1])
            ):
                yield Fact(
                    "file", file[1], words[0], path, starts[at], starts[at] + len(file[1]), route
                )


def _scripts_called(called: Command, path: str, source: str) -> Iterator[Fact]:
    """The value is the workspace that it names, if any."""
    words, starts, package = [*called.words], [*called.starts], ""
    if at := next((n for n, w in enumerate(words) if w.partition("=")[0] in _PACKAGE_FLAGS), 0):
        end = at + 1 + ("=" not in words[at])
        package = "".join(words[end - 1 : end]).rpartition("=")[2].strip("\"'") or ANY
        del words[at:end], starts[at:end]
    line = " ".join(words)
    if re.search(r" (?:-f|--file|--justfile|--taskfile|--if-present|-g)\b", line):
        return
    for name, command in _RUNNER_COMMANDS.items():
        start = command.match(line)
        if start and (call := _CALL.match(line, start.end())):
            script, at = call[1], line.count(" ", 0, call.start(1))
            kind = name if start[1] else f"loose {name}"
            if start[0] == "npm" and script not in ("test", "start"):
                kind, package = ("npm" if script in _NEEDS_RUN else ""), "npm"
            # A page that shows how to declare the script speaks of the reader's manifest.
            is_shown = f'"{script}":' in source or f"\n{script}:" in source
            if kind and not is_shown:
                end = starts[at] + len(script)
                yield Fact(kind, script, package, path, starts[at], end, called.route)


def _is_made_by(lines: list[str], file: str) -> bool:
    """Whether the page fetches or writes the file, or shows what to put in it."""
    name = posixpath.basename(file.rstrip("/"))
    # Few lines could make anything, and a pattern for each name is slow to compile.
    could = (line[:1000] for line in lines if name in line and not line.startswith("go build"))
    made = rf"(?:{_MAKES.pattern}).{{0,200}}(?<![\w-]){re.escape(name)}(?![\w./])"
    return any(
        ((title := _TITLE.fullmatch(line)) and title[1].endswith(name))
        or (_MAKES.search(line) and re.search(made, line))
        for line in could
    )


def _declared(path: str, text: str) -> Iterator[Fact]:
    runner = runner_of(path) or ""
    yield from (Fact("script", name, "", path, 0, 0) for name in RUNNERS[runner].read(text))
    if runner == "npm":
        import json

        data = json.loads(text)
        yield Fact("package", str(isinstance(data, dict) and data.get("name")), "", path, 0, 0)
        yield from (Fact("word", w, "", path, 0, 0) for w in set(re.findall(r"\w[\w:-]*", text)))


def _manifests(pages: Pages, runner: str) -> Mapping[str, dict[str, set[str]]]:
    """For each of the runner's files, its scripts, its package's name and its words."""
    paths = [path for path in pages.code.not_source if runner_of(path) == runner]
    found = {path: defaultdict[str, set[str]](set) for path in paths}
    for fact in pages.code.declared(paths, _declared):
        found[fact.path][fact.kind].add(fact.key)
    for path in found.keys() & pages.code.index.unparsed:
        found[path]["script"].add(ANY)
    return found


def _absent_script(
    pages: Pages, call: Fact, folders: list[str], manifests: Mapping[str, dict[str, set[str]]]
) -> Dead | None:
    name, runner = call.key, call.kind.removeprefix("loose ")
    applying = list(manifests)  # With no `cd`, the text around may have said where to go.
    if call.value and call.value != "npm":
        applying = [p for p, own in manifests.items() if call.value in own["package"]] or [
            p for p in manifests if f"/{p}".endswith(f"/{call.value.strip('./')}/package.json")
        ]
    elif call.context and "" not in folders:
        homes = {posixpath.dirname(path) for path in manifests}
        nearest = {
            next((f for f in starting_folders(f"{at}/") if f in homes), None) for at in folders
        }
        applying = [path for path in manifests if posixpath.dirname(path) in nearest]
    scripts = {script for path in applying for script in manifests[path]["script"]}
    if call.value == "npm":
        message, near = f"npm has no command {name}", [f"npm run {name}"] * (name in scripts)
    elif not applying or name in scripts or ANY in scripts or is_placeholder(name):
        return None
    else:
        # These runners also start a dependency's program, and have their own commands.
        words = (word for own in manifests.values() for word in own["word"] - own["script"])
        if call.kind != runner and (
            runner != "npm"
            or name in word_set("code", "package commands")
            or any(name in word for word in words)
        ):
            return None
        if runner == "make" and name in pages.code.by_name:  # Make also builds files.
            return None
        where = f" in {applying[0]}" if len(applying) == 1 < len(manifests) else ""
        message = f"there is no {RUNNERS[runner].noun} {name}{where}"
        near = get_close_matches(name, sorted(scripts), 1)
    mention = pages.mention(call)
    if mention.within and today.is_said_to_be_absent(mention.block, mention.within):
        return None
    return Dead("script", name, mention, message, near[0] if near else None, tuple(applying))


def _absent_manifest(pages: Pages, tool: Fact, folders: list[str]) -> Dead | None:
    """Only where the project has one elsewhere, or the tool may be meant for another project."""
    known = pages.code.by_name.get(tool.key, [])
    above = {joined(at, tool.key) for folder in folders for at in starting_folders(f"{folder}/")}
    if not known or "" in folders or not above.isdisjoint(known):
        return None
    below = [posixpath.dirname(path) for path in known if path.startswith(f"{folders[0]}/")]
    message = f"{tool.value} is run in {folders[0]}, which has no {tool.key}"
    name, near = joined(folders[0], tool.key), below[0] if len(below) == 1 else None
    return Dead("script", name, pages.mention(tool), message, near, (name, *known))


def _absent_file(pages: Pages, absence: Absence, file: Fact, folders: list[str]) -> Dead | None:
    path = posixpath.normpath(file.key)
    if path.startswith("..") or pages.code.has(path, folders):
        return None
    is_script, for_us = path.endswith(_SCRIPT_SUFFIXES), pages.is_for_developers(file.path)
    if file.value.startswith("./") and not is_script:  # A program that a build makes.
        return None
    if "/" in path:
        is_ours = absence.anchor(path, folders) is not None and (
            for_us
            or not pages.project.shared(Links).is_published(file.path)
            or absence.knows(file.path)
        )
    else:  # A bare name is most often the reader's own file.
        is_template = file.value in ("cp", "source") and path.startswith(".env")
        is_ours = (path.endswith(".sh") and not pages.mention(file).within) or (
            (for_us or (bool(file.context) and "" not in folders)) and (is_script or is_template)
        )
    return absence.dead(file._replace(key=path), folders) if is_ours else None
