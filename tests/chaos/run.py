"""One stack, from start to verdict: stories under a bounded load, faults in step with them, then time to settle."""

import re
import threading
import time
from collections import Counter, deque
from dataclasses import dataclass

from tests.chaos import faults, stories, verdict
from tests.chaos.callers import Record

LINGER_S = 20  # a story that takes longer is waiting out a fault, and gives up its place
TRICKLE = 4
FAULTS_END_AT = 0.88  # of the stories, so that the last fault still meets traffic
SETTLE_S = 420
PROGRESS_EVERY_S = 15

UNSETTLED = """SELECT
    (SELECT count(*) FROM agent_turn WHERE finished_at IS NULL)
    + (SELECT count(*) FROM refunds_refund WHERE status IN ('queued', 'unknown', 'pending'))
    + (SELECT count(*) FROM refunds_refund WHERE status = 'waiting')
    + (SELECT count(*) FROM tenants_email WHERE status = 'queued')"""


@dataclass
class Outcome:
    faults: Counter
    figures: dict
    breaches: dict  # by promise

    @property
    def has_passed(self):
        return not any(self.breaches.values())


class Run:
    def __init__(self, name, stack, *, planned, planned_faults, at_once):
        self.name, self.stack, self.record = name, stack, Record()
        self.is_cancelled = False
        self._planned, self._faults, self._at_once = planned, planned_faults, at_once
        self._saboteur = faults.Saboteur(stack, say=self._note)
        self._playing = {}  # when each story's thread began
        self._latest_s = deque([LINGER_S], maxlen=4)  # how long the last few took
        self._began = self._shown_at = time.monotonic()

    def carry_out(self):
        self._say(f"starting, with logs in {self.stack.logs}")
        with self.stack:
            self._play()
            self._saboteur.expects_traffic = False
            self._wait_until(lambda: not self._playing and not self._saboteur.is_at_work)
            deadline = time.monotonic() + SETTLE_S
            self._wait_until(lambda: self.stack.query(UNSETTLED) == [(0,)] or time.monotonic() > deadline, every_s=2)
            time.sleep(self._late_requests_s())
            return self._judge()

    def _play(self):
        """Faults keep step with the stories that have ended, so that a slow machine gets no more of them at once."""
        started = 0
        for order, story in self._planned.items():
            self._wait_until(self._has_room)
            thread = threading.Thread(target=self._tell, args=[story, order], daemon=True)
            self._playing[thread] = time.monotonic()
            thread.start()
            due = int(len(self._faults) * self._ended / (len(self._planned) * FAULTS_END_AT))
            for fault in self._faults[started:due]:
                self._saboteur.start(fault)
            started = due
        for fault in self._faults[started:]:
            self._saboteur.start(fault)

    @property
    def _ended(self):
        return len(self.record.owed_paise) + len(self.record.unfinished)

    def _tell(self, story, order):
        began = time.monotonic()
        stories.play(story, order, self.stack, self.record)
        self._latest_s.append(time.monotonic() - began)

    def _has_room(self):
        """Stories slow to a trickle while Nimbus is struggling, or while faults are queueing for their targets."""
        lively = sum(time.monotonic() - began < LINGER_S for began in self._playing.values())
        is_keeping_up = min(self._latest_s) < LINGER_S / 2 and self._saboteur.waiting < 4
        most_waiting = max(min(len(self._planned) // 10, 100), self._at_once)
        return lively < (self._at_once if is_keeping_up else TRICKLE) and len(self._playing) < most_waiting

    def _wait_until(self, condition, *, every_s=0.05):
        while not condition():
            if self.is_cancelled:
                raise KeyboardInterrupt
            time.sleep(every_s)
            self._playing = {thread: began for thread, began in self._playing.items() if thread.is_alive()}
            self._saboteur.supervise()
            if time.monotonic() - self._shown_at > PROGRESS_EVERY_S:
                self._show_progress()

    def _late_requests_s(self):
        """A request that a gateway is sitting on could still pay."""
        return max(max(gateway.late_until for gateway in self.stack.gateways.values()) - time.monotonic(), 0)

    def _judge(self):
        stack, gateways = self.stack, self.stack.gateways.values()
        chains = stack.run("nimbus verify_audit", check=False)
        seen = verdict.gather(
            stack.query,
            record=self.record,
            gateways=gateways,
            mail=stack.mail.messages(),
            broken_chain=f"verify_audit: {chains.stderr.strip()}" if chains.returncode else "",
        )
        refused = [f"{g.name} had {status}." for g in gateways for status in g.webhook_answers if status != 200]
        breaches = verdict.breaches(seen) | {
            "No webhook or model request is refused": refused + stack.model.rejections,
            "Every process stops and starts when told to": self._saboteur.problems,
        }
        return Outcome(self._saboteur.done, self._figures(seen), breaches)

    def _figures(self, seen):
        def count(rows):
            return self.stack.query(f"SELECT count(*) FROM {rows}")[0][0]

        gateways = self.stack.gateways.values()
        logs = "".join(process.log.read_text() for process in self.stack.processes.values())
        return {
            "refunds paid": sum(refund.status == "processed" for refund in seen.refunds),
            "payouts in the gateways' books": len(seen.payouts),
            "repeats of a payout's request, under its key": sum(g.asked_to_pay - len(g.refunds) for g in gateways),
            "refunds that were unknown for a time": len({id for act, id in seen.audited if act == "refund.timed_out"}),
            "webhooks delivered": sum(gateway.webhook_answers[200] for gateway in gateways),
            "messages accepted": len(self.record.messages),
            "turns taken up again": count("agent_turn WHERE attempts > 1"),
            "turns that ended with a person": count("agent_turn WHERE outcome IN ('stopped', 'handed_off')"),
            "tasks that woke to find their lease gone": len(re.findall("outlived its lease", logs)),
            "reviewers' decisions": len(seen.decisions),
            "audit events": len(seen.audited),
            "confirmation emails": len(set(seen.letters)),
            "repeats by SMTP, under the same Message-ID": len(seen.letters) - len(set(seen.letters)),
            **self.record.counts,
            "seconds": round(time.monotonic() - self._began),
        }

    def _show_progress(self):
        self._shown_at = time.monotonic()
        self._say(
            f"{self._ended:,} of {len(self._planned):,} stories told, {len(self._playing)} under way; "
            f"{sum(len(gateway.refunds) for gateway in self.stack.gateways.values()):,} payouts; "
            f"{self._saboteur.done.total()} of {len(self._faults)} faults"
        )

    def _say(self, text):
        minutes, seconds = divmod(round(time.monotonic() - self._began), 60)
        print(f"{minutes:2}:{seconds:02} {self.name}: {text}", flush=True)

    def _note(self, text):
        with (self.stack.logs / "faults.log").open("a") as log:
            print(time.strftime("%FT%TZ", time.gmtime()), text, file=log)
