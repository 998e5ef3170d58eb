"""An OpenAI-compatible chat API on loopback. It records every request."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


def completion(*opinions, read=10**6, finish="stop"):
    choice = {"message": {"content": json.dumps({"findings": opinions})}, "finish_reason": finish}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": read}}


class _Handler(BaseHTTPRequestHandler):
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

    def log_message(self, *_):
        pass


@contextmanager
def serving(*replies):
    """Gives the replies in turn, and the last one for ever."""
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.replies, server.requests = list(replies), []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
