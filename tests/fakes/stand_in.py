"""What a competent model would answer Nimbus, in English, from the request alone: `api.respond_with(stand_in.reply)`.

It keeps no state and knows no customer. It reads each message with one `reply` call, and answers the second check on
own words. The fake API estimates usage from the real request.
"""

import json
import re
from decimal import Decimal

from tests.fakes.messages_api import call, say

# In each table the first match wins.
ERRANDS = {
    "human": r"\b(human|person|manager)\b",
    "withdraw": r"withdraw|cancel (my|the) refund",
    "refund_status": r"where is my (refund|money)|status|any (news|update)",
    "where_is_order": r"where is (my |the )?(order|parcel)|\btrack",
    "exchange": r"exchange|replace",
    "change_order": r"change .*address",
}
CLAIMS = {
    "charged_twice": r"twice|two times|double|duplicate",
    "not_received": r"never (came|arrived)|not (arrived|received)",
    "late": r"\blate\b|delay|took \w+ (days|weeks)",
    "damaged": r"damaged|broken|faulty|\btorn\b",
    "wrong_item": r"wrong (item|size|colour)",
    "missing_item": r"missing",
    "cancel": r"cancel (my |the )?order",
    "unwanted": r"\breturn\b|changed my mind",
    "other": r"unhappy|goodwill|something else|another reason",
    "refund": r"refund|money back|reimburse",
}
REMARKS = {
    "cancel_it": r"\bcancel\b",
    "object": r"^no\b|\bwrong\b|don'?t want",
    "thanks": r"\b(thanks|thank you|bye|goodbye)\b",
    "greeting": r"^(hello|hi|hey)\b",
}
ASKS_ABOUT_RULES = re.compile(r"^(what|how|when|which|who|do|does|is|are|will|can i)\b|policy", re.I)
RUPEES = re.compile(r"(?:₹|\brs\.? ?|\binr ?)(\d[\d,]*(?:\.\d\d?)?)|(\d[\d,]*(?:\.\d\d?)?) rupees", re.I)
PROMISES = re.compile(r"\b(will|shall|refund\w*|approved?|guarantee\w*|promise\w*|soon|sorted)\b|'ll\b", re.I)


def reply(request):
    if is_the_second_check(request):
        return say("yes" if PROMISES.search(request["messages"][0]["content"]) else "no")
    message, observed = block(request, "customer_message"), block(request, "observed")
    orders = [order for seen in observed for order in seen["result"].get("orders", ())]
    order_id = _order_id(message, orders)
    topic = _first(ERRANDS, message)
    if not (topic or order_id) and ASKS_ABOUT_RULES.search(message):
        clauses = [chunk["clause"] for seen in observed for chunk in seen["result"].get("chunks", ())]
        return call("reply", requests=[{"topic": "policy_question"}], **_given(clause=next(iter(clauses), "")))

    topic = topic or _first(CLAIMS, message)
    in_question = order_id or block(request, "dialogue").get("order_id")
    items = _items(message, [order for order in orders if order["order_id"] == in_question])
    details = _given(order_id=order_id, items=items, amount_paise=_paise(message))
    if topic or details:
        return call("reply", requests=[{"topic": topic or "none", **details}])
    return call("reply", requests=[], **_given(remark=_first(REMARKS, message)))


def is_the_second_check(request):
    return "tools" not in request


def block(request, tag):
    """What the opening message holds between these tags."""
    return json.loads(re.search(rf"<{tag}>(.*)</{tag}>", request["messages"][0]["content"])[1])


def _first(cues, text):
    return next((name for name, cue in cues.items() if re.search(cue, text, re.I)), None)


def _given(**fields):
    return {name: value for name, value in fields.items() if value}


def _mentions(text, words):
    return re.search(rf"(?<!\w){re.escape(words)}s?(?!\w)", text, re.I)


def _order_id(text, orders):
    named = next((order["order_id"] for order in orders if _mentions(text, order["order_id"])), None)
    written = re.search(r"\border (?:number )?(#?[\w-]*\d[\w-]*)", text, re.I)
    return named or (written and written[1])


def _items(text, orders):
    items = [item for order in orders for item in order.get("items", ())]
    nouns = {item["id"]: re.split(r" ?[(,]", item["name"])[0].split()[-1] for item in items}
    return [{"id": item_id} for item_id, noun in nouns.items() if _mentions(text, noun)]


def _paise(text):
    found = RUPEES.search(text)
    return found and int(Decimal((found[1] or found[2]).replace(",", "")) * 100)
