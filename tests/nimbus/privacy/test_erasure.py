"""Zubeida has done everything that a customer can, and then asks for her data and to be forgotten."""

import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from agent.inbox import handoffs
from agent.models import SignInCode
from approvals.models import ApprovalPacket
from refunds.gateways import Report
from refunds.models import Customer, Leg, Payment, Refund
from tenants.models import Email, WorkItem
from tests.agent.chat.support import case_of
from tests.agent.chat.test_identity import guest
from tests.conftest import PRIYA_ASKS
from tests.fakes.messages_api import call
from tests.nimbus.privacy.columns import PERSONAL, named
from tests.nimbus.privacy.conftest import scan, url
from tests.people import Browser, Chat, expect
from tests.refunds.gateways.support import act

ADDRESS, NAME = "zq.k@example.com", "Zubeida Khorakiwala"
HERS = (ADDRESS, "Zubeida", "Khorakiwala", "samovar", "Quillfeather")
HEADER = "order_id,email,placed_at,amount,payment_id\n"


def upload(staff, name, rows):
    file = SimpleUploadedFile(name, (HEADER + rows).encode())
    return staff.http.post(url("imports:upload"), {"file": file}).url.split("/")[-2]


@pytest.fixture
def history(shop, priya, lead, director, gateway, clock, mailoutbox, request):
    priya.refund(PRIYA_ASKS)
    code = expect(guest("codes", email=ADDRESS), 202)  # before the shop has told us of her
    token = expect(guest("tokens", email=ADDRESS, code=re.search(r"\d{6}", mailoutbox[-1].body)[0], **code), 201)
    guest("codes", email=ADDRESS)
    her = {"email": ADDRESS, "name": NAME}
    dispute = {"kind": "double_charge", "status": "dismissed", "amount_paise": 5_00, "note": "Zubeida phoned."}
    samovar = {"id": "1", "name": "Samovar", "variant": "Engraved: Zubeida", "quantity": 1, "paid_paise": 900_00}
    parcel = {"id": "1", "status": "dispatched", "tracking_url": "https://courier.example/Quillfeather"}
    shop.post_order("7001", 900_00, customer=her, disputes=[dispute], items=[samovar], shipments=[parcel])
    for number, paise in [("7002", 80_000_00), ("7003", 700_00), ("7004", 600_00), ("7005", 500_00)]:
        shop.post_order(number, paise, customer=her)

    chat = Chat(Browser(headers={"Authorization": f"Bearer {token['token']}"}))
    chat.refund("The samovar in order 7001 arrived very late. Please refund it.")
    chat.refund("Order 7002 came late too, to Quillfeather Lane. Refund it.")
    lead.http.post(url("approvals:add_note", lead.pending()["id"]), {"note": "Rang Mrs Khorakiwala."})
    expect(lead.reject(note="Zubeida signed for it.", customer_reason="Quillfeather Lane got it on time."), 200)

    gateway.will(lambda *_: Report(Leg.Status.FAILED, failure="Z. Khorakiwala's card is closed."))
    failed = Refund.objects.get(pk=chat.refund("Order 7003 arrived very late, please refund it.")["id"])
    assert act(lead, failed, "cancel", note="Zubeida took a voucher.") is None
    assert act(director, failed, "approve") is None

    chat.send("I want to talk to a person about my samovar", client_id="zubeida-phone-1")
    support = shop.staff("support")
    support.http.post(url("agent:reply", case_of(chat).pk), {"text": "Hello Zubeida, is the samovar whole?"})
    clock.wait(minutes=2)  # unread, so it is emailed
    support.http.post(url("agent:reply", case_of(chat).pk), {"text": "Zubeida, are you there?"})

    imported = upload(
        lead, f"{NAME}.csv", f"7009,{ADDRESS},2026-06-01,5,pay_9\n7010,{ADDRESS},2026-06-01,{NAME},pay_10\n"
    )
    lead.http.post(url("imports:start", imported), {"revision": 1})
    upload(lead, "june.csv", f"7011,{ADDRESS},2026-06-01,5,pay_11\n")

    shop.chat(ADDRESS).say("I want a refund for the samovar")
    subject = {"order_id": "7004", "reason": "delay"}
    request.getfixturevalue("claude").script(
        call("check_eligibility", **subject),
        call("issue_refund", **subject, amount_paise=600_00, rationale="Zubeida's samovar was late."),
        call("reply", requests=[{"topic": "human"}], summary="Zubeida wants the samovar collected."),
    )
    with_claude = shop.chat(ADDRESS)
    with_claude.say("Order 7004, the other samovar, was late. Refund it.")
    with_claude.say("Order 7005 was late as well, refund that samovar and collect it.")
    return chat


