"""What a stored database holds. It is acted out over HTTP alone, so any release can play it.

Finished: Priya is paid, Zoya is erased, and the audit chain has been exported under its signing key.
Waiting for a person: Suresh's packet, Meera's proposal, and the agent's questions to Tara (which order?) and Vikram.
Waiting in the broker: Dev's turn, Asha's released refund, and every email.
"""

import re

from tests import people
from tests.conftest import PRIYA_ASKS, SURESH_ASKS

CONSOLE = "/console/nimbuspay"
ERASED = "zoya@example.com"


def act_while_workers_run(shop):
    """Returns each customer's chat."""
    shop.post_order("1001", 900_00, email="meera@example.com")
    shop.post_order("1002", 500_00, email=ERASED)
    shop.post_order("1004", 1_200_00, email="tara@example.com", days_ago=2)
    shop.post_order("1005", 2_000_00, email="tara@example.com", days_ago=5)
    shop.post_order("1006", 800_00, email="vikram@example.com")
    shop.post_order("1007", 650_00, email="dev@example.com")
    shop.post_order("1008", 1_100_00, email="asha@example.com")
    names = ("priya", "suresh", "meera", "tara", "vikram", "dev", "asha")
    chats = {name: shop.chat(f"{name}@example.com") for name in names}

    chats["priya"].refund(PRIYA_ASKS)
    chats["priya"].wait_to_hear("We have refunded ₹6,400")
    chats["suresh"].refund(SURESH_ASKS)
    chats["meera"].say("Order 1001 came very late. Please refund it.")
    chats["tara"].say("My order arrived very late. Please refund ₹300.")
    chats["vikram"].say("Please refund ₹250 of order 1006.")
    chats["asha"].say("Order 1008 came very late. Please refund it.")

    owner = shop.staff("owner")
    customer_page = find_customer(owner, ERASED).headers["Location"]
    assert submit(owner, f"{customer_page}erase/", confirmation=ERASED).status_code == 302
    return chats


def act_once_workers_have_stopped(chats):
    people.expect(chats["dev"].send("Order 1007 came very late. Please refund it."), 202)
    people.expect(chats["asha"].tap(), 200)


def submit(staff, path, **form):
    token = staff.http.cookies.get("csrftoken")
    return staff.http.post(path, data=form | {"csrfmiddlewaretoken": str(token)})


def find_customer(owner, email):
    return submit(owner, f"{CONSOLE}/privacy/find/", email=email)


def reopen(shop, name, chat_id):
    chat = people.Chat.__new__(people.Chat)
    chat.http = shop.connect({"Authorization": f"Bearer {shop.token(f'{name}@example.com')}"})
    chat.id, chat.url = chat_id, f"/api/v1/conversations/{chat_id}"
    return chat


def look(shop, shop_with_history, chat_ids):
    chats = {name: reopen(shop, name, chat_id).read() for name, chat_id in chat_ids.items()}
    for chat in chats.values():
        del chat["version"]  # an opaque tag, which any release may work out differently
    chain_page = shop.staff("owner").http.get(f"{CONSOLE}/audit/chain/").text
    return {
        "chats": chats,
        "audit_signer": re.search(r'id="public-key">(\w+)<', chain_page)[1],
        "books": {
            each.slug: {
                "refunds": each.refunds(),
                "payouts": each.payouts(),
                "approvals": each.staff("finance_lead").approvals(),
            }
            for each in (shop, shop_with_history)
        },
        "audit": shop.audit(),
    }
