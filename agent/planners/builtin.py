"""The planner that needs no key: rules over what the reader heard. It speaks only in templates."""

from typing import Any

from agent import phrases
from agent.observations import results_of
from agent.phases import Call
from agent.planners.base import Plan, Reply, Situation
from agent.reading import Act, Intent
from agent.wishes import Slot

MISSES_BEFORE_A_PERSON = 2
ORDERS_LISTED = 8
STATUSES_READ = 3

_SMALL_TALK = {Act.GREETING: "greeting", Act.YES: "greeting", Act.THANKS: "welcome", Act.NO: "all_right"}


class BuiltIn:
    name = "built-in"
    speaks_freely = False

    def plan(self, situation: Situation) -> Plan:
        heard = situation.heard
        match heard.intent:
            case Intent.HUMAN:
                wants = "appeals a decision" if heard.reading.act == Act.APPEAL else "asks for a person"
                return _hand_off(situation, f"The customer {wants}")
            case Intent.REFUND_STATUS:
                return _check_status(situation)
            case Intent.POLICY_QUESTION:
                return _quote_policy(situation)
            case Intent.REFUND_REQUEST:
                return _refund(situation)
        if heard.reading.act in _SMALL_TALK:
            return Plan("This is small talk.", reply=Reply(phrases.say(_SMALL_TALK[heard.reading.act])))
        return _ask(situation, "I can't tell what is wanted.", phrases.say("not_understood"), is_a_miss=True)


def _refund(situation: Situation) -> Plan:
    wish = situation.heard.wish
    if wish.order_id is None:
        return _ask_which_order(situation)
    if wish.reason is None:
        return _ask(situation, "No reason was given.", phrases.say("why", order=wish.order_id), "reason")
    if wish.amount_is_unclear:
        return _ask(situation, "The amount is unclear.", phrases.say("how_much", order=wish.order_id), "amount")

    subject = {"order_id": wish.order_id, "reason": str(wish.reason)}
    checks = [c for c in results_of("check_eligibility", situation.observations) if subject.items() <= c.items()]
    if not checks or not checks[-1]["eligible"]:
        return _call("Check this order against the policy.", "check_eligibility", **subject)
    check = checks[-1]
    asked = wish.amount_paise or check["max_refundable_paise" if wish.wants_everything else "default_amount_paise"]
    rationale = (
        f"The customer gives the reason “{wish.reason}”. The order is {check['days_since_placed']} days old, "
        f"within the {check['window_days']} days of clause {check['clause']}."
    )
    amount_paise = min(asked, check["max_refundable_paise"])
    return _call("It is eligible.", "issue_refund", **subject, amount_paise=amount_paise, rationale=rationale)


def _ask_which_order(situation: Situation) -> Plan:
    named = situation.heard.named_order_ids
    orders = _orders(situation)
    orders = ([order for order in orders if order["order_id"] in named] or orders)[:ORDERS_LISTED]
    if not orders:
        return _ask(situation, "The customer has no recent orders.", phrases.say("no_orders"), "order")
    lines = [
        phrases.say(
            "order_line",
            position=position,
            order=order["order_id"],
            amount_paise=order["amount_paise"],
            placed_on=order["placed_at"][:10],
        )
        for position, order in enumerate(orders, start=1)
    ]
    question = "unknown_order" if situation.heard.reading.unknown_order_id else "which_order"
    text = phrases.say(question, orders="\n".join(lines))
    listed = tuple(order["order_id"] for order in orders)
    return _ask(situation, "I don't know which order is meant.", text, "order", listed=listed)


def _check_status(situation: Situation) -> Plan:
    heard = situation.heard
    if heard.reading.unknown_order_id and not heard.named_order_ids:
        return _ask(situation, "The order is not theirs.", phrases.say("order_not_found"), is_a_miss=True)
    refunded = [order["order_id"] for order in _orders(situation) if "refund_status" in order]
    order_ids = (heard.named_order_ids or refunded)[:STATUSES_READ]
    if not order_ids:
        return Plan("No recent order has a refund.", reply=Reply(phrases.say("no_refunds")))
    return Plan("Read the ledger.", tuple(Call("get_refund_status", {"order_id": id}) for id in order_ids))


def _quote_policy(situation: Situation) -> Plan:
    searches = results_of("retrieve_refund_policy_chunks", situation.observations)
    chunks = [chunk for search in searches for chunk in search["chunks"] if chunk.get("is_current")]
    if not chunks:
        return _hand_off(situation, "No clause of the policy answers the customer's question")
    text = phrases.say("clause", clause=chunks[0]["clause"], text=chunks[0]["text"])
    return Plan(f"Clause {chunks[0]['clause']} is above the floor, so quote it.", reply=Reply(text))


def _ask(
    situation: Situation,
    think: str,
    text: str,
    slot: Slot | None = None,
    *,
    listed: tuple[str, ...] = (),
    is_a_miss: bool = False,
) -> Plan:
    wish = situation.heard.wish
    is_a_miss = is_a_miss or (slot is not None and slot == wish.expecting)
    if is_a_miss and wish.misses >= MISSES_BEFORE_A_PERSON:
        return _hand_off(situation, "The agent kept failing to understand the customer")
    return Plan(think, reply=Reply(text, asks_for=slot, listed_order_ids=listed, is_a_miss=is_a_miss))


def _hand_off(situation: Situation, why: str) -> Plan:
    heard = situation.heard
    order = f" (order {heard.wish.order_id})" if heard.wish.order_id else ""
    return _call(f"{why}.", "hand_off", summary=f"{why}{order}. They wrote: “{heard.text[:1500]}”")


def _call(think: str, tool: str, **args: Any) -> Plan:
    return Plan(think, calls=(Call(tool, args),))


def _orders(situation: Situation) -> list[dict[str, Any]]:
    orders: list[dict[str, Any]] = results_of("list_orders", situation.observations)[0]["orders"]
    return orders
