"""Quiet chats lose their words after the period that the owner sets."""

from agent import retention
from agent.models import Step, Turn
from refunds.models import Refund
from tests.agent.chat.support import case_of
from tests.conftest import KARTHIK_ASKS, PRIYA_ASKS
from tests.nimbus.privacy.conftest import Owner, scan, url


def test_a_bad_period_is_refused_beside_its_field_and_a_good_one_audited(shop, owner):
    for days in [0, -1, 3651, "soon"]:
        refusal = owner.keep_chats_for(days)
        assert (refusal.status_code, 'id="id_days_error"' in refusal.text) == (400, True)
    owner.keep_chats_for(30)
    assert owner.http.post(url("privacy:retention")).status_code == 400
    owner.keep_chats_for("")

    changes = sorted(shop.audit(action="retention.changed"), key=lambda event: event["seq"])
    assert [event["data"]["after"]["days"] for event in changes] == [30, None]
    assert (retention.current().days, retention.current().due_at) == (None, None)


def test_old_chats_are_purged_unless_someone_still_needs_them(shop, acme, priya, karthik, waiting_suresh, clock):
    priya.refund(PRIYA_ASKS)
    priya.send("I want to talk to a person about my samovar")
    shop.staff("support").http.post(url("agent:close_case", case_of(priya).pk))
    karthik.say(KARTHIK_ASKS)
    karthik.say("appeal")
    at_acme = acme.chat("priya@example.com")
    at_acme.say("hello")
    clock.wait(days=40)
    assert priya.replies, "It is off by default."
    recent = shop.chat()
    recent.say("hello")
    kept = [karthik, waiting_suresh, at_acme, recent]
    before, turns, owner = [chat.read() for chat in kept], Turn.objects.count(), Owner(shop.staff("owner"))

    owner.keep_chats_for(30)
    assert "1 chat already past" in owner.page("privacy:index")
    clock.wait(minutes=59)
    assert priya.replies
    clock.wait(minutes=2)

    assert (priya.read()["messages"], scan("samovar") - {"cache"}) == ([], set())  # the cache's copy has expired
    assert ([chat.read() for chat in kept], Turn.objects.count()) == (before, turns)
    assert not Step.objects.filter(turn__session=priya.id).exists()
    refund = Refund.objects.get(order__number="448100")
    assert "has been deleted" in owner.page("console:transcript", refund.pk)
    assert "has been deleted" in owner.page("agent:case", case_of(priya).pk)
    owner.page("console:trace", refund.pk)
    assert "We have refunded ₹6,400" in priya.say("Where is my refund for order 448100?")
    assert len(priya.replies) == 1

    shop.staff("support").http.post(url("agent:close_case", case_of(karthik).pk))
    clock.wait(days=1)
    assert karthik.replies == []
    assert len(shop.audit(action="conversation.purged")) == 2


def test_a_backlog_is_worked_off_in_batches(shop, owner, clock, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 2)
    for _ in range(3):
        shop.chat().say("hello")
    owner.keep_chats_for(1)

    clock.wait(days=2)
    assert retention.expired(1).count() == 1
    clock.wait(seconds=5)
    assert retention.expired(1).count() == 0
