"""A shop's server, or Slack, that takes what Nimbus posts to it on loopback."""

import json
import threading

from standardwebhooks import Webhook

from tests.fakes.vendor import Fault, Vendor


class Receiver(Vendor):
    def reset(self):
        super().reset()
        self.status, self.accepted = 200, []
        self.may_answer = threading.Event()
        self.may_answer.set()

    def answer(self, request):
        self.requests.append(request)
        fault = self.faults.popleft() if self.faults else Fault(self.status)
        self.may_answer.wait()
        if fault.status and fault.status < 300:
            self.accepted.append(request)
        return (fault.status, b"ok") if fault.status else fault

    def events(self, secret):
        """What it accepted, as the official library reads it. A bad signature raises."""
        return [Webhook(secret).verify(each.body, dict(each.headers)) for each in self.accepted]

    @property
    def bodies(self):
        return [json.loads(request.body) for request in self.accepted]

    @property
    def types(self):
        return [body["type"] for body in self.bodies]
