"""GitHub's contents and releases API on loopback. It records every request."""

import base64
import contextlib
import json
import posixpath
import threading
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from support.loopback import QuietHandler, on_loopback

VOCABULARIES = "src/styles/config/vocabularies"


class Request(NamedTuple):
    method: str
    target: str
    """The path and the query, as sent."""
    headers: dict
    body: bytes = b""


class Reply(NamedTuple):
    status: int = 200
    body: object = None
    """Bytes are sent as they are; anything else as JSON."""
    headers: tuple = ()
    cut_off: bool = False
    """Send half of the promised body, then close."""
    silent: bool = False
    """Take the request and never answer, as a dead network does."""


class Symlink(NamedTuple):
    """Stands in `GitHub.tags` in place of a file's text."""

    target: str


NOT_FOUND = Reply(404, {"message": "Not Found", "status": "404"})


class GitHub:
    """Use it as a context manager, and set `UNIVOCAL_GITHUB_API_URL` to its `url`."""

    def __init__(self, repository="nolte/vale-style"):
        self.repository = repository
        self.tags = {}
        self.latest = None
        self.requests = []
        self.delay = 0
        """Seconds before each reply."""
        self.retired_versions = set()
        self._faults = []
        self._closing = threading.Event()
        self._serving = on_loopback(_Handler, github=self)

    def __enter__(self):
        self.url = self._serving.__enter__().url
        return self

    def __exit__(self, *error):
        self._closing.set()
        self._serving.__exit__(*error)

    def release(self, tag, vocabularies, *, active=("technical",), path=VOCABULARIES):
        """Publish `{name: text of accept.txt}` as the latest release, with a package config."""
        self.tags[tag] = {f"{path}/{name}/accept.txt": text for name, text in vocabularies.items()}
        if active:
            self.tags[tag]["src/.vale.ini"] = f"StylesPath = styles\nVocab = {', '.join(active)}\n"
        self.latest = tag
        return self

    def fail(self, part, reply, *, times=float("inf")):
        """Answer with `reply` when the request's target holds `part`."""
        self._faults.append([part, reply, times])

    def recover(self):
        self._faults.clear()

    def asked(self):
        """The targets requested since the last call, without `/repos/OWNER/NAME/`."""
        requests, self.requests = self.requests, []
        assert {request.method for request in requests} <= {"GET"}
        return [r.target.removeprefix(f"/repos/{self.repository}/") for r in requests]

    def answer(self, request):
        self.requests.append(request)
        self._closing.wait(self.delay)
        if request.headers.get("X-GitHub-Api-Version") in self.retired_versions:
            return Reply(410, {"message": "Gone"})
        for fault in self._faults:
            if fault[0] in request.target and fault[2] > 0:
                fault[2] -= 1
                return fault[1]
        url = urlsplit(request.target)
        path = unquote(url.path).removeprefix(f"/repos/{self.repository}/")
        # A renamed repository is reached by its number.
        path = path.removeprefix("/repositories/1/")
        if path == "releases/latest" and self.latest:
            return Reply(200, {"tag_name": self.latest})
        if path.startswith("contents/"):
            tag = parse_qs(url.query).get("ref", [""])[0]
            return self._contents(path.removeprefix("contents/"), tag)
        return NOT_FOUND

    def _contents(self, path, tag):
        if tag not in self.tags:
            return Reply(404, {"message": f"No commit found for the ref {tag}", "status": "404"})
        files = self.tags[tag]
        if isinstance(link := files.get(path), Symlink):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), link.target))
            if not isinstance(files.get(path), str):
                return Reply(200, {"type": "symlink", "target": link.target})
        if path in files:
            content = files[path].encode()
            encoded = base64.encodebytes(content).decode()
            file = {"type": "file", "size": len(content), "encoding": "base64", "content": encoded}
            return Reply(200, file)
        inside = [name.removeprefix(f"{path}/") for name in files if name.startswith(f"{path}/")]
        children = sorted({name.partition("/")[:2] for name in inside})
        listing = [{"name": name, "type": "dir" if slash else "file"} for name, slash in children]
        for item in listing:
            if isinstance(files.get(f"{path}/{item['name']}"), Symlink):
                item["type"] = "symlink"
        return Reply(200, listing) if listing else NOT_FOUND


class _Handler(QuietHandler):
    def handle(self):
        # A client whose time is up has gone before a slow reply.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        github = self.server.github
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = github.answer(Request(self.command, self.path, dict(self.headers), sent))
        if reply.silent:
            github._closing.wait()
            return
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        for name, value in (*reply.headers, ("Content-Length", str(len(body)))):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if reply.cut_off else body)

    do_POST = do_PUT = do_PATCH = do_DELETE = do_HEAD = do_GET


def vale_config(tag="v1.0.0", vocab="local", repository="nolte/vale-style"):
    """A `.vale.ini` that pins the upstream, with its vocabularies under `styles/`."""
    package = f"https://github.com/{repository}/releases/download/{tag}/styles.zip"
    return f"StylesPath = styles\nPackages = {package}\nVocab = {vocab}\n"
