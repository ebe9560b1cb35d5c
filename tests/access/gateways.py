from refunds.finance import reconciliation
from refunds.periods import Period
from tenants import cases
from tenants.models import WorkItem
from tests.access.table import AUDITOR, EVERY_ROLE, FINANCE, SUPPORT, Page, Public


def refund(world):
    return {"refund_id": world.refund_id}


def case(world):
    return {"case_id": cases.open_case(WorkItem.Kind.EMAIL_UNDELIVERED, subject_id="eml_1", summary="Refused.").pk}


def run(world):
    return {"run_id": reconciliation.ask_for(Period.of(), actor="system").pk}


RULES = [
    Public("webhooks/<slug:gateway>/<slug:slug>", method="post", args=lambda world: {"gateway": "razorpay"}),
    Page("refunds:exceptions", EVERY_ROLE),
    Page("refunds:exception", EVERY_ROLE, args=refund),
    Page("refunds:settle", FINANCE, method="post", args=refund),
    Page("refunds:handle_case", EVERY_ROLE - AUDITOR, method="post", args=case),
    Page("refunds:reconciliation", EVERY_ROLE - SUPPORT),
    Page("refunds:reconciliation_run", EVERY_ROLE - SUPPORT, args=run),
    Page("refunds:reconcile", FINANCE, method="post"),
    Page("refunds:accounts_export", EVERY_ROLE - SUPPORT),
]
