"""An OpenAI-compatible chat API on loopback. It records every request."""

import json

from support.loopback import QuietHandler, on_loopback


def completion(*opinions, read=10**6, finish="stop"):
    choice = {"message": {"content": json.dumps({"findings": opinions})}, "finish_reason": finish}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": read}}


class _Handler(QuietHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        replies = self.server.replies
        status, reply = replies.pop(0) if replies[1:] else replies[0]
        self.send_response(status)
        self.send_header("Retry-After", "0")
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())


def serving(*replies):
    """Gives the replies in turn, and the last one for ever."""
    return on_loopback(_Handler, "/v1", replies=list(replies), requests=[])
