"""The ledger against the gateway's list, and the accountant's export."""

import csv
from decimal import Decimal

import pytest
from django.core.management import CommandError
from django.urls import reverse

from refunds.models import Reconciliation
from tenants.models import WorkItem
from tests.fakes.vendor import Fault
from tests.refunds.gateways.support import act, balance, command, emails, open_cases, page, reconcile, refund


def test_every_kind_of_difference_is_found(real, lead):
    for order_id in ("same", "missing", "differs"):
        real.sell(order_id)
        refund(order_id, 1_000_00)
    real.refunds[2].amount = 1_500_00
    del real.refunds[1]
    for _ in range(11):
        real.refund("pay_missing", 100_00)
    real.refund("pay_of_another_shop", 1_000_00)

    run = reconcile()

    assert (run["matched"], run["matched_paise"], run["problem"]) == (1, 1_000_00, None)
    assert [line["order_id"] for line in run["only_here"]] == ["missing"]
    assert [line["order_id"] for line in run["only_at_gateway"]] == [None] + ["missing"] * 11
    assert [(line["here_paise"], line["gateway_paise"]) for line in run["amount_differs"]] == [(1_000_00, 1_500_00)]
    assert (balance("differs"), balance("missing"), open_cases()) == (4_900_00, 4_300_00, ["refund_mismatch"] * 2)
    assert "Not in Nimbus" in page(lead, "reconciliation")
    assert "shows as ₹1,500" in page(lead, "exceptions")

    for case in WorkItem.objects.all():
        lead.http.post(reverse("refunds:handle_case", args=["nimbuspay", case.pk]), {"action": "close"})
    assert "order differs: ₹1,000 here, ₹1,500 at the gateway" in command("reconcile")[0]
    assert open_cases() == []


def test_the_daily_run_catches_what_lost_webhooks_would_have_told(real, shop, clock):
    for order_id in ("bounced", "traced", "disputed"):
        real.sell(order_id)
    refund("bounced")
    refund("traced")
    real.refunds[0].status, real.refunds[1].bank_reference = "failed", "74836272611"
    real.charge_back("pay_disputed", 400_00, "lost")
    real.shop_reports(6_400_00)

    for _ in range(2):
        clock.wait(days=1)

    assert (shop.statuses("bounced"), balance("disputed"), balance()) == (["failed"], 6_000_00, 0)
    assert "74836272611" in emails("traced")[-1]
    runs = Reconciliation.objects.order_by("last_day")
    assert [(run.matched, run.finished_at is None) for run in runs] == [(1, False), (1, False), (0, True)]


def test_a_refund_that_the_gateway_dates_to_another_day_still_matches(real):
    refund()
    real.refunds[0].created += 24 * 3600

    run = reconcile()

    assert (run["matched"], run["only_here"]) == (1, [])


def test_a_gateway_that_cannot_be_read_is_never_reported_as_agreeing(razorpay, lead, clock):
    refund()
    razorpay.fake.is_down = True
    with pytest.raises(CommandError, match="Razorpay could not be compared"):
        reconcile()
    clock.wait(days=1)
    assert "This run is incomplete" in page(lead, "reconciliation")
    assert open_cases() == ["refund_mismatch"]

    razorpay.fake.is_down = False
    clock.wait(days=1)

    assert open_cases() == []


def test_a_run_from_the_console_shows_that_it_is_under_way(lead, broker, clock):
    refund("448100")
    broker.deliveries = 0
    url = reverse("refunds:reconcile", args=["nimbuspay"])
    [shown] = {lead.http.post(url).url for _ in range(2)}
    assert 'hx-trigger="every 2s"' in lead.http.get(shown).text

    broker.deliveries = 2
    clock.wait(seconds=5)

    assert "The ledger and the gateway agree" in lead.http.get(shown).text
    assert lead.http.post(url, {"first_day": "soon"}).status_code == 400


def test_a_bad_period_is_named(tenant):
    for args, cause in [
        (["--from", "1/4/26"], "is not a day"),
        (["--from", "2026-05-02", "--to", "2026-05-01"], "comes after"),
        (["--from", "2020-01-01"], "at most 366 days"),
        (["--to", "9999-12-31"], "is not a day on which"),
    ]:
        with pytest.raises(CommandError, match=cause):
            reconcile(*args)


def test_the_export_adds_up_to_the_money_that_left(razorpay, shop, lead, director):
    razorpay.sell("=1+1", 1_000_50)
    refund("=1+1")
    razorpay.will(Fault(400))
    failed = refund()
    act(lead, failed, "transfer", bank_reference="UTR123456")
    act(director, failed, "approve")
    auditor = shop.staff("auditor")

    rows = list(csv.DictReader(page(auditor, "accounts_export").splitlines()))

    assert [(row["Order"], row["Paid through"], row["Status"], row["Bank reference"]) for row in rows] == [
        ("'=1+1", "Razorpay", "processed", ""),
        ("1001", "Razorpay", "failed", ""),
        ("1001", "Bank transfer", "processed", "UTR123456"),
    ]
    assert sum(Decimal(row["Refunded (INR)"]) for row in rows) == Decimal("7400.50")
    assert [event["actor"] for event in shop.audit(action="accounts.exported")] == [auditor.email]
    assert len(page(auditor, "accounts_export", last_day="2026-06-09").splitlines()) == 1
