"""What is under way when a customer is erased, and what comes afterwards."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from agent import tools
from agent.chat import identity
from agent.models import Session, Turn
from agent.planners import BuiltIn
from agent.turn import turns
from refunds.gateways import Report
from refunds.ledger import locks
from refunds.models import Customer, Leg, Order, Refund
from refunds.models.imports import Upload
from refunds.payouts import leg_status
from tenants import audit
from tenants.errors import NotFound
from tenants.jobs.leases import LeaseLost
from tenants.models import Email
from tests.agent.chat.test_identity import guest, start_chat
from tests.conftest import PRIYA_ASKS
from tests.helpers import open_cases
from tests.nimbus.privacy.conftest import scan, url
from tests.nimbus.privacy.test_erasure import upload
from tests.people import error_code, expect
from tests.races import at_once
from tests.refunds.imports.conftest import run  # noqa: F401

PRIYA, SURESH, MEERA = "priya@example.com", "suresh@example.com", "meera@example.com"


def test_nothing_is_erased_on_a_wrong_word_or_while_money_is_owed(shop, waiting_suresh, lead, owner, broker, clock):
    held = scan(SURESH)
    assert "not this customer" in owner.erase(PRIYA, typed=SURESH).text
    assert not Customer.objects.exclude(erased_at=None).exists()
    assert "₹4,27,000 on order 882741 is still open (under review)" in owner.erase(SURESH).text
    broker.deliveries = 0
    lead.approve()
    assert (owner.erase(SURESH).status_code, scan(SURESH)) == (409, held)

    broker.deliveries = 1
    clock.wait(seconds=5)

    assert owner.erase(SURESH).status_code == 302
    assert (shop.paid(), scan(SURESH)) == ([4_27_000_00], set())


def test_an_import_that_is_running_finishes_first(lead, owner, broker):
    file = upload(lead, "june.csv", f"1,{PRIYA},2026-06-01,5,pay_1\n")
    broker.deliveries = 0
    lead.http.post(url("imports:start", file), {"revision": 1})

    assert "june.csv is being imported" in owner.erase(PRIYA).text
    assert Upload.objects.get().pieces.exists()


def test_only_files_that_name_the_customer_lose_their_names(shop, lead, owner):
    shop.post_order("1001", 900_00, customer={"email": MEERA, "name": "Jun (M.)"})
    shop.post_order("1002", 900_00, customer={"email": "j@example.com", "name": "Jun"})
    for name in ["june.csv", "for_jun.csv"]:
        upload(lead, name, f"1,{PRIYA},2026-06-01,5,pay_1\n")

    owner.erase(MEERA)
    owner.erase("j@example.com")

    assert set(Upload.objects.values_list("file_name", flat=True)) == {"june.csv", "[erased]"}


def test_the_same_address_at_another_tenant_is_untouched(shop, priya, acme, owner):
    at_acme = acme.chat(PRIYA)
    at_acme.say(PRIYA_ASKS)
    before = at_acme.read()

    owner.erase(PRIYA)

    assert at_acme.read() == before
    at_acme.tap()
    assert acme.paid() == [75_000_00]
    assert PRIYA in acme.staff("owner").http.get("/console/acme/mail/").text
    erased = Customer.objects.exclude(erased_at=None).get()
    assert acme.staff("owner").http.get(f"/console/acme/privacy/customers/{erased.pk}/").status_code == 404


@pytest.mark.parametrize("text", ["Order 448100, my samovar, was late. Refund it.", "I want a refund for the samovar"])
def test_a_turn_in_flight_writes_nothing_back(shop, priya, owner, broker, clock, text):
    class Overtaken(BuiltIn):
        def plan(self, situation):
            plan = super().plan(situation)
            if plan.reply or plan.calls[0].tool == "issue_refund":
                owner.erase(PRIYA)
            return plan

    broker.deliveries = 0
    priya.send(text)
    priya.send("My samovar?")
    session = Session.objects.select_related("customer").get()
    turns.answer(Turn.objects.first().pk)  # which gives way to the second
    with pytest.raises(LeaseLost):
        turns.answer(Turn.objects.last().pk, planner=Overtaken())
    with pytest.raises(NotFound):  # a request that was let in just before
        turns.receive(session, "Samovar!")
    host = tools.Binding(
        tenant_id=session.tenant_id, customer_id=session.customer_id, session_id=session.pk, attempt_id="a"
    )
    assert tools.call(host, "hand_off", {"summary": "A samovar."})["error"]["code"] == "customer_erased"
    broker.deliveries = 1
    clock.wait(minutes=5)

    assert (scan("samovar"), shop.refunds()) == (set(), [])


@pytest.mark.postgres_only
def test_a_confirmation_and_an_erasure_at_once_leave_one_winner(shop, priya, owner, broker):
    priya.say(PRIYA_ASKS)
    proposal, broker.deliveries = priya.proposal, 0

    _, erasure = at_once(lambda: priya.tap(proposal=proposal), lambda: owner.erase(PRIYA))

    assert (erasure.status_code, shop.statuses("448100")) in [(302, ["withdrawn"]), (409, ["queued"])]


def test_no_mail_goes_to_her_and_a_late_failure_still_reaches_finance(shop, priya, owner, broker, clock, mailoutbox):
    priya.refund(PRIYA_ASKS)
    broker.deliveries = 0
    guest("codes", email=PRIYA)
    mailoutbox.clear()
    owner.erase(PRIYA)
    broker.deliveries = 1

    with transaction.atomic():
        refund = locks.refund(Refund.objects.get().pk)
        leg_status.apply_report(refund, refund.legs.get(), Report(Leg.Status.FAILED, failure="The account is closed."))
        leg_status.update_refund(refund, actor=audit.SYSTEM)
    clock.wait(minutes=5)

    assert Email.objects.filter(status="withheld").count() == 2
    assert sorted(mail.to[0] for mail in mailoutbox) == [
        f"finance_{role}@nimbuspay.example.com" for role in ("director", "lead", "oncall")
    ]
    assert [case.order_number for case in open_cases("refund_failed")] == ["448100"]
    assert error_code(start_chat(shop.token(refund.customer.email)), 401) == "token_invalid"


def test_the_shop_may_report_her_orders_again_and_she_may_come_back(shop, owner, clock, run):  # noqa: F811
    her, placed = {"email": MEERA, "name": "Meera Nair"}, timezone.now() - timedelta(days=3)
    shop.post_order("1001", 900_00, customer=her)
    shop.chat().refund("Order 1001 arrived very late. Please refund it.")
    owner.erase(MEERA)
    erased = Order.objects.get(number="1001").customer

    shop.post_order("1001", 900_00, customer=her, disputes=[{"note": "Meera rang her bank."}])
    shop.post_order("1000", 500_00, customer=her, days_ago=9)
    run(f"order_id,email,placed_at,amount,payment_id\n#1001,{MEERA},{placed.isoformat()},900,\n")

    assert scan("meera") == set()
    assert sorted(order.number for order in erased.orders.all()) == ["1000", "1001"]
    assert not Order.objects.filter(number="#1001").exists()
    order = erased.orders.get(number="1001")
    assert ([(p.captured_paise, p.held_paise) for p in order.payments.all()], order.disputes.count()) == (
        [(900_00, 900_00)],
        1,
    )

    clock.skip(days=2)
    shop.post_order("1002", 300_00, customer=her, days_ago=1)
    chat = shop.chat()
    assert [order.number for order in Customer.objects.get(email=MEERA).orders.all()] == ["1002"]
    chat.refund("Order 1002 arrived very late. Please refund it.")
    assert sorted(shop.paid()) == [300_00, 900_00]
    assert (owner.erase(MEERA).status_code, scan("meera")) == (302, set())


def test_a_guest_who_only_asked_for_a_code_can_be_erased(owner):
    assert "No customer has this address" in owner.http.post(url("privacy:find"), {"email": MEERA}).text
    guest("codes", email=MEERA)

    found = owner.http.post(url("privacy:find"), {"email": MEERA})
    clicks = [owner.http.post(f"{found.url}erase/", {"confirmation": MEERA}).status_code for _ in range(2)]

    assert (clicks, scan(MEERA)) == ([302, 302], set())


def test_an_open_tab_stores_nothing_until_the_customer_writes_again(shop, suresh, owner):
    suresh.say("hello")
    owner.erase(SURESH)

    assert [suresh.http.get(suresh.url).status_code, suresh.send("hello").status_code] == [404, 404]
    resumed = expect(suresh.http.post_json("/api/v1/conversations", {"resume": True}), 201)
    assert expect(suresh.http.post_json("/api/v1/conversations", {"resume": True}), 200)["id"] == resumed["id"]
    suresh.url = f"/api/v1/conversations/{resumed['id']}"
    assert (suresh.read()["messages"], shop.chat(SURESH).replies, scan(SURESH)) == ([], [], set())

    assert "can't see any recent orders" in suresh.say("I want a refund")
    assert [session.pk for session in Customer.objects.get(email=SURESH).sessions.all()] == [resumed["id"]]


def test_an_erasure_signs_a_guest_out(owner):
    token = identity.sign_for_guest(SURESH)

    owner.erase(SURESH)

    assert (error_code(start_chat(token), 401), scan(SURESH)) == ("token_revoked", set())


def test_a_takeover_says_nothing_more_after_an_erasure(shop, priya, owner, clock):
    priya.say("I want to talk to a person")
    shop.staff("support").http.post(url("agent:take_over", open_cases("handoff")[0].pk))
    owner.erase(PRIYA)

    clock.wait(minutes=31)

    assert not Session.objects.get().messages.exclude(text="").exists()
