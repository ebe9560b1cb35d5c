"""Kills the process at each boundary between a commit and an outside call in turn, and then lets it recover."""

from copy import deepcopy
from functools import partial
from itertools import count

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from agent.models import Message
from refunds.models import Order, Policy, Refund
from refunds.models.imports import Upload
from refunds.payouts import send
from tenants import audit
from tenants.jobs import outbox
from tenants.models import AuditEvent
from tests import snapshots
from tests.agent.chat.support import case_of
from tests.conftest import PRIYA_ASKS
from tests.fakes.messages_api import call
from tests.fakes.razorpay import FakeRazorpay
from tests.fakes.vendor import Fault
from tests.helpers import change_policy
from tests.hostile.fuse import Fuse
from tests.nimbus.policy_editor.conftest import Editor
from tests.nimbus.privacy.conftest import Owner, scan
from tests.people import expect
from tests.refunds.gateways.support import OnVendor, act, refund, set_gateway
from tests.refunds.imports import files

# SQLite only, since the hostile test kills workers on PostgreSQL too.
pytestmark = [pytest.mark.slow, pytest.mark.sqlite_only]

PAYING, MAILING = (send, "pay"), (outbox, "deliver")


@pytest.fixture
def crashes(monkeypatch, tenant, clock, mailoutbox):
    """Yields once for each boundary in an action: after a kill there, the caller's second try, and three minutes.

    Each time starts from the database, the mailbox and the gateway's book as they were at the call. Most stories end
    in the same payout and email, so only those that say so are killed there too.
    """
    fuse = Fuse(monkeypatch)

    def of(action, *, at_least, gateway=None, also_in=()):
        for module, name in {PAYING, MAILING} - set(also_in):
            monkeypatch.setattr(module, name, fuse.spared()(getattr(module, name)))
        restore, mails = snapshots.take(), list(mailoutbox)
        book = {name: getattr(gateway, name) for name in ("refunds", "replays")} if gateway else {}
        for boundary in count():
            restore()
            cache.clear()
            mailoutbox[:] = mails
            for name, entries in deepcopy(book).items():
                setattr(gateway.fake, name, entries)
            if not fuse.blows_during(action, at=boundary):
                break
            print(f"Killed at boundary {boundary}")
            action()
            clock.wait(minutes=3)
            audit.verify(tenant)
            yield
            clock.skip(minutes=-3)
        assert boundary >= at_least

    return of


@pytest.fixture
def razorpay(shop, settings):
    with FakeRazorpay() as fake:
        settings.NIMBUS_RAZORPAY_BASE_URL = fake.url
        set_gateway("razorpay", fake.keys)
        yield OnVendor(shop, fake)
    assert fake.excess == []


@pytest.fixture
def emailed(mailoutbox):
    """How many emails say this. A crash between the mail server's yes and our commit repeats one, under the same id."""
    return lambda words: len({mail.extra_headers["Message-ID"] for mail in mailoutbox if words in mail.body})


@pytest.fixture
def paid_and_told_once(shop, emailed):
    def check(chat, amount_paise):
        assert (shop.paid(), statuses(), emailed("We have refunded")) == ([amount_paise], ["processed"], 1)
        conversation = chat.read()
        assert sum("We have refunded" in message["text"] for message in conversation["messages"]) == 1
        assert not conversation["busy"]

    return check


def statuses():
    return list(Refund.objects.values_list("status", flat=True))


def events(action):
    return AuditEvent.objects.filter(action=action).count()


def url(name, *args):
    return reverse(name, args=["nimbuspay", *args])


def test_from_a_message_through_claude_to_the_email(crashes, paid_and_told_once, claude, priya):
    def competently(request):
        subject = {"order_id": "448100", "reason": "delay"}
        if any(tool["name"] == "issue_refund" for tool in request["tools"]):
            return call("issue_refund", **subject, amount_paise=6_400_00)
        return call("check_eligibility", **subject)

    change_policy(needs_confirmation=False)  # so that nothing but the code stands between a rerun and a second payout
    claude.respond_with(competently)

    for _ in crashes(lambda: expect(priya.send(PRIYA_ASKS, client_id="once"), 202), at_least=10):
        paid_and_told_once(priya, 6_400_00)