def books(shop):
    payments = Payment.objects.order_by("pk").values_list("reference", "captured_paise", "held_paise")
    return list(payments), shop.payouts(), list(Refund.objects.order_by("pk").values_list("pk", "amount_paise"))


def test_after_an_erasure_no_table_knows_her_and_the_books_are_whole(history, shop, priya, owner, clock, mailoutbox):
    customer, before, priyas, events = Customer.objects.get(email=ADDRESS), books(shop), priya.read(), shop.audit()
    assert scan(*HERS) == named(PERSONAL) | {"cache"}
    assert customer.sessions.exclude(scratchpad={}).exclude(wish={}).exists()
    assert "june.csv" in owner.page("privacy:customer", customer.pk)
    mailoutbox.clear()

    assert owner.erase(ADDRESS).status_code == 302

    assert scan(*HERS) == set()
    printed = io.StringIO()
    call_command("verify_audit", stdout=printed)
    assert "nimbuspay" in printed.getvalue()
    assert (books(shop), priya.read(), shop.statuses("7004")) == (before, priyas, ["withdrawn"])
    [erasure] = shop.audit(action="customer.erased")
    assert (erasure["actor"], erasure["data"]) == (owner.email, {"customer_id": customer.pk})
    assert len(shop.audit()) == len(events) + 4  # the proposal, two cases and the erasure
    assert list(customer.sessions.values_list("scratchpad", "wish")) == [({}, {})] * 3
    assert not SignInCode.objects.exists()
    assert not WorkItem.objects.filter(closed_at=None).exists()
    assert set(Email.objects.filter(order_number="7002").values_list("body", flat=True)) == {"[erased]"}

    clock.wait(days=2)
    for name in ["console:overview", "console:refunds", "console:mail", "console:audit", "agent:inbox"]:
        owner.page(name)
    for refund in customer.refunds.all():
        owner.page("console:refund", refund.pk)
        owner.page("console:trace", refund.pk)
        assert "has been deleted" in owner.page("console:transcript", refund.pk)
    assert "Erased customer" in owner.page("approvals:packet", ApprovalPacket.objects.get().pk)
    for case in handoffs.all_cases():
        assert "has been deleted" in owner.page("agent:case", case.pk)
    assert "[erased]" in owner.page("console:email", Email.objects.filter(customer_id=customer.pk).first().pk)
    assert customer.pk in owner.page("privacy:index")
    assert (scan(*HERS), mailoutbox) == (set(), [])


def test_her_export_holds_all_of_hers_and_nobody_elses(history, shop, owner):
    found = owner.http.post(url("privacy:find"), {"email": ADDRESS.upper()})
    download = owner.http.post(f"{found.url}export/")

    held = download.json()
    assert download["Content-Disposition"].startswith("attachment")
    assert (held["customer"]["name"], len(held["orders"]), len(held["conversations"])) == (NAME, 6, 3)
    assert [refund["status"] for refund in held["refunds"]] == [
        "processed",
        "rejected",
        "withdrawn",
        "awaiting_customer",
    ]
    for part in ["orders", "refunds", "review_decisions", "review_notes", "conversations", "emails", "cases"]:
        assert any(word in str(held[part]) for word in HERS), part
    assert not re.search("priya|448100", download.text, re.IGNORECASE)
    [event] = shop.audit(action="customer.exported")
    assert (event["actor"], event["data"]) == (owner.email, {"customer_id": held["customer"]["id"]})
