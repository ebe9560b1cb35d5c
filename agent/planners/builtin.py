"""The planner that needs no key: rules over the message's interpretation. It speaks only in templates."""

from dataclasses import replace
from typing import Any

from agent.dialogue import phrases, policy_answers, questions, quick_replies, tracking
from agent.dialogue.interpretation import Interpretation
from agent.dialogue.quick_replies import ORDERS_LISTED
from agent.dialogue.replies import Reply, TemplateReply
from agent.phases import Call
from agent.planners.base import Plan, Situation
from agent.reading import Act, Cue, Intent
from agent.tools import claim_arguments
from agent.tools.observations import results_of
from refunds.claims.rules import has_rules_of_its_own
from refunds.claims.verdicts import Unknown
from refunds.models import OPEN, Status
from refunds.notices import wording
from refunds.policy import versions as policy_versions

MISSES_BEFORE_A_PERSON = 2
STATUSES_READ = 3

_MENU = ("ask_refund", "ask_status", "ask_person")


class BuiltIn:
    name = "built-in"
    speaks_freely = False

    def plan(self, situation: Situation) -> Plan:
        interpretation = situation.interpretation
        match interpretation.intent:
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
    interpretation = situation.interpretation
    act, cues, last = interpretation.reading.act, interpretation.reading.cues, interpretation.last_refund
    if Cue.ARE_YOU_A_BOT in cues:
        return Plan("They ask what I am.", reply=TemplateReply(phrases.say("automated"), offer="person"))
    if interpretation.before.expecting == "order" and Cue.NONE_OF_THEM in cues:
        return _ask(
            situation,
            "It is none of those.",
            TemplateReply(phrases.say("not_listed"), "order", buttons=("ask_person",)),
        )
    if Cue.WHY in cues and last and last.status in (Status.DENIED, Status.REJECTED):
        notice = last.notices.latest("created_at")
        text = wording.render(notice.template, notice.values)
        return _ask(situation, "They ask why.", TemplateReply(text, buttons=("appeal",), is_a_miss=True))
    if Cue.WHERE_IS_MY_ORDER in cues and interpretation.orders:
        if interpretation.reading.unknown_order_id and not interpretation.named_order_ids:
            return _ask(situation, "The order is not theirs.", Reply(phrases.say("order_not_found"), is_a_miss=True))
        whereabouts = tracking.reply(interpretation.orders, named=interpretation.named_order_ids)
        return _ask(situation, "They ask about a delivery.", whereabouts)
    if interpretation.open_case_id and act in (None, Act.GREETING):
        return _case_is_open(interpretation)
    if act == Act.YES and interpretation.before.offer == "more_help":
        return Plan("They want something else.", reply=TemplateReply(phrases.say("what_else"), buttons=_MENU))
    if act == Act.GREETING or Cue.HELP in cues:
        return Plan("This is small talk.", reply=TemplateReply(phrases.say("greeting"), buttons=_MENU))
    if act in phrases.SMALL_TALK:
        text = phrases.say(phrases.SMALL_TALK[act])
        return Plan("This is small talk.", reply=TemplateReply(text, offer="more_help" if act == Act.THANKS else None))
    lost = TemplateReply(phrases.say("not_understood"), buttons=_MENU, is_a_miss=True)
    return _ask(situation, "I can't tell what is wanted.", lost)


def _fetch_a_person(situation: Situation) -> Plan:
    interpretation = situation.interpretation
    if interpretation.open_case_id and Cue.MY_CASE in interpretation.reading.cues:
        return _case_is_open(interpretation)
    accepts_a_second_look = (
        interpretation.reading.act == Act.YES
        and interpretation.last_refund
        and interpretation.last_refund.status == Status.DENIED
    )
    appeals = interpretation.reading.act == Act.APPEAL or accepts_a_second_look
    return _hand_off(situation, f"The customer {'appeals a decision' if appeals else 'asks for a person'}")


def _case_is_open(interpretation: Interpretation) -> Plan:
    text = f"{phrases.say('case_open', case=interpretation.open_case_id)} {phrases.say('we_will_reply')}"
    return Plan("A person already has this.", reply=Reply(text))


def _refund(situation: Situation) -> Plan:
    state = situation.interpretation.state
    if state.order_id is None:
        return _ask_which_order(situation)
    is_under_way = any(o["order_id"] == state.order_id and o.get("refund_status") in OPEN for o in _orders(situation))
    claim = state.as_claim()
    subject = {"order_id": state.order_id, **claim_arguments.of(claim)}
    if is_under_way and not results_of("check_eligibility", situation.observations):
        # No question is worth asking: whatever the claim, the check says where that refund stands.
        return _call("A refund is under way.", "check_eligibility", **subject)
    if question := situation.interpretation.question:
        return _ask(situation, "The outcome turns on something that the customer has not said.", question)
    if state.reason is None:
        return _ask(situation, "No reason was given.", questions.what_went_wrong(state.order_id))
    if state.amount_is_unclear:
        return _ask(situation, "The amount is unclear.", Reply(phrases.say("how_much", order=state.order_id), "amount"))

    wanted = claim_arguments.filled_in(Call("check_eligibility", subject))
    checks = [
        seen.result
        for seen in situation.observations
        if seen.ok and claim_arguments.filled_in(Call(seen.tool, seen.args)) == wanted
    ]
    if not checks or not checks[-1]["eligible"]:
        return _call("Check this order against the policy.", "check_eligibility", **subject)
    check = checks[-1]
    takes_the_most = state.wants_everything and Unknown.SHIPPING not in check.get("unknown", ())
    asked = state.amount_paise or check["max_refundable_paise" if takes_the_most else "default_amount_paise"]
    rationale = (
        f"The customer's claim is “{claim.kind.label}”. The order is {check['days_since_placed']} days old, "
        f"and clause {check['clause']} applies."
    )
    amount_paise = min(asked, check["max_refundable_paise"])
    return _call("It is eligible.", "issue_refund", **subject, amount_paise=amount_paise, rationale=rationale)


