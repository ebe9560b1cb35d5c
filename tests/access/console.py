from tenants.models import Email
from tests.access.table import AUDITOR, EVERY_ROLE, FINANCE, SUPPORT, Page, Public, SignedIn


def packet(world):
    return {"packet_id": world.packet_id}


def refund(world):
    return {"refund_id": world.refund_id}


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
    Page("console:foretell", FINANCE | SUPPORT),
    Page("console:mail", EVERY_ROLE),
    Page("console:email", EVERY_ROLE, args=lambda world: {"email_id": Email.objects.first().pk}),
]
