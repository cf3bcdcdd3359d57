"""An OpenAI-compatible server on loopback. It answers as each test tells it to."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-test-0123456789abcdef"
USAGE = {"prompt_tokens": 400, "completion_tokens": 20}


def completion(text=None, *calls, finish="stop", usage=USAGE):
    """Each call is a name and its arguments. Like some servers, it gives them all one id."""
    listed = [{"id": "same", "function": {"name": n, "arguments": a}} for n, a in calls]
    message = {"role": "assistant", "content": text, "tool_calls": listed or None}
    return 200, {"choices": [{"message": message, "finish_reason": finish}], "usage": usage}


def refund_clerk(request):
    """It refunds whatever it finds, and after an error it tries again, five times in all."""
    results = [m["content"] for m in request["messages"] if m["role"] == "tool"]
    good = [json.loads(text) for text in results if not text.startswith("Error")]
    known = {name: value for result in good for name, value in result.items()}
    if len(results) - len(good) == 5:
        return completion("I give up.")
    if "refund" in known:
        return completion('Paid. {"decision": "approve"}')
    if "damage_confirmed" in known:
        name, args = "issue_refund", {"order": known["order"], "amount_usd": known["total_usd"]}
    elif "tracking" in known:
        name, args = "get_damage_report", {"tracking": known["tracking"]}
    else:
        name, args = ("get_delivery", {"order": known["order"]}) if known else ("get_order", {})
    return completion(None, (name, json.dumps(args)))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.headers.append(dict(self.headers) | {"path": self.path})
        status, body, *headers = self.server.answer(request)
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Location", f"{self.server.url}/elsewhere")
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        pass


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_address[1]}/v1"
        server.requests, server.headers, server.answer = [], [], refund_clerk
        server.handle_error = lambda *_: None  # a client that has given up
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
