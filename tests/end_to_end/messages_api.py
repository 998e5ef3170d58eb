"""A Messages API on loopback, whose model makes the given tool calls and then says "Done"."""

import json

from support.loopback import QuietHandler, on_loopback


def _events(call, number):
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    if call:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "script"}
    ending = {"stop_reason": "tool_use" if call else "end_turn"}
    return {
        "message_start": {"message": message | {"content": [], "usage": usage}},
        "content_block_start": {"index": 0, "content_block": block},
        "content_block_delta": {"index": 0, "delta": delta},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": ending, "usage": usage},
        "message_stop": {},
    }


class _Handler(QuietHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not body.get("stream"):
            return self.send_error(404)
        turns, calls, call = self.server.turns, self.server.calls, None
        if body.get("tools"):  # Others are side questions, such as a title for the session.
            turns.append(json.dumps(body["messages"]))
            call = calls.pop(0) if calls else None
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for name, data in _events(call, len(turns)).items():
            self.wfile.write(
                f"event: {name}\ndata: {json.dumps(data | {'type': name})}\n\n".encode()
            )
        return None


def serving(*calls):
    """`turns` gets the whole conversation each time that the model is asked."""
    return on_loopback(_Handler, calls=list(calls), turns=[])
