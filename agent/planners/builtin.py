"""The planner that needs no key: rules over what the reader heard. It speaks only in templates."""

from dataclasses import replace
from typing import Any

from agent import phrases
from agent.observations import results_of
from agent.phases import Call
from agent.planners.base import Plan, Reply, Situation
from agent.planners.replies import Prompt
from agent.reading import Act, Cue, Intent
from agent.wishes import ORDERS_LISTED, Heard
from refunds import wording
from refunds.models import OPEN, Reason, Status

MISSES_BEFORE_A_PERSON = 2
STATUSES_READ = 3

_MENU = ("ask_refund", "ask_status", "ask_person")


class BuiltIn:
    name = "built-in"
    speaks_freely = False

    def plan(self, situation: Situation) -> Plan:
        heard = situation.heard
        match heard.intent:
            case Intent.HUMAN:
                return _fetch_a_person(situation)
            case Intent.REFUND_STATUS:
                return _check_status(situation)
            case Intent.POLICY_QUESTION:
                return _quote_policy(situation)
            case Intent.REFUND_REQUEST:
                return _refund(situation)
        return _chat(situation)


def _chat(situation: Situation) -> Plan:
    heard = situation.heard
    act, cues, last = heard.reading.act, heard.reading.cues, heard.last_refund
    if Cue.ARE_YOU_A_BOT in cues:
        return Plan("They ask what I am.", reply=Prompt(phrases.say("automated"), offer="person"))
    if heard.before.expecting == "order" and Cue.NONE_OF_THEM in cues:
        return _ask(
            situation, "It is none of those.", Prompt(phrases.say("not_listed"), "order", buttons=("ask_person",))
        )
    if Cue.WHY in cues and last and last.status in (Status.DENIED, Status.REJECTED):
        notice = last.notices.latest("created_at")
        text = wording.render(notice.template, notice.values)
        return _ask(situation, "They ask why.", Prompt(text, buttons=("appeal",), is_a_miss=True))
    if Cue.WHERE_IS_MY_ORDER in cues and not heard.reading.unknown_order_id and (orders := _meant_orders(situation)):
        text = phrases.say("order_status", order=orders[0]["order_id"], status=orders[0]["status"])
        return _ask(
            situation, "They ask about a delivery.", Prompt(text, buttons=("delay", "ask_person"), is_a_miss=True)
        )
    if heard.open_case_id and act in (None, Act.GREETING):
        return _case_is_open(heard)
    if act == Act.YES and heard.before.offer == "more_help":
        return Plan("They want something else.", reply=Prompt(phrases.say("what_else"), buttons=_MENU))
    if act == Act.GREETING or Cue.HELP in cues:
        return Plan("This is small talk.", reply=Prompt(phrases.say("greeting"), buttons=_MENU))
    if act in phrases.SMALL_TALK:
        text = phrases.say(phrases.SMALL_TALK[act])
        return Plan("This is small talk.", reply=Prompt(text, offer="more_help" if act == Act.THANKS else None))
    lost = Prompt(phrases.say("not_understood"), buttons=_MENU, is_a_miss=True)
    return _ask(situation, "I can't tell what is wanted.", lost)


def _fetch_a_person(situation: Situation) -> Plan:
    heard = situation.heard
    if heard.open_case_id and Cue.MY_CASE in heard.reading.cues:
        return _case_is_open(heard)
    accepts_a_second_look = (
        heard.reading.act == Act.YES and heard.last_refund and heard.last_refund.status == Status.DENIED
    )
    appeals = heard.reading.act == Act.APPEAL or accepts_a_second_look
    return _hand_off(situation, f"The customer {'appeals a decision' if appeals else 'asks for a person'}")


def _case_is_open(heard: Heard) -> Plan:
    text = f"{phrases.say('case_open', case=heard.open_case_id)} {phrases.say('we_will_reply')}"
    return Plan("A person already has this.", reply=Reply(text))


