"""A strict stand-in for Anthropic's Messages API on loopback, for the real SDK to talk to.

with FakeMessagesAPI() as api:
    api.script(call("list_orders", customer_id="c_1"), say("Which order?"))
    client = anthropic.Anthropic(base_url=api.url, api_key=api.key, max_retries=0)
    ...
    api.assert_finished()
"""

import json
import socket
import threading
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

from tests.fakes.messages_replies import (
    PromptCache,
    Reply,
    Response,
    call,
    calls,
    drop_connection,
    error,
    garbage,
    hang,
    render,
    say,
)
from tests.fakes.messages_rules import MODELS, Invalid, validate

__all__ = ["FakeMessagesAPI", "call", "calls", "drop_connection", "error", "garbage", "hang", "say"]


class FakeMessagesAPI:
    key = "not-a-real-key"

    def __init__(self):
        self._lock = threading.Lock()
        self.reset()

    def __enter__(self):
        self._server = _Server(self._answer)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.stop()

    def reset(self):
        with self._lock:
            self.requests = []
            self.rejections = []
            self._script_faults = []
            self._steps = deque()
            self._fallback = None
            self._paused_turns = []
            self._cache = PromptCache()

    def script(self, *steps):
        """Queue replies, or functions of the request body that return one. A refused request uses none."""
        self._steps.extend(steps)

    def respond_with(self, function):
        """Answer with `function(body)` whenever the queue is empty."""
        self._fallback = function

    def assert_finished(self):
        problems = [
            *(f"rejected: {message}" for message in self.rejections),
            *self._script_faults,
            *(f"never asked for: {step}" for step in self._steps),
        ]
        assert not problems, "\n".join(problems)

    def _answer(self, path, headers, payload):
        if path != "/v1/messages":
            return error(404, message=f"No route {path}.")
        try:
            body = json.loads(payload)
            self.requests.append(body)
            if headers.get("authorization") != f"Bearer {self.key}":
                return error(401, message="Invalid API key.")
            if body["model"] not in MODELS:
                return error(404, message=f"model: {body['model']}")
            validate(body, paused_turns=self._paused_turns)
        except Invalid as problem:
            return self._reject(str(problem))
        except (ValueError, LookupError, TypeError, AttributeError) as problem:
            return self._reject(f"malformed request: {problem!r}")

        try:
            return self._play_next_step(body)
        except Exception as problem:  # Raised in the server's thread, a step's failed assertion would be lost.
            return self._script_fault(f"a step raised {problem!r}")

    def _play_next_step(self, body):
        with self._lock:
            step = self._steps.popleft() if self._steps else self._fallback
        if step is None:
            return self._script_fault(f"unscripted request, ending with {body['messages'][-1]!r:.300}")
        reply = step(body) if callable(step) else step
        if isinstance(reply, Response):
            return reply
        assert isinstance(reply, Reply), f"{reply!r} is not a reply"
        with self._lock:
            message = render(reply, body, self._cache)
            if reply.stop_reason == "pause_turn":
                self._paused_turns.append(message["content"])
        return Response(200, json.dumps(message).encode(), delay_s=reply.delay_s)

    def _reject(self, message):
        self.rejections.append(message)
        return error(400, message=message)

    def _script_fault(self, message):
        self._script_faults.append(message)
        return error(500, message=message)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # The default of 5 stalls a burst of parallel turns.

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.stopping = threading.Event()
        self._connections = set()

    def process_request(self, request, client_address):
        self._connections.add(request)
        super().process_request(request, client_address)

    def close_request(self, request):
        self._connections.discard(request)
        super().close_request(request)

    def stop(self):
        self.stopping.set()
        self.shutdown()
        # A connection that is kept alive would go on being answered.
        for connection in self._connections.copy():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # The client timed out and left.
            super().handle()

    def do_POST(self):
        payload = self.rfile.read(int(self.headers.get("content-length", 0)))
        response = self.server.answer(self.path, self.headers, payload)
        if self.server.stopping.wait(response.delay_s) or response.status is None:
            self.close_connection = True
            return
        body = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        self.send_response(response.status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.send_header("request-id", f"req_{uuid4().hex}")
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        """Keep the tests' output clean."""
