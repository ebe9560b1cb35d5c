"""HTTP by the standard library's lean client, since the callers share their cores with the server."""

import http.client
import json
import time
from urllib.parse import urlsplit

TIMEOUT_S = 15  # as the widget's
PATIENCE_S = 300


class Unanswered(Exception):
    """A lost connection, a timeout, a 429 or a 5xx: the request may or may not have been carried out."""


class Connection:
    def __init__(self, url, headers):
        self.headers = {"Content-Type": "application/json", **headers}
        self.resends = 0
        self._http = http.client.HTTPConnection(urlsplit(url).netloc, timeout=TIMEOUT_S)
        self._used_at = 0

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self._http.close()

    def once(self, method, path, body=None):
        """The status and the parsed body."""
        if time.monotonic() - self._used_at > 4:  # uvicorn hangs up after five idle seconds
            self._http.close()
        payload = json.dumps(body).encode() if isinstance(body, dict) else body
        try:
            self._http.request(method, path, payload, self.headers)
            response = self._http.getresponse()
            content = response.read()
        except (OSError, http.client.HTTPException) as error:
            self._http.close()
            raise Unanswered(repr(error)) from None
        self._used_at = time.monotonic()
        if response.status >= 500 or response.status == 429:
            raise Unanswered(response.status)
        is_json = response.getheader("Content-Type") == "application/json"
        return response.status, json.loads(content) if content and is_json else content

    def insist(self, method, path, body=None):
        """Send the same request until it gets a definite answer."""

        def attempt():
            try:
                return self.once(method, path, body)
            except Unanswered:
                self.resends += 1
                return None

        return patiently(attempt, f"{method} {path} is answered")


def patiently(condition, what):
    """Like `servers.wait_until`, but with ever longer pauses, so that those who wait add little load."""
    deadline, pause_s = time.monotonic() + PATIENCE_S, 0.5
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting until {what}.")
        time.sleep(pause_s)
        pause_s = min(pause_s * 1.6, 6)
    return result
