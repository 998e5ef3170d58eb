"""Keeping the Action's one comment on a pull request up to date."""

import json
import os
from itertools import count
from pathlib import Path
from typing import Any

import requests

from univocal.cli.arguments import parse_command
from univocal.cli.console import emit
from univocal.cli.delivery import write_file
from univocal.cli.opening import open_project
from univocal.core.digest import digest
from univocal.core.errors import UnivocalError, describe
from univocal.core.wording import clipped
from univocal.engine.run import run_checks
from univocal.output import comment, github
from univocal.output.comment import Comment, Links

_AUTHOR = "github-actions[bot]"
"""Whom the job's token writes as. Anybody can copy the marker."""
_SECONDS = 20
_ADVICE = {403: "; it needs 'pull-requests: write', which forks and Dependabot do not get"}


class _RefusedError(UnivocalError):
    def __init__(self, reply: requests.Response) -> None:
        said = f"GitHub answered {reply.status_code}: {clipped(reply.text, 200)}"
        super().__init__(said + _ADVICE.get(reply.status_code, ""))
        self.status = reply.status_code


def keep_comment(check: list[str] | str, use: str, step_fails: bool) -> None:
    """Nothing here may change the verdict.

    `check` is the step's command, or why it has none. `use` tells the Action's uses apart.
    """
    said = None
    try:
        event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())
        if pull := event.get("pull_request"):
            said = comment.not_checked(check) if isinstance(check, str) else _review(check, pull)
            verdict = "fails; see the job's summary" if step_fails else "passes"
            marker = f"<!-- univocal {digest(use.encode(errors='replace')).hex()[:12]} -->"
            _publish(pull["number"], marker, said, verdict)
    except Exception as error:
        emit(github.failure(f"The comment was not written in full: {describe(error)}", "warning"))
        if said and said.is_news:
            summary = f"\n## univocal on this branch\n\n{said.headline}\n\n{said.lists}\n"
            write_file(os.environ["GITHUB_STEP_SUMMARY"], summary, "a")


def _review(arguments: list[str], pull: dict[str, Any]) -> Comment:
    """A run of its own, since the step may count the findings of the base branch too."""
    try:
        flags = parse_command(arguments)
        flags.since = flags.since or f"origin/{pull['base']['ref']}"
        project, head = open_project(flags), pull["head"]["sha"]
        git = project.git
        assert git
        if git.ask("merge-base", head, "HEAD") != head:  # As under pull_request_target.
            raise UnivocalError("the checkout does not hold the pull request's last commit")
        outcome = run_checks(project, flags.checks, review=True)
    except UnivocalError as error:
        emit(github.failure(f"NOT CHECKED for the comment: {error}", "warning"))
        return comment.not_checked(str(error))
    web = f"{os.environ['GITHUB_SERVER_URL']}/{os.environ['GITHUB_REPOSITORY']}"
    # The lines are those of the checkout, which is a merge commit and not the branch's own.
    return comment.render(project, outcome, Links(web, git.prefix, str(git.commit("HEAD"))))


def _publish(number: int, marker: str, said: Comment, verdict: str) -> None:
    own = _find(number, marker)
    body = f"{marker}\n## univocal\n\n{said.headline} The check {verdict}."
    whole = f"{body}\n\n{said.lists}".rstrip()
    if own["body"] == whole if own else not said.is_news:
        return
    target = ("PATCH", f"comments/{own['id']}") if own else ("POST", f"{number}/comments")
    try:
        _call(*target, json={"body": whole})
    except _RefusedError as error:
        if error.status == 422:  # Or an older comment would go on standing for this commit.
            _call(*target, json={"body": f"{body}\n\nThe details are in the job's summary."})
        raise


def _find(number: int, marker: str) -> dict[str, Any] | None:
    for page in count(1):
        reply = _call("GET", f"{number}/comments", params={"per_page": 100, "page": page})
        try:
            for own in reply.json():
                if (own["user"] or {}).get("login") == _AUTHOR and own["body"].startswith(marker):
                    return dict(own)
        except (ValueError, LookupError, TypeError):
            raise UnivocalError("GitHub sent no list of comments") from None
        if "next" not in reply.links:
            break
    return None


def _call(method: str, path: str, **content: Any) -> requests.Response:
    """No redirect or link is followed, so the token reaches one host alone."""
    url = f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}/issues/{path}"
    try:
        reply = requests.request(
            method,
            url,
            headers={"Authorization": f"Bearer {os.environ['UNIVOCAL_COMMENT_TOKEN']}"},
            auth=lambda request: request,  # Or a login in .netrc replaces the token.
            timeout=_SECONDS,
            allow_redirects=False,
            **content,
        )
    except requests.RequestException:  # Its words may quote a proxy's password.
        raise UnivocalError("GitHub cannot be reached") from None
    if reply.status_code >= 300:
        raise _RefusedError(reply)
    return reply
