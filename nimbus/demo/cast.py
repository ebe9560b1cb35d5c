"""Two merchants and their customers, dated from the day on which they are loaded."""

from datetime import date, timedelta
from pathlib import Path
from typing import Any

from django.utils import timezone

from refunds import gateways, orders
from refunds.models import Dispute, PolicyDocument, Region
from refunds.models.policy import rules_on_the_customers_word
from refunds.orders import CustomerDetails, DisputeDetails, OrderDetails, PaymentDetails
from refunds.policy import documents
from refunds.policy import versions as policy_versions
from tenants import audit
from tenants.models import Budget, Tenant
from tenants.scope import tenant_scope

POLICIES = Path(__file__).parent / "policies"

NO_REVIEW = {
    "review_above_paise": None,
    "courtesy_cap_paise": None,
    "daily_automatic_cap_paise": None,
    "review_duplicates_without_evidence": False,
    "review_after_rejection": False,
    "review_marked_customers": False,
    "review_changed_claims": False,
    "review_undone_orders": False,
}


def create_nimbuspay() -> Tenant:
    tenant = open_tenant("nimbuspay", "NimbusPay", Tenant.Plan.SMALL_BUSINESS, budget_paise=1_00_000_00)
    with tenant_scope(tenant):
        old = publish_document("refund-policy-in", "2024", Region.IN, "nimbuspay-in-2024.md")
        india = publish_document("refund-policy-in", "2026", Region.IN, "nimbuspay-in-2026.md")
        us = publish_document("refund-policy-us", "2026", Region.US, "nimbuspay-us-2026.md")
        PolicyDocument.objects.filter(pk=old.pk).update(superseded_at=timezone.now() - timedelta(days=300))
        publish_figures(india, 21, clauses=("4.1", "4.2.1", "4.3", "4.4"))
        publish_figures(us, 7, clauses=("1.1", "1.2", "1.2", "1.3"))

        place_order("Priya", "448100", 6_400_00, days_ago=14, months_a_customer=19)
        place_order("Karthik", "339182", 6_400_00, days_ago=25, months_a_customer=7)
        double_charge = DisputeDetails(
            Dispute.Kind.DOUBLE_CHARGE, Dispute.Status.CONFIRMED, amount_paise=2_400_00, note="12-Apr"
        )
        place_order("Suresh", "882741", 4_27_000_00, days_ago=9, months_a_customer=51, disputes=[double_charge])
    return tenant


def create_acme() -> Tenant:
    """It has its own priya@example.com and its own order 448100, so that any leak between tenants shows."""
    tenant = open_tenant("acme", "Acme", Tenant.Plan.ENTERPRISE, budget_paise=5_00_000_00)
    with tenant_scope(tenant):
        promise = publish_document("anvil-promise", "2026", Region.ANY, "acme-2026.md")
        not_received = {"pays": "order", "window_days": 30, "trust_up_to_inr": "any"}
        rules = rules_on_the_customers_word() | {"not_received": not_received}
        publish_figures(promise, 30, clauses=("2.1", "2.2", "2.3", "2.4"), rules=rules, **NO_REVIEW)
        place_order("Priya", "448100", 75_000_00, days_ago=5, months_a_customer=3)
    return tenant


def open_tenant(slug: str, name: str, plan: Tenant.Plan, *, budget_paise: int) -> Tenant:
    tenant = Tenant.objects.create(slug=slug, name=name, plan=plan, shows_own_words=True)
    with tenant_scope(tenant):
        audit.record("tenant.created", actor=audit.SYSTEM, plan=plan, monthly_budget_paise=budget_paise)
        Budget.objects.create(monthly_paise=budget_paise)
        gateways.open_sandbox(is_demo=True)
    return tenant


def publish_document(doc_id: str, version: str, region: Region, file_name: str) -> PolicyDocument:
    markdown = (POLICIES / file_name).read_text(encoding="utf-8")
    return documents.publish(doc_id=doc_id, version=version, region=region, markdown=markdown, actor=audit.SYSTEM)


def publish_figures(document: PolicyDocument, window_days: int, *, clauses: tuple[str, ...], **more: Any) -> None:
    cited = dict(
        zip(["window_clause", "duplicate_clause", "balance_clause", "chargeback_clause"], clauses, strict=True)
    )
    policy_versions.publish(
        region=document.region,
        actor=audit.SYSTEM,
        document=document,
        window_days=window_days,
        **cited,
        **more,
    )


def place_order(
    name: str,
    number: str,
    amount_paise: int,
    *,
    days_ago: int,
    months_a_customer: int,
    disputes: list[DisputeDetails] | None = None,
) -> None:
    year, month = divmod((today := timezone.localdate()).year * 12 + today.month - 1 - months_a_customer, 12)
    details = OrderDetails(
        order_id=number,
        placed_at=timezone.now() - timedelta(days=days_ago),
        status="delivered",
        customer=CustomerDetails(f"{name.lower()}@example.com", name=name, since=date(year, month + 1, 1)),
        payments=[PaymentDetails(f"pay_{number}", amount_paise)],
        disputes=disputes or [],
    )
    orders.record(details, actor=audit.SYSTEM)
