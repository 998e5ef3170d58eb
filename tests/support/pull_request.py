"""GitHub's API for the comments of pull request 7, on loopback."""

import json
from urllib.parse import parse_qs, urlsplit

from support.github import NOT_FOUND, GitHub, Reply

BOT = "github-actions[bot]"
_ISSUES = "/repos/acme/orchard/issues"


class PullRequest(GitHub):
    def __init__(self):
        super().__init__("acme/orchard")
        self.comments = []
        self.is_read_only = False
        self.longest = 65_536

    def add(self, author, body):
        user = author and {"login": author}  # A deleted account has none.
        self.comments.append({"id": 100 + len(self.comments), "user": user, "body": body})
        return self.comments[-1]

    def writes(self):
        """The methods of those since the last call."""
        requests, self.requests = self.requests, []
        return [request.method for request in requests if request.method != "GET"]

    def answer(self, request):
        if (reply := super().answer(request)) != NOT_FOUND:
            return reply
        url = urlsplit(request.target)
        if (request.method, url.path) == ("GET", f"{_ISSUES}/7/comments"):
            return self._page({key: int(own[0]) for key, own in parse_qs(url.query).items()})
        if self.is_read_only:
            return Reply(403, {"message": "Resource not accessible by integration"})
        body = json.loads(request.body)["body"]
        if len(body) > self.longest:
            return Reply(422, {"message": "Validation Failed"})
        if (request.method, url.path) == ("POST", f"{_ISSUES}/7/comments"):
            return Reply(201, self.add(BOT, body))
        for comment in self.comments:
            if (request.method, url.path) == ("PATCH", f"{_ISSUES}/comments/{comment['id']}"):
                comment["body"] = body
                return Reply(200, comment)
        return NOT_FOUND

    def _page(self, query):
        size, page = min(query.get("per_page", 30), 100), query.get("page", 1)
        link = f'<{self.url}{_ISSUES}/7/comments?per_page={size}&page={page + 1}>; rel="next"'
        headers = (("Link", link),) if self.comments[page * size :] else ()
        return Reply(200, self.comments[(page - 1) * size : page * size], headers)
