"""Commands that cannot run: their script, manifest or file is not there."""

import posixpath
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, partial

from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.facts.code import joined, starting_folders
from univocal.facts.files import runner_of
from univocal.facts.kinds.absent_paths import Absence, is_placeholder
from univocal.facts.mentions import Mentions
from univocal.facts.model import Dead, Fact
from univocal.facts.pages import Pages
from univocal.facts.runners import ANY, RUNNERS
from univocal.facts.shell import Command, commands, folders_of
from univocal.project import today
from univocal.project.links import Links

Manifests = dict[str, tuple[set[str], str]]
"""Each of a runner's files, with its scripts and its other words."""
_CALL = lazy(r"(?: (?:-[sjk]\d*|--silent|\w+=\S+))* ([A-Za-z][\w:-]*(?<!:))(?: |$)")
_RUNNER_COMMANDS = {
    name: lazy(f"({own.command})|{own.loose_command}|{'npm' if name == 'npm' else '(?!)'}")
    for name, own in RUNNERS.items()
}
# After these we cannot tell which manifest applies, or the script may be absent.
_UNSURE = lazy(
    r" (?:-[fFgw]|--(?:just|task)?file|--filter|(?:--)?workspace|--if-present)(?![\w:-])"
)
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
    stated = pages.stated(_stated, pages.able_to_lack_paths)
    declared = cache(lambda runner: set().union(*(own for own, _ in manifests(runner).values())))
    # A page for users mostly runs the scripts of their project, and then none that we declare.
    calls = (fact for fact in stated if fact.kind in RUNNERS)
    ours = {call.path for call in calls if call.key in declared(call.kind)}
    found = []
    for fact in stated:
        folders = folders_of(fact.context, fact.path, pages.project.tree, pages.code)
        if not folders or (fact.kind != "file" and today.is_prompt(fact.path)):
            continue
        if fact.kind == "file":
            found.append(_absent_file(pages, absence, fact, folders))
        elif fact.kind == "manifest":
            found.append(_absent_manifest(pages, fact, folders))
        elif fact.path in ours or pages.is_for_developers(fact.path):
            found.append(_absent_script(pages, fact, folders, manifests(fact.kind)))
    return absence.ours(found)


def _stated(page: Mentions) -> Iterator[Fact]:
    source = page.document.source
    lines = cache(partial(source.split, "\n"))
    for command in commands(page):
        line, program = " ".join(command.words), command.words[0]
        yield from () if _UNSURE.search(line) else _scripts_called(command, line, source)
        for name in (name for name, needs in _NEEDS.items() if command.route and needs.match(line)):
            yield command.fact("manifest", name, program, 0, len(program))
        at = runs[0].count(" ") if (runs := _RUNS_A_FILE.match(line)) else 0
        file = _FILE.fullmatch("".join(command.words[at : at + 1]))
        if file and (runs or line[:2] == "./") and re.search(r"/|\w\.[a-z]+$", path := file[1]):
            is_package = program == "go" and "." not in path[1:]
            if is_package or not _is_made_by(lines(), path):
                yield command.fact("file", path, program, at, len(path))


def _scripts_called(command: Command, line: str, source: str) -> Iterator[Fact]:
    """The kind is the runner. The value is "loose", or "bare" where npm lacks its `run`."""
    for runner, pattern in _RUNNER_COMMANDS.items():
        if (start := pattern.match(line)) and (call := _CALL.match(line, start.end())):
            script, at = call[1], line.count(" ", 0, call.start(1))
            is_bare = start[0] == "npm" and script not in ("test", "start")
            # A page that shows how to declare the script speaks of the reader's manifest.
            is_shown = f'"{script}":' in source or f"\n{script}:" in source
            if not is_shown and (script in _NEEDS_RUN or not is_bare):
                how = "bare" if is_bare else "" if start[1] else "loose"
                yield command.fact(runner, script, how, at, len(script))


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
    """Its scripts, and the other words of a `package.json`."""
    scripts = RUNNERS[runner := runner_of(path) or ""].read(text)
    words = set(re.findall(r"\w[\w:-]*", text if runner == "npm" else "")).difference(scripts)
    yield Fact("scripts", "\n".join(scripts), " ".join(words), path, 0, 0)


def _manifests(pages: Pages, runner: str) -> Manifests:
    paths = [path for path in pages.code.not_source if runner_of(path) == runner]
    facts, unparsed = pages.code.declared(paths, _declared), pages.code.unparsed
    read = {fact.path: (set(fact.key.splitlines()), fact.value) for fact in facts}
    return {path: read.get(path, ({ANY} if path in unparsed else set(), "")) for path in paths}


def _absent_script(
    pages: Pages, call: Fact, folders: list[str], manifests: Manifests
) -> Dead | None:
    name, runner = call.key, call.kind
    applying = list(manifests)  # With no `cd`, the text around may have said where to go.
    if call.context and "" not in folders:
        homes = set(map(posixpath.dirname, manifests)).__contains__
        nearest = {next(filter(homes, starting_folders(f"{at}/")), None) for at in folders}
        applying = [path for path in manifests if posixpath.dirname(path) in nearest]
    scripts = {script for path in applying for script in manifests[path][0]}
    # These runners also start a dependency's program, and have their own commands.
    is_dependency = any(name in words for _, words in manifests.values())
    is_own = runner != "npm" or name in word_set("code", "package commands")
    may_be_other = call.value == "loose" and (is_dependency or is_own)
    is_built = runner == "make" and name in pages.code.by_name
    if call.value == "bare" and manifests:
        message, near = f"npm has no command {name}", [f"npm run {name}"] * (name in scripts)
    elif not applying or {name, ANY} & scripts or may_be_other or is_built or is_placeholder(name):
        return None
    else:
        where = f" in {applying[0]}" if len(applying) == 1 < len(manifests) else ""
        message = f"there is no {RUNNERS[runner].noun} {name}{where}"
        near = get_close_matches(name, sorted(scripts), 1)
    mention = pages.mention(call)
    if mention.within and today.is_said_to_be_absent(mention.block, mention.within):
        return None
    return Dead("script", name, mention, message, "".join(near) or None, tuple(applying))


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
        is_internal = for_us or not pages.project.shared(Links).is_published(file.path)
        is_ours = bool(absence.anchor(path, folders)) and (is_internal or absence.knows(file.path))
    else:  # A bare name is most often the reader's own file.
        is_template = file.value in ("cp", "source") and path.startswith(".env")
        is_inside = for_us or (bool(file.context) and "" not in folders)
        is_shell_script = path.endswith(".sh") and not pages.mention(file).within
        is_ours = is_shell_script or (is_inside and (is_script or is_template))
    return absence.dead(file._replace(key=path), folders) if is_ours else None
