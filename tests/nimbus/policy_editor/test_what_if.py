from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from approvals import decisions, gate
from approvals.models import ApprovalPacket
from nimbus.policy_editor import replay, what_if
from nimbus.policy_editor.effects import Effect
from nimbus.policy_editor.replay import Route
from refunds import orders
from refunds.models import Consent, Customer, Dispute, Policy, Reason, Status
from refunds.models.policy import Draft
from refunds.orders import CustomerDetails, DisputeDetails, OrderDetails, PaymentDetails
from refunds.policy import versions as policy_versions
from tenants.access import staff
from tenants.errors import Refused
from tenants.models import Role
from tests.conftest import KARTHIK_ASKS, PRIYA_ASKS
from tests.helpers import change_policy
from tests.nimbus.policy_editor.conftest import words

AMOUNTS = st.sampled_from([400_00, 6_400_00, 30_000_00, 50_000_00, 50_000_01, 1_20_000_00])
LIMITS = st.sampled_from([50_000_00, None, 500_00, 1_00_000_00, 0])
FIGURES = st.fixed_dictionaries(
    {
        "window_days": st.sampled_from([21, 7, 30]),
        "duplicate_window_days": st.sampled_from([60, 10]),
        **dict.fromkeys(["review_above_paise", "courtesy_cap_paise", "daily_automatic_cap_paise"], LIMITS),
        "needs_confirmation": st.booleans(),
        "review_duplicates_without_evidence": st.booleans(),
        "review_after_rejection": st.booleans(),
        "review_marked_customers": st.booleans(),
    }
)
REQUESTS = st.tuples(
    st.integers(0, 5),
    st.sampled_from(Reason),
    st.none() | AMOUNTS,
    st.sampled_from([Consent.CUSTOMER, Consent.CUSTOMER, Consent.STAFF, Consent.HOST, Consent.EXCEPTION]),
    st.sampled_from(["approve", "reject", "leave", "never confirm", "refund elsewhere"]),
)


def place(number, paise, days_ago, *, who="meera", tier="standard", region="IN", twice_paise=0, refunded_paise=0):
    twice = DisputeDetails(Dispute.Kind.DOUBLE_CHARGE, Dispute.Status.CONFIRMED, amount_paise=twice_paise)
    details = OrderDetails(
        order_id=number,
        placed_at=timezone.now() - timedelta(days=days_ago),
        status="delivered",
        customer=CustomerDetails(f"{who}@example.com", region=region, tier=tier),
        payments=[PaymentDetails(f"pay_{number}", paise, refunded_paise=refunded_paise)],
        disputes=[twice] if twice_paise else [],
    )
    return orders.record(details, actor="system")[0]


def ask(order, reason=Reason.DELAY, amount_paise=None):
    return gate.confirm(gate.request(order, reason=reason, amount_paise=amount_paise, actor="agent").pk, actor="agent")


def moved(report):
    return {
        move.case.order_number: (move.before.route, move.after.route, move.after.amount_paise) for move in report.moves
    }


@pytest.mark.slow
def test_the_unchanged_policy_reproduces_every_decision_that_the_gate_made(database, tenant):
    (_, restore), seen = database, set()
    routes = {Status.DENIED: Route.DECLINED, Status.AWAITING_APPROVAL: Route.REVIEWED}

    @settings(max_examples=15, suppress_health_check=list(HealthCheck))
    @given(FIGURES, FIGURES, st.lists(REQUESTS, min_size=8, max_size=12))
    @example({"window_days": 21}, {}, [(0, Reason.DELAY, 400_00, Consent.CUSTOMER, "leave")])
    def check(standard, gold, requests):
        restore()
        base = policy_versions.figures(policy := change_policy(**standard)) | {"document": policy.document}
        policy_versions.publish(region="IN", tier="gold", actor="system", **base | gold)
        reviewer = staff.find(staff.holding(Role.FINANCE_LEAD).get(), tenant.slug)
        book = [
            {"days_ago": 2},
            {"days_ago": 21, "twice_paise": 2_400_00},
            {"days_ago": 22, "who": "marked"},
            {"days_ago": 7, "who": "gita", "tier": "gold"},
            {"days_ago": 40, "who": "gita", "tier": "gold", "twice_paise": 6_400_00},
            {"days_ago": 7, "who": "sam", "region": "US", "tier": "gold"},
        ]
        placed = [place(f"P{n}", 1_20_000_00, **details) for n, details in enumerate(book)]
        Customer.objects.filter(email="marked@example.com").update(always_review=True)
        decided = {}
        for n, reason, amount_paise, consent, then in requests:
            with suppress(Refused):  # too much, or one is already open: no case comes of it
                placed[n].refresh_from_db()
                refund = gate.request(placed[n], reason=reason, amount_paise=amount_paise, consent=consent, actor="x")
                if refund.status == Status.AWAITING_CUSTOMER and then == "never confirm":
                    continue
                if refund.status == Status.AWAITING_CUSTOMER and then == "refund elsewhere":
                    place(f"P{n}", 1_20_000_00, refunded_paise=1_19_000_00, **book[n])
                refund = gate.confirm(refund.pk, actor="x")
                decided[refund.pk] = (routes.get(refund.status, Route.AUTOMATIC), refund.amount_paise)
                for packet in ApprovalPacket.objects.filter(refund=refund):
                    if then == "approve":
                        decisions.approve(packet, reviewer=reviewer, revision=1, note="Checked.")
                    elif then == "reject":
                        decisions.reject(packet, reviewer=reviewer, revision=1, customer_reason="No.")

        in_force, cases = policy_versions.in_force(), list(replay.cases())
        again = {
            case.refund_id: replay.Replay(case).under(policy_versions.closest(in_force, case.region, case.tier))
            for case in cases
        }
        assert {pk: outcome[:2] for pk, outcome in again.items()} == decided
        unchanged = Effect(Draft(region="IN", tier="standard", figures=standard)).policy
        report = what_if.run(in_force, unchanged)
        assert report.moves == []
        assert report.recorded == report.before == report.after
        seen.update(outcome.quote.verdict.denial or outcome.route for outcome in again.values())

    check()
    assert seen >= {"automatic", "reviewed", "outside_window", "amount_too_high"}


