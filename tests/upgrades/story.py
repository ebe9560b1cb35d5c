"""In a stored database: Priya is paid, Suresh waits for a reviewer, Meera has a proposal, and Zoya is erased."""

from nimbus.demo import install
from tenants.audit import exports as audit_exports
from tenants.models import Tenant
from tenants.scope import tenant_scope
from tests import people
from tests.conftest import PRIYA_ASKS, SURESH_ASKS
from tests.nimbus.privacy.conftest import Owner


def act_out():
    credentials = install.load()["tenants"]["nimbuspay"]
    shop = people.Shop("nimbuspay", credentials)
    chats = {name: shop.chat(f"{name}@example.com") for name in ("priya", "suresh")}
    chats["priya"].refund(PRIYA_ASKS)
    chats["suresh"].refund(SURESH_ASKS)
    shop.post_order("1001", 900_00)
    chats["meera"] = shop.chat()
    chats["meera"].say("Order 1001 came very late. Please refund it.")
    shop.post_order("1002", 500_00, email="zoya@example.com")
    with tenant_scope(Tenant.objects.get(slug="nimbuspay")):
        Owner(shop.staff("owner")).erase("zoya@example.com")
        audit_exports.public_key()
        ids = {name: chat.id for name, chat in chats.items()}
        return {"credentials": credentials, "chats": ids, "seen": look(shop, ids)}


def reopen(shop, name, chat_id):
    chat = people.Chat.__new__(people.Chat)
    chat.http = shop.connect({"Authorization": f"Bearer {shop.token(f'{name}@example.com')}"})
    chat.id, chat.url = chat_id, f"/api/v1/conversations/{chat_id}"
    return chat


def look(shop, chat_ids):
    chats = {name: reopen(shop, name, chat_id).read() for name, chat_id in chat_ids.items()}
    for chat in chats.values():
        del chat["version"]  # an opaque tag, which any release may work out differently
    return {
        "audit": shop.audit(),
        "refunds": shop.refunds(),
        "payouts": shop.payouts(),
        "approvals": shop.staff("finance_lead").approvals(),
        "chats": chats,
        "audit_signer": audit_exports.public_key(),
    }
