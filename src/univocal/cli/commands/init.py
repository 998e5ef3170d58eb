"""The `init` command."""

import json
import re
from argparse import Namespace
from collections.abc import Iterator

from univocal.agents.settings import agent_snippets
from univocal.cli.console import say
from univocal.cli.detect import NO_VALE, Proposal, detect
from univocal.cli.opening import find_root, open_project
from univocal.output.escaping import printable
from univocal.project.project import Project
from univocal.project.settings import OWN_FILE, load_settings, settings_file
from univocal.repo.files import write_inside
from univocal.repo.lock import sole_writer

_HOOKS = """\
For the hooks, add this to .pre-commit-config.yaml and run 'pre-commit install':

repos:
  - repo: https://github.com/OWNER/univocal  # where you got univocal
    rev: REV  # a tag or commit of it
    hooks:
      - id: univocal-drift
{vocab}      - id: univocal-audit
"""
_WORKFLOW = """\
For the Action, save this as .github/workflows/univocal.yml:

name: univocal
on:
  pull_request:
  merge_group:
  push:
    branches: [BRANCH]
permissions:
  contents: read
concurrency:
  group: univocal-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}
jobs:
  univocal:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write  # for the comment
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - id: univocal
        uses: OWNER/univocal@REV  # where you got univocal, and a tag or commit of it
        with:
          # A pull request answers for what it brings, also in a queue. On a push, all counts.
          since: ${{ github.event.merge_group.base_sha || github.base_ref && format('origin/{0}', github.base_ref) }}
          comment: true
          html-file: univocal.html
      - if: ${{ !cancelled() && steps.univocal.outputs.html != '' }}
        uses: actions/upload-artifact@v7
        with:
          path: ${{ steps.univocal.outputs.html }}
          archive: false
"""  # noqa: E501
_NEXT = """\
Next:
  univocal check     shows today's findings
  univocal baseline  records them, so that only new ones count; commit the file that it writes
"""


def run(flags: Namespace) -> None:
    with sole_writer(*find_root(flags.root, [])):
        project = open_project(flags)
        facts, proposals = detect(project)
        kb, stored = project.settings.kb, load_settings(project.tree).kb_folder
        if flags.kb and project.root / kb != project.root / stored:
            proposals.append(Proposal("kb", kb, "The knowledge base, as --kb named it.", True))
        found = "".join(f"  {topic:9} {printable(text)}\n" for topic, text in facts.items())
        snippets = _snippets(project, uses_vale=facts["Vale"] != NO_VALE)
        say("\n".join([f"Found:\n{found}", *_set(project, proposals), *snippets, _NEXT]))


def _set(project: Project, proposals: list[Proposal]) -> Iterator[str]:
    existing = settings_file(project.tree)
    is_nested = existing and _has(project, [existing], rb"(?m)^\s*\[tool\.univocal")
    table = "tool.univocal" if is_nested else ""
    # A name with a character that cannot be shown may have no spelling in TOML.
    sure = [p for p in proposals if p.sure and "".join(p.value).isprintable()]
    if not sure:
        kept = f"{existing} needs no change" if existing else "No settings are needed"
        yield f"{kept}, so nothing was written.\n"
    elif existing:
        yield f"{existing} was left as it is. Set these in it:\n\n{_toml(sure, table)}"
    else:
        write_inside(project.root, OWN_FILE, _toml(sure, table).encode())
        yield f"Wrote {OWN_FILE}:\n\n{_toml(sure, table)}"
    if guesses := _toml([proposal for proposal in proposals if proposal not in sure], table):
        yield f"Only guesses. Set in {existing or OWN_FILE} any that is right:\n\n{guesses}"


def _toml(proposals: list[Proposal], outer_table: str) -> str:
    lines, current = [], ""
    for proposal in sorted(proposals, key=lambda p: p.key.rpartition(".")[0]):
        table, _, key = f"{outer_table}.{proposal.key}".lstrip(".").rpartition(".")
        lines += [f"[{table}]"] if table != current else []
        lines += [f"# {proposal.why}", f"{key} = {json.dumps(proposal.value, ensure_ascii=False)}"]
        current = table
    return "".join(f"{printable(line)}\n" for line in lines)


def _snippets(project: Project, *, uses_vale: bool) -> Iterator[str]:
    """Those that the repository lacks. Not indented, so that they can be pasted as they are."""
    if not _has(project, [".pre-commit-config.yaml"], rb"(?m)^[^#\n]*\bid: *['\"]?univocal-"):
        yield _HOOKS.format(vocab="      - id: univocal-vocab\n" if uses_vale else "")
    workflows = [path for path in project.tree.paths if path.startswith(".github/workflows/")]
    if not _has(project, workflows, rb"(?m)^[^#\n]*\buses: *\S+/univocal@"):
        yield _WORKFLOW.replace("BRANCH", json.dumps(_main_branch(project)))
    yield from agent_snippets(project.tree)


def _main_branch(project: Project) -> str:
    """The remote's default. The branch that we stand on may well be a topic's."""
    if git := project.git:
        if default := git.ask("symbolic-ref", "refs/remotes/origin/HEAD"):
            return default.removeprefix("refs/remotes/origin/")
        usual = (name for name in ("main", "master") if git.commit(f"refs/heads/{name}"))
        return next(usual, None) or git.ask("branch", "--show-current") or "main"
    return "main"


def _has(project: Project, paths: list[str], pattern: bytes) -> bool:
    return any(re.search(pattern, content) for _, content in project.tree.read_many(paths))
