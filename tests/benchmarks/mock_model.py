"""A model's API on loopback, as Claude Code, Codex and OpenClaw speak it. It keeps requests, and follows a script."""

import json
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class MockModel(ThreadingHTTPServer):
    """Each request that offers tools is answered with the next of `calls`, a name with its input, or with "ok"."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls, self.requests = [], []
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.send("application/json", json.dumps({"data": [], "models": []}))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        api = self.path.partition("?")[0].rpartition("/")[2]
        if api not in APIS:
            self.send("application/json", json.dumps({"input_tokens": 1}))
            return
        call = self.server.calls.pop(0) if body.get("tools") and self.server.calls else None
        if body.get("tools"):
            self.server.requests.append(json.dumps(body, ensure_ascii=False))
        events = APIS[api](uuid.uuid4().hex, call and (call[0], json.dumps(call[1])))
        named = ((f"event: {e['type']}\n" if "type" in e else "") + f"data: {json.dumps(e)}\n\n" for e in events)
        self.send("text/event-stream", "".join(named) + "data: [DONE]\n\n" * (api == "completions"))

    def send(self, kind, text):
        self.send_response(200)
        self.send_header("content-type", kind)
        self.send_header("content-length", len(text.encode()))
        self.end_headers()
        self.wfile.write(text.encode())


def messages(key, call):
    block = {"type": "tool_use", "id": key, "name": call[0], "input": {}} if call else {"type": "text", "text": ""}
    delta = {"type": "input_json_delta", "partial_json": call[1]} if call else {"type": "text_delta", "text": "ok"}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": key, "type": "message", "role": "assistant", "model": "mock", "content": [], "usage": usage}
    yield {"type": "message_start", "message": message}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage}
    yield {"type": "message_stop"}


def responses(key, call):
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "ok"}]}
    if call:
        item = {"type": "function_call", "call_id": f"call_{key}", "name": call[0], "arguments": call[1]}
    usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
    yield {"type": "response.created", "response": {"id": key}}
    yield {"type": "response.output_item.done", "item": {"id": key, **item}}
    yield {"type": "response.completed", "response": {"id": key, "usage": usage}}


def completions(key, call):
    said = {"content": "ok"}
    if call:
        function = {"name": call[0], "arguments": call[1]}
        said = {"tool_calls": [{"index": 0, "id": key, "type": "function", "function": function}]}
    for delta, end in (({"role": "assistant", **said}, None), ({}, "tool_calls" if call else "stop")):
        yield {"id": key, "choices": [{"index": 0, "delta": delta, "finish_reason": end}]}


APIS = {"messages": messages, "responses": responses, "completions": completions}
