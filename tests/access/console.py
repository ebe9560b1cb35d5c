from tenants import cases
from tenants.models import Email, WorkItem
from tests.access.chat import case
from tests.access.table import AUDITOR, EVERY_ROLE, FINANCE, OWNER, SUPPORT, Page, Public, SignedIn


def packet(world):
    return {"packet_id": world.packet_id}


def refund(world):
    return {"refund_id": world.refund_id}


def budget_alert(world):
    return {"case_id": cases.open_case(WorkItem.Kind.BUDGET, subject_id="2026-06", summary="80% is spent.").pk}


RULES = [
    SignedIn("home"),
    Public("demo_sign_in", method="post"),
    Page("approvals:queue", EVERY_ROLE),
    Page("approvals:packet", EVERY_ROLE, args=packet),
    Page("approvals:revision", EVERY_ROLE, args=lambda world: packet(world) | {"number": 1}),
    Page("approvals:watch", EVERY_ROLE, args=packet),
    Page("approvals:preview", FINANCE, args=packet),
    Page("approvals:approve", FINANCE, method="post", args=packet),
    Page("approvals:edit", FINANCE, method="post", args=packet),
    Page("approvals:reject", FINANCE, method="post", args=packet),
    Page("approvals:add_note", EVERY_ROLE - AUDITOR, method="post", args=packet),
    Page("console:refunds", EVERY_ROLE),
    Page("console:refund", EVERY_ROLE, args=refund),
    Page("console:transcript", EVERY_ROLE, args=refund),
    Page("console:trace", EVERY_ROLE, args=refund),
    Page("console:raise", FINANCE | SUPPORT),
    Page("console:raise", FINANCE | SUPPORT, method="post"),
    Page("console:preview_refund", FINANCE | SUPPORT),
    Page("console:preview_refund", FINANCE | SUPPORT, method="post"),
    Page("console:orders", EVERY_ROLE),
    Page("console:order", EVERY_ROLE),
    Page("console:chat", EVERY_ROLE, args=lambda world: {"session_id": world.suresh.id}),
    Page("console:chats", EVERY_ROLE),
    Page("console:conversation", EVERY_ROLE, args=lambda world: {"session_id": world.suresh.id}),
    Page("agent:assign", EVERY_ROLE - AUDITOR, method="post", args=case),
    Page("refunds:items_export", EVERY_ROLE - SUPPORT),
    Page("console:overview", EVERY_ROLE),
    Page("console:endings", EVERY_ROLE),
    Page("console:switch", FINANCE | OWNER, method="post"),
    Page("console:close_alert", FINANCE | OWNER, method="post", args=budget_alert),
    Page("console:controls", EVERY_ROLE),
    Page("console:change_controls", OWNER, method="post"),
    Page("console:decide_controls", FINANCE | OWNER, method="post"),
    *(
        Page(f"console:{name}", EVERY_ROLE - SUPPORT)
        for name in [
            "audit",
            "chain",
            "export_events",
            "export_chain",
            "export_packets",
            "export_revisions",
            "export_refunds",
        ]
    ),
    Page("console:mail", EVERY_ROLE),
    Page("console:email", EVERY_ROLE, args=lambda world: {"email_id": Email.objects.first().pk}),
]