def test_the_publish_page_shows_who_would_move_and_changes_nothing(owner, priya, karthik, waiting_suresh, lead, clock):
    priya.refund(PRIYA_ASKS)
    karthik.say(KARTHIK_ASKS)
    lead.edit(2_400_00)
    url = owner.draft(window_days=30, review_above_paise="5 lakh", review_duplicates_without_evidence="")
    assert f'hx-get="{url}" hx-trigger="load"' in owner.http.get(url).content.decode()

    with CaptureQueriesContext(connection) as queries:
        page = owner.what_if(url)

    assert {query["sql"].split()[0] for query in queries} <= {"SELECT", "DECLARE"}
    assert moved(page.context["report"]) == {
        "339182": ("declined", "automatic", 6_400_00),
        "882741": ("reviewed", "automatic", 4_27_000_00),
    }
    for said in [
        "This draft would have paid ₹4,24,600 that they withheld.",
        "Paid automatically ₹4,39,800 ₹6,400 under the policy in force",
        "Reviews a week 0 1 under the policy in force",
        "₹2,00,000 to ₹5,00,000 0% 0 of 1",
        "Running totals stay as recorded",
    ]:
        assert said in words(page)
    assert ",882741,2026-06-10,reviewed,427000.00,automatic,427000.00," in (
        b"".join(owner.http.get(f"{url}what-if.csv")).decode()
    )
    clock.skip(days=31)
    owner.http.force_login(staff.holding(Role.OWNER).get())
    assert "no cases in this period" in words(owner.what_if(url, days="30"))
    assert "3 past cases" in words(owner.what_if(url, days="nonsense"))


def test_each_case_gets_the_policy_of_its_own_region_and_tier(owner):
    ask(place("standard", 900_00, 15))
    ask(place("gold", 900_00, 15, who="gita", tier="gold"))
    ask(place("gold-twice", 900_00, 15, who="gita", tier="gold", twice_paise=300_00), Reason.DUPLICATE, 900_00)
    ask(place("us-gold", 900_00, 6, who="sam", tier="gold", region="US"))

    report = owner.what_if(owner.draft("IN", "gold", window_days=5)).context["report"]

    assert moved(report) == {
        "gold": ("automatic", "declined", 900_00),
        "gold-twice": ("reviewed", "automatic", 300_00),
    }
    assert (report.count, report.covered) == (4, 2)


def test_turning_confirmation_off_sends_an_order_s_second_refund_to_review(owner):
    order = place("twice", 900_00, 3)
    ask(order, amount_paise=100_00)
    ask(order, amount_paise=200_00)

    report = owner.what_if(owner.draft(needs_confirmation="")).context["report"]

    assert moved(report) == {"twice": ("automatic", "reviewed", 200_00)}


def test_each_bar_of_the_chart_is_what_a_draft_with_that_threshold_would_give(tenant):
    for n, paise in enumerate([5_000_00, 5_000_01, 20_000_00, 60_000_00, 7_00_000_00]):
        ask(place(f"C{n}", paise, 3, who=f"customer{n % 3}"))
    ask(place("no-evidence", 900_00, 3), Reason.DUPLICATE)
    ask(place("above-evidence", 900_00, 3, twice_paise=300_00), Reason.DUPLICATE, 900_00)
    ask(place("us", 70_000_00, 3, who="sam", region="US"))

    def run(threshold_paise):
        draft = Policy(region="IN", version=2, window_days=21, review_above_paise=threshold_paise)
        return what_if.run(policy_versions.in_force(), draft)

    bars = [(bar.count, bar.paise) for bar, *_ in run(50_000_00).load]

    afters = [run(threshold).after for threshold in [*what_if.STEPS_PAISE, None]]
    assert bars == [(after[Route.REVIEWED].count, after[Route.AUTOMATIC].paise) for after in afters]
    assert (bars[0][0], bars[-1][0]) == (8, 3)
