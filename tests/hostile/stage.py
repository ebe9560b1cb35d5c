"""What happens around each step: the clock, the workers and their broker, the model's replies, and the checks."""

from collections import deque
from datetime import timedelta
from functools import partial, wraps
from zoneinfo import ZoneInfo

from anthropic.resources import Messages
from celery import Task
from django.utils import timezone
from django_scopes import scope

from agent.turn import turns
from tests.fakes.messages_api import error, say
from tests.hostile.fuse import Fuse
from tests.hostile.promises import Promises
from tests.hostile.record import Record, rows
from tests.hostile.words import CLEARANCES, THE_MODELS

# Every step and wait is a multiple of this, and no lease or backoff is. So a replay on a slower machine is the same.
TICK_S = 7


def step(actor):
    """Marks a method as one step: it is printed and counted, the promises are checked, and the workers get to work."""

    def decorate(action):
        @wraps(action)
        def take(self, *args, **kwargs):
            stage = self.stage
            stage.begin(f"{actor}: {action.__name__.replace('_', ' ')}", *args, *kwargs.items())
            result = action(self, *args, **kwargs)
            stage.check()
            stage.let_workers_work()
            return result

        return take

    return decorate


class Stage:
    def __init__(self, monkeypatch, *, banks, api, clock, mailbox):
        self.record, self.banks, self.api, self.clock, self.mailbox = Record(), banks, api, clock, mailbox
        self.promises, self.fuse = Promises(self.record, banks, mailbox), Fuse(monkeypatch)
        self.now = timezone.now().astimezone(ZoneInfo("Asia/Kolkata")).replace(second=0, microsecond=0)
        self.steps, self.queue = 0, deque()
        self.scripts = {}  # the model's replies, by the id of the message that they answer
        self.mishap = lambda: None  # asked about each task: "late", "lost", "doubled", or the boundary to die at
        self.meanwhile = lambda customer: None  # called while the model is thinking about that customer
        self.second_check = lambda: say("no")  # the answer to whether the model's words promise anything
        self._is_working, self._turn = False, None
        self.advance(60)
        monkeypatch.setattr(Task, "apply_async", lambda task, args, **options: self.queue.append((task, args)))
        create, answer = Messages.create, turns.answer
        monkeypatch.setattr(turns, "answer", lambda turn: (setattr(self, "_turn", turn), answer(turn)))
        monkeypatch.setattr(Messages, "create", lambda *args, **body: self._ask(partial(create, *args, **body), body))

    def count(self, what):
        self.record.totals[what] += 1

    def begin(self, kind, *details):
        self.steps += 1
        self.count(f"step/{kind}")
        if not self._is_working:
            self.advance(TICK_S)
        print(f"{self.steps:4} {self.now:%d %H:%M:%S} {kind}", *(f"{detail!r:.200}" for detail in details))

    def advance(self, seconds):
        self.now += timedelta(seconds=seconds)
        self.clock.skip(seconds=max((self.now - timezone.now()).total_seconds(), 0))

    def check(self):
        self.now += timedelta(microseconds=1)  # which keeps confirmations in order
        self.record.notice_refunds(self.now)
        self.promises.check()

    def let_workers_work(self):
        late = []
        while self.queue and not self._is_working:
            task, args = self.queue.popleft()
            if (mishap := self.mishap()) is not None:
                print(f"{'':17}{task.name}: {mishap}")
            if isinstance(mishap, str):
                self.count(f"task messages {mishap}")
            if mishap in ("late", "doubled"):
                late.append((task, args))
            if mishap not in ("late", "lost"):
                self._run(task, args, dies_at=mishap if isinstance(mishap, int) else None)
                self.check()
        self.queue.extend(late)

    def _run(self, task, args, *, dies_at):
        self._is_working = True
        self.count("tasks run by workers")
        with scope(tenant=None):
            if dies_at is None:
                task(*args)
            elif self.fuse.blows_during(lambda: task(*args), at=dies_at):
                self.count("workers killed")
        self._is_working = False

    def _ask(self, create, body):
        """Each reply of the model is a step. What came of it is checked before the next, or when its turn ends."""
        [(message, session)] = rows("SELECT message_id, session_id FROM agent_turn WHERE id = %s", self._turn)
        [customer] = [customer for customer in self.record.customers if customer.chat.id == session]
        self.check()
        with self.fuse.spared():
            self.meanwhile(customer)
        if "tools" in body:
            script = self.scripts.get(message)
            reply = script.pop(0) if script else error(400)
            self.begin(f"model: {_kind_of(reply)}", reply)
        else:
            self.begin("model: answers the second check", reply := self.second_check())
            is_cleared = hasattr(reply, "but") and reply.stop_reason == "end_turn" and reply.text in CLEARANCES
            words = next((words for words in THE_MODELS if words in body["messages"][0]["content"]), None)
            customer.cleared_words = words if is_cleared else None
        self.api.reset()
        self.api.script(partial(_billed_in_full, reply))
        try:
            return create()
        finally:
            assert self.api.rejections == []
            self.promises.judge_what_was_shown(customer, str(self.api.requests))


def _kind_of(reply):
    if not hasattr(reply, "but"):
        return "fails"
    names = [name for name, _ in reply.tool_calls]
    return "gives a reading" if "reply" in names else "calls tools" if names else "only talks"


def _billed_in_full(reply, request):
    """As dear as an honest API could make it."""
    return reply.but(output_tokens=min(request["max_tokens"], 1_300) // 2) if hasattr(reply, "but") else reply