def _ask_which_order(situation: Situation) -> Plan:
    orders = _meant_orders(situation)[:ORDERS_LISTED]
    if not orders:
        return _ask(situation, "The customer has no recent orders.", Reply(phrases.say("no_orders"), "order"))
    lines = [f"{position}. {_describe(order)}" for position, order in enumerate(orders, start=1)]
    question = "unknown_order" if situation.interpretation.reading.unknown_order_id else "which_order"
    listed = tuple(order["order_id"] for order in orders)
    reply = Reply(phrases.say(question, orders="\n".join(lines)), "order", listed)
    return _ask(situation, "I don't know which order is meant.", reply)


def _describe(order: dict[str, Any]) -> str:
    values = {"amount_paise": order["amount_paise"], "placed_on": order["placed_at"][:10]}
    return phrases.say("order_line", order=order["order_id"], **values)


def _check_status(situation: Situation) -> Plan:
    interpretation = situation.interpretation
    if interpretation.reading.unknown_order_id and not interpretation.named_order_ids:
        return _ask(situation, "The order is not theirs.", Reply(phrases.say("order_not_found"), is_a_miss=True))
    refunded = [order["order_id"] for order in _orders(situation) if "refund_status" in order]
    latest = (
        [interpretation.last_refund.order.number] if interpretation.last_refund else []
    )  # it may be too old to be listed
    order_ids = (interpretation.named_order_ids or list(dict.fromkeys(latest + refunded)))[:STATUSES_READ]
    if not order_ids:
        return Plan("No recent order has a refund.", reply=TemplateReply(phrases.say("no_refunds"), offer="refund"))
    return Plan("Read the ledger.", tuple(Call("get_refund_status", {"order_id": id}) for id in order_ids))


def _quote_policy(situation: Situation) -> Plan:
    said, policy = situation.interpretation.reading, policy_versions.for_customer(situation.interpretation.customer)
    tapped, _ = quick_replies.by_spelling().get(quick_replies.spelling(situation.interpretation.text), ("", ""))
    if Cue.THE_POLICY in said.cues or (tapped == "ask_policy" and has_rules_of_its_own(policy)):
        return Plan("Give the main rules.", reply=Reply(policy_answers.in_short(policy)))
    if answer := policy_answers.about_claims(policy, said.claims_mentioned):
        return Plan("The question names a claim, so give its rule.", reply=Reply(answer))
    searches = results_of("retrieve_refund_policy_chunks", situation.observations)
    chunks = [chunk for search in searches for chunk in search["chunks"] if chunk.get("is_current")]
    if not chunks:
        return _hand_off(situation, "No clause of the policy answers the customer's question")
    text = policy_answers.quoting(policy, clause=chunks[0]["clause"], text=chunks[0]["text"])
    return Plan(f"Clause {chunks[0]['clause']} is above the floor, so quote it.", reply=Reply(text))


def _ask(situation: Situation, think: str, reply: Reply) -> Plan:
    """Nobody is asked the same thing for ever."""
    interpretation = situation.interpretation
    asks_again = reply.asks_for is not None and reply.asks_for == interpretation.state.expecting
    is_a_miss = reply.is_a_miss or (asks_again and not interpretation.adds_to_the_request)
    if is_a_miss and interpretation.state.misses >= MISSES_BEFORE_A_PERSON:
        return _hand_off(situation, "The agent kept failing to understand the customer")
    return Plan(think, reply=replace(reply, is_a_miss=is_a_miss))


def _hand_off(situation: Situation, why: str) -> Plan:
    interpretation = situation.interpretation
    order = f" (order {interpretation.state.order_id})" if interpretation.state.order_id else ""
    return _call(f"{why}.", "hand_off", summary=f"{why}{order}. They wrote: “{interpretation.text[:1500]}”")


def _call(think: str, tool: str, **args: Any) -> Plan:
    return Plan(think, calls=(Call(tool, args),))


def _orders(situation: Situation) -> list[dict[str, Any]]:
    orders: list[dict[str, Any]] = results_of("list_orders", situation.observations)[0]["orders"]
    return orders


def _meant_orders(situation: Situation) -> list[dict[str, Any]]:
    orders = _orders(situation)
    return [order for order in orders if order["order_id"] in situation.interpretation.named_order_ids] or orders
