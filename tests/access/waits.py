from refunds.models import Batch, Refund, Wait
from tenants import cases
from tenants.models import WorkItem
from tests.access.table import AUDITOR, EVERY_ROLE, FINANCE, OWNER, CustomerApi, MerchantApi, Page, Public
from tests.people import expect
from tests.waits.support import attach


def ended_wait(world):
    refund = Refund.objects.get(pk=world.refund_id)
    fields = {"order": refund.order, "kind": "photo", "deadline": refund.created_at, "ended_at": refund.created_at}
    return {"wait_id": Wait.objects.create(refund=refund, ending="met", **fields).pk}


def photo(world):
    return {"photo_id": expect(attach(world.suresh), 201)["id"]}


def order_case(world):
    return {"case_id": cases.open_case(WorkItem.Kind.ORDER_ATTENTION, subject_id="1", summary="It was shipped.").pk}


def batch(world):
    return {"batch_id": Batch.objects.create(created_by="finance_lead@nimbuspay.example.com").pk}


def chat(world):
    return {"session_id": world.suresh.id}


CHAT = "api/v1/conversations/<str:session_id>"
RULES = [
    Page("approvals:ask", FINANCE, method="post", args=lambda world: {"packet_id": world.packet_id}),
    Page("approvals:waits", EVERY_ROLE),
    Page("approvals:wait", EVERY_ROLE, args=ended_wait),
    Page("approvals:end_wait", EVERY_ROLE - AUDITOR, method="post", args=ended_wait),
    Page("approvals:close_order_case", EVERY_ROLE - AUDITOR, method="post", args=order_case),
    Page("approvals:photo", EVERY_ROLE, args=photo),
    Page("refunds:batches", EVERY_ROLE),
    Page("refunds:create_batch", FINANCE, method="post"),
    Page("refunds:batch", EVERY_ROLE, args=batch),
    Page("refunds:act_on_batch", FINANCE, method="post", args=batch),
    Page("onboarding:returns", OWNER),
    MerchantApi(
        "api/v1/refunds/<str:refund_id>/return", method="post", args=lambda world: {"refund_id": world.refund_id}
    ),
    CustomerApi("attachments", method="post", args=chat),
    CustomerApi(f"{CHAT}/attachments/<str:photo_id>", args=lambda world: chat(world) | photo(world)),
    CustomerApi(f"{CHAT}/payout_details", method="post", args=chat),
    Public("chat_page", args=lambda world: {"refund_id": world.refund_id}),
]
