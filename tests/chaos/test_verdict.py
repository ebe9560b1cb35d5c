"""The chaos run's verdict passes a true record, and names the promise that each kind of damage breaks."""

import copy
import email
import email.policy
from collections import Counter

import pytest
from django.db import connection

from tests.chaos import faults, outside, stories, verdict
from tests.chaos.__main__ import report
from tests.chaos.callers import Record
from tests.chaos.run import UNSETTLED, Outcome
from tests.fakes.razorpay import FakeRazorpay
from tests.people import expect
from tests.refunds.gateways.support import OnVendor, set_gateway

pytestmark = pytest.mark.sqlite_only


def query(sql):
    with connection.cursor() as cursor:
        return cursor.execute(sql).fetchall()


@pytest.fixture
def evidence(shop, lead, settings, mailoutbox):
    """Of ₹100 refunded at once on order 1001, and ₹60,000 after review on order 1002."""
    record = Record(owed_paise={"1001": {100_00}, "1002": {60_000_00}})
    with FakeRazorpay() as fake:
        settings.NIMBUS_RAZORPAY_BASE_URL = fake.url
        set_gateway(fake.name, fake.keys)
        for order, wish in [("1001", "₹100 of it"), ("1002", "it")]:
            OnVendor(shop, fake).sell(order, 60_000_00)
            chat = shop.chat()
            accepted = expect(chat.send(f"Order {order} came late. Please refund {wish}.", "first"), 202)
            record.messages.add((chat.id, "first", accepted["id"]))
            record.confirmed.add(expect(chat.tap(), 200)["id"])
        assert query(UNSETTLED) == [(0,)]
        packet = expect(lead.approve(), 200)
        record.decisions.add((packet["id"], packet["revision"], "approve", lead.email))
    mail = [email.message_from_bytes(sent.message().as_bytes(), policy=email.policy.default) for sent in mailoutbox]
    return verdict.gather(query, record=record, gateways=[fake], mail=mail, broken_chain="")


def change(rows, place=0, **fields):
    rows[place] = rows[place]._replace(**fields)


def answer_twice(seen):
    reply = seen.messages[1]._replace(is_notice=False)
    seen.messages[1:1] = [reply, reply]


def drop_the_replies(seen):
    seen.messages = [message for message in seen.messages if message.role == "customer"]


DAMAGE = {
    verdict.no_double_or_excess_payout: [
        lambda seen: seen.payouts.append(seen.payouts[0]._replace(id="rfnd_again")),  # which the cap would allow
        lambda seen: seen.payouts.append(seen.payouts[0]._replace(id="rfnd_again", reference="leg_another")),
        lambda seen: seen.over_the_cap.append(("pay_1002", 1_00)),
        lambda seen: seen.record.owed_paise.update({"1002": {0}}),
    ],
    verdict.ledger_and_gateways_agree: [
        lambda seen: seen.payouts.pop(),
        lambda seen: seen.legs.pop(),
        lambda seen: change(seen.payouts, paise=99_00),
        lambda seen: change(seen.refunds, status="withdrawn"),
    ],
    verdict.every_message_answered_once: [
        lambda seen: seen.messages.pop(0),
        lambda seen: seen.messages.append(seen.messages[0]._replace(id=999)),
        lambda seen: change(seen.messages, is_finished=False),
        drop_the_replies,
        answer_twice,
    ],
    verdict.no_decision_lost: [
        lambda seen: seen.decisions.clear(),
        lambda seen: change(seen.refunds, is_confirmed=False),
        lambda seen: seen.payouts.pop(),
    ],
    verdict.no_refund_left_unknown: [
        lambda seen: change(seen.refunds, status="unknown"),
        lambda seen: change(seen.refunds, status="queued"),
    ],
    verdict.every_chain_whole: [
        lambda seen: setattr(seen, "broken_chain", "Event 7 was altered."),
        lambda seen: seen.audited.remove(("refund.paid", seen.refunds[0].id)),
    ],
    verdict.every_paid_refund_emailed: [
        lambda seen: seen.letters.pop(),
        lambda seen: change(seen.letters, to="someone.else@example.com"),
        lambda seen: seen.letters.append(seen.letters[0]._replace(message_id="<another>")),
    ],
    verdict.every_story_played_out: [lambda seen: seen.record.unfinished.append("Gave up waiting.")],
}


def test_the_verdict_can_fail(evidence):
    evidence.letters.insert(0, evidence.letters[0])  # SMTP may repeat one
    assert verdict.breaches(evidence) == {promise: [] for promise in verdict.PROMISES}

    for promise, check in verdict.PROMISES.items():
        for nth, damage in enumerate(DAMAGE[check]):
            damage(damaged := copy.deepcopy(evidence))
            outcome = Outcome(Counter(), {}, verdict.breaches(damaged))

            assert not outcome.has_passed
            assert f"BROKEN  {promise}" in report(outcome), (promise, nth)


def test_the_gateways_pay_and_note_what_a_real_one_would_refuse_as_too_much():
    with outside.Stripe(nimbus_url=None) as stripe:
        stripe.capture("pi_1", 100_00)

        assert stripe.fits("pi_1", 100_01)
        assert stripe.excess == [("pi_1", 100_01)]


def test_a_seed_fixes_a_plan_that_has_every_story_and_every_fault():
    def plans(seed):
        return stories.plan(100, seed=seed), faults.plan(faults.IN_PRODUCTION, 40, seed=seed)

    planned, planned_faults = plans(1)

    assert plans(1) == (planned, planned_faults) != plans(2)
    assert (set(planned.values()), set(planned_faults)) == (set(stories.STORIES), set(faults.IN_PRODUCTION))
    assert (sum(story.sure_refunds for story in planned.values()) >= 100, len(planned_faults)) == (True, 40)