def _refund(situation: Situation) -> Plan:
    wish = situation.heard.wish
    if wish.order_id is None:
        return _ask_which_order(situation)
    is_under_way = any(o["order_id"] == wish.order_id and o.get("refund_status") in OPEN for o in _orders(situation))
    if is_under_way and not results_of("check_eligibility", situation.observations):
        # No question is worth asking: whatever the reason, the check says where that refund stands.
        reason = str(wish.reason or Reason.COURTESY)
        return _call("A refund is under way.", "check_eligibility", order_id=wish.order_id, reason=reason)
    if wish.reason is None:
        return _ask(situation, "No reason was given.", Reply(phrases.say("why", order=wish.order_id), "reason"))
    if wish.amount_is_unclear:
        return _ask(situation, "The amount is unclear.", Reply(phrases.say("how_much", order=wish.order_id), "amount"))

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
    orders = _meant_orders(situation)[:ORDERS_LISTED]
    if not orders:
        return _ask(situation, "The customer has no recent orders.", Reply(phrases.say("no_orders"), "order"))
    lines = [f"{position}. {_describe(order)}" for position, order in enumerate(orders, start=1)]
    question = "unknown_order" if situation.heard.reading.unknown_order_id else "which_order"
    listed = tuple(order["order_id"] for order in orders)
    reply = Reply(phrases.say(question, orders="\n".join(lines)), "order", listed)
    return _ask(situation, "I don't know which order is meant.", reply)


def _describe(order: dict[str, Any]) -> str:
    values = {"amount_paise": order["amount_paise"], "placed_on": order["placed_at"][:10]}
    return phrases.say("order_line", order=order["order_id"], **values)


def _check_status(situation: Situation) -> Plan:
    heard = situation.heard
    if heard.reading.unknown_order_id and not heard.named_order_ids:
        return _ask(situation, "The order is not theirs.", Reply(phrases.say("order_not_found"), is_a_miss=True))
    refunded = [order["order_id"] for order in _orders(situation) if "refund_status" in order]
    latest = [heard.last_refund.order.number] if heard.last_refund else []  # it may be too old to be listed
    order_ids = (heard.named_order_ids or list(dict.fromkeys(latest + refunded)))[:STATUSES_READ]
    if not order_ids:
        return Plan("No recent order has a refund.", reply=Prompt(phrases.say("no_refunds"), offer="refund"))
    return Plan("Read the ledger.", tuple(Call("get_refund_status", {"order_id": id}) for id in order_ids))


def _quote_policy(situation: Situation) -> Plan:
    if Cue.THE_POLICY in situation.heard.reading.cues:  # no one clause is the whole policy
        window_days = results_of("get_refund_policy", situation.observations)[0]["window_days"]
        return Plan("Give the main rule.", reply=Reply(phrases.say("policy_in_short", window_days=window_days)))
    searches = results_of("retrieve_refund_policy_chunks", situation.observations)
    chunks = [chunk for search in searches for chunk in search["chunks"] if chunk.get("is_current")]
    if not chunks:
        return _hand_off(situation, "No clause of the policy answers the customer's question")
    text = phrases.say("clause", clause=chunks[0]["clause"], text=chunks[0]["text"])
    return Plan(f"Clause {chunks[0]['clause']} is above the floor, so quote it.", reply=Reply(text))


def _ask(situation: Situation, think: str, reply: Reply) -> Plan:
    """Nobody is asked the same thing for ever."""
    heard = situation.heard
    asks_again = reply.asks_for is not None and reply.asks_for == heard.wish.expecting
    is_a_miss = reply.is_a_miss or (asks_again and not heard.adds_to_the_wish)
    if is_a_miss and heard.wish.misses >= MISSES_BEFORE_A_PERSON:
        return _hand_off(situation, "The agent kept failing to understand the customer")
    return Plan(think, reply=replace(reply, is_a_miss=is_a_miss))


def _hand_off(situation: Situation, why: str) -> Plan:
    heard = situation.heard
    order = f" (order {heard.wish.order_id})" if heard.wish.order_id else ""
    return _call(f"{why}.", "hand_off", summary=f"{why}{order}. They wrote: “{heard.text[:1500]}”")


def _call(think: str, tool: str, **args: Any) -> Plan:
    return Plan(think, calls=(Call(tool, args),))


def _orders(situation: Situation) -> list[dict[str, Any]]:
    orders: list[dict[str, Any]] = results_of("list_orders", situation.observations)[0]["orders"]
    return orders


def _meant_orders(situation: Situation) -> list[dict[str, Any]]:
    orders = _orders(situation)
    return [order for order in orders if order["order_id"] in situation.heard.named_order_ids] or orders