@pytest.mark.parametrize(("by", "at_least", "also_in"), [("tap", 7, [PAYING, MAILING]), ("yes", 3, [])])
def test_from_a_confirmation_to_the_email(crashes, paid_and_told_once, priya, by, at_least, also_in):
    priya.say(PRIYA_ASKS)
    proposal = priya.proposal
    confirm = {"tap": lambda: priya.tap(proposal=proposal), "yes": lambda: priya.send("yes", client_id="once")}[by]

    for _ in crashes(confirm, at_least=at_least, also_in=also_in):
        paid_and_told_once(priya, 6_400_00)


def test_from_an_approval_to_the_email(crashes, paid_and_told_once, waiting_suresh, lead):
    packet = lead.pending()

    for _ in crashes(lambda: lead.approve(packet), at_least=1):
        paid_and_told_once(waiting_suresh, packet["amount_paise"])
        assert events("approval.approved") == 1


def test_a_refund_raised_by_hand_in_two_legs(crashes, razorpay, lead, emailed):
    razorpay.sell("1001", 600_00, 400_00)
    form = {"order": "1001", "amount": "900", "reason": "delay", "why": "They rang.", "request_id": "once"}
    raise_it = partial(lead.http.post, url("console:raise"), form | {"foretold": "paid"})

    for _ in crashes(raise_it, at_least=10, gateway=razorpay, also_in=[PAYING]):
        assert (razorpay.paid(), statuses(), emailed("We have refunded ₹900")) == ([600_00, 300_00], ["processed"], 1)


def test_a_webhook_that_says_a_refund_has_bounced(crashes, razorpay, emailed):
    razorpay.sell()
    refund()
    bounced = razorpay.turn("failed")

    for _ in crashes(lambda: razorpay.deliver(bounced), at_least=1, gateway=razorpay):
        assert (statuses(), emailed("A correction"), events("refund.failed")) == (["failed"], 1, 1)


@pytest.mark.parametrize(("action", "at_gateway"), [("send_again", [6_400_00]), ("approve", [])])
def test_settling_a_failed_refund(crashes, razorpay, lead, director, emailed, action, at_gateway):
    razorpay.sell()
    razorpay.will(Fault(400))
    failed = refund()
    if action == "approve":
        act(lead, failed, "transfer", bank_reference="UTR123456")
    settlement = "".join(failed.settlements.values_list("pk", flat=True))
    form = {"action": action, "settlement": settlement, "shown_paise": 6_400_00}

    for _ in crashes(lambda: director.http.post(url("refunds:settle", failed.pk), form), at_least=2, gateway=razorpay):
        assert (razorpay.paid(), statuses(), emailed("We have refunded")) == (at_gateway, ["processed"], 1)


def test_an_import(crashes, lead):
    page = lead.http.post(url("imports:upload"), {"file": SimpleUploadedFile("a.csv", files.many(5).encode())}).url
    before = Order.objects.count()

    for _ in crashes(lambda: lead.http.post(f"{page}start", {"revision": 1}), at_least=3):
        upload = Upload.objects.get()
        assert (upload.stage, upload.counts["new"], Order.objects.count()) == ("done", 5, before + 5)
        assert (events("orders.imported"), upload.pieces.count()) == (1, 0)


def test_publishing_a_policy(crashes, shop, lead):
    owner = Editor(shop.staff("owner"))
    draft = owner.draft(window_days=30)
    owner.press("propose", draft)

    for _ in crashes(lambda: Editor(lead).press("publish", draft), at_least=1):
        assert sorted(Policy.objects.filter(region="IN").values_list("window_days", flat=True)) == [21, 30]
        assert events("policy_draft.published") == 1


def test_a_reply_that_takes_a_conversation_over(crashes, shop, priya, emailed):
    priya.say("I want to talk to a person")
    support, page = shop.staff("support"), url("agent:reply", case_of(priya).pk)

    for _ in crashes(lambda: support.http.post(page, {"text": "I am here.", "client_id": "once"}), at_least=1):
        assert (Message.objects.filter(role="staff").count(), emailed("I am here.")) == (1, 1)
        assert priya.read()["with_person"]


def test_an_erasure(crashes, shop):
    shop.post_order("1001", 900_00)
    shop.chat("meera@example.com").refund("Refund order 1001, it was late. Ask for Zubeida.")
    owner, page = Owner(shop.staff("owner")), url("privacy:erase", Refund.objects.get().customer_id)

    for _ in crashes(lambda: owner.http.post(page, {"confirmation": "meera@example.com"}), at_least=1):
        assert (scan("meera@", "Zubeida"), shop.paid(), statuses()) == (set(), [900_00], ["processed"])
