"""The sandbox gateway, with faults that a test lines up for its next calls."""

from collections import deque

from django.db import connection

from refunds.gateways import OutcomeUnknown, Report
from refunds.gateways.sandbox import Sandbox
from refunds.models import Leg, SandboxPayout


class Killed(BaseException):
    """Stands for `kill -9`: no `except Exception` gets to tidy up after it."""


class FaultyGateway:
    def __init__(self):
        self.faults = deque()
        self.sent = []
        self.can_be_searched = True

    def will(self, *faults):
        """Each fault is a function of the real `send` and the instruction."""
        self.faults.extend(faults)

    def connect(self, account):
        self._sandbox = Sandbox(account)
        return self

    def send(self, instruction):
        assert not connection.in_atomic_block, "The gateway was called inside a transaction."
        self.sent.append(instruction)
        fault = self.faults.popleft() if self.faults else None
        return fault(self._sandbox.send, instruction) if fault else self._sandbox.send(instruction)

    def find(self, instruction):
        if not self.can_be_searched:
            raise OutcomeUnknown("timed out")
        return self._sandbox.find(instruction)

    def settle_all(self, status):
        SandboxPayout.objects.filter(status=Leg.Status.PENDING).update(status=status)


def time_out(send, instruction):
    raise OutcomeUnknown("timed out")


def pay_then_time_out(send, instruction):
    send(instruction)
    raise OutcomeUnknown("timed out")


def kill_the_worker(send, instruction):
    raise Killed


def pay_then_kill_the_worker(send, instruction):
    send(instruction)
    raise Killed


def refuse(send, instruction):
    return Report(Leg.Status.FAILED, failure="The merchant's balance is too low.")


def accept_as_pending(send, instruction):
    report = send(instruction)
    SandboxPayout.objects.filter(key=instruction.key).update(status=Leg.Status.PENDING)
    return Report(Leg.Status.PENDING, report.gateway_refund_id)
