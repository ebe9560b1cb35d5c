"""The planner that needs no key: the next step for each topic, from the dialogue state. It speaks only in templates."""

from collections.abc import Callable
from itertools import takewhile
from typing import Any

from agent.dialogue import phrases, questions
from agent.dialogue.answers import policy_answers, refund_status, summaries, tracking
from agent.dialogue.interpretation import FOR_A_PERSON, Interpretation
from agent.dialogue.replies import Reply
from agent.phases import Call
from agent.planners.base import Plan, Situation
from agent.reading import Remark, Topic
from agent.tools import claim_arguments
from agent.tools.observations import RETRIEVAL, results_of
from refunds.claims.verdicts import Unknown
from refunds.models import Status
from refunds.notices import wording
from refunds.policy import versions as policy_versions

_MENU = ("ask_refund", "ask_status", "ask_person")
_SMALL_TALK: dict[Remark | None, tuple[str, dict[str, Any]]] = {
    Remark.GREETING: ("greeting", {"buttons": _MENU}),
    Remark.HELP: ("what_is_wrong", {"buttons": _MENU}),
    Remark.THANKS: ("welcome", {"offer": "more_help"}),
    Remark.STALL: ("no_hurry", {}),
    Remark.BOT: ("automated", {"offer": "person"}),
    **{remark: ("all_right", {}) for remark in Remark if remark in ("yes", "no", "agree", "object", "keep", "fine")},
}


class BuiltIn:
    name = "built-in"
    is_a_model = False

    def plan(self, situation: Situation) -> Plan:
        interpretation = situation.interpretation
        if interpretation.awaits_person:
            return _add_to_the_case(interpretation)
        if interpretation.said.wants_refund:
            return _refund(situation)
        return _BY_TOPIC.get(interpretation.said.topic, _chat)(situation)


def eligibility_check(interpretation: Interpretation) -> Call | None:
    """The check that a request calls for, once nothing is left to ask."""
    if not (interpretation.said.wants_refund and interpretation.order) or interpretation.question:
        return None
    claim = questions.claim_to_check(interpretation.order, interpretation.state)
    return Call("check_eligibility", {"order_id": interpretation.order.number, **claim_arguments.of(claim)})


def _refund(situation: Situation) -> Plan:
    state, wanted = situation.interpretation.state, eligibility_check(situation.interpretation)
    if wanted is None:
        return Plan("The outcome turns on something that they have not said.", reply=situation.interpretation.question)
    # The ledger's refusal shows that the records have changed since any check before it.
    fresh = takewhile(lambda seen: seen.ok or seen.tool != "issue_refund", reversed(situation.observations))
    checks = [
        seen.result
        for seen in fresh
        if seen.ok and claim_arguments.filled_in(Call(seen.tool, seen.args)) == claim_arguments.filled_in(wanted)
    ]
    if not checks or not checks[0]["eligible"]:
        return Plan("Check this order against the policy.", (wanted,))
    check = checks[0]
    takes_the_most = state.wants_everything and Unknown.SHIPPING not in check.get("unknown", ())
    asked = state.amount_paise or check["max_refundable_paise" if takes_the_most else "default_amount_paise"]
    rationale = (
        f"The customer's claim is “{state.as_claim().kind.label}”. The order is {check['days_since_placed']} days old, "
        f"and clause {check['clause']} applies."
    )
    amount_paise = min(asked, check["max_refundable_paise"])
    return _call("It is eligible.", "issue_refund", **wanted.args, amount_paise=amount_paise, rationale=rationale)


def _track(situation: Situation) -> Plan:
    interpretation = situation.interpretation
    orders, said = list(interpretation.conversation.orders.values()), interpretation.said
    if said.names_an_unknown_order or not orders:
        return _not_found(interpretation)
    named = said.order_ids or said.fitting_order_ids or tuple(filter(None, [interpretation.state.order_id]))
    return Plan("They ask about a delivery.", reply=tracking.reply(orders, named=named))


def _check_status(situation: Situation) -> Plan:
    interpretation = situation.interpretation
    if interpretation.said.names_an_unknown_order:
        return _not_found(interpretation)
    order_ids = interpretation.said.order_ids or refund_status.orders_worth_telling(interpretation.conversation)
    if not order_ids:
        return Plan("No order has a refund.", reply=Reply(phrases.say("no_refunds"), offer="refund"))
    calls = (Call("get_refund_status", {"order_id": id}) for id in order_ids[: refund_status.ORDERS_TOLD])
    return Plan("Read the ledger.", tuple(calls))


def _not_found(interpretation: Interpretation) -> Plan:
    phrase = "order_not_found" if interpretation.conversation.orders else "no_orders"
    return Plan("The order is not theirs.", reply=Reply(phrases.say(phrase), is_a_miss=True, buttons=("ask_person",)))


def _quote_policy(situation: Situation) -> Plan:
    conversation, said = situation.interpretation.conversation, situation.interpretation.said
    customer = conversation.session.customer
    policy, searches = policy_versions.for_customer(customer), results_of(RETRIEVAL, situation.observations)
    found = {each["clause"]: each["text"] for search in searches for each in search["chunks"] if each.get("is_current")}
    if answer := policy_answers.citing(policy, said.clause) or policy_answers.answer(
        policy, said.subject, question=conversation.text, found=found
    ):
        return Plan("The policy answers it.", reply=Reply(answer))
    if not any(seen.tool == RETRIEVAL for seen in situation.observations):
        return _call(
            "Search the policy.",
            RETRIEVAL,
            query=policy_answers.query_for(said.subject, conversation.text),
            region_filter=customer.region,
        )
    if said.subject == "timing" and (conversation.card or conversation.last_refund):
        return Plan("They ask how long their own takes.", reply=Reply(phrases.say("how_long")))
    return _fetch_a_person(situation)


def _fetch_a_person(situation: Situation) -> Plan:
    return _call("This is for a person.", "hand_off", summary=summaries.of_request(situation.interpretation))


def _add_to_the_case(interpretation: Interpretation) -> Plan:
    return _call("A person has this, so only listen.", "hand_off", summary=summaries.of_addition(interpretation))


def _chat(situation: Situation) -> Plan:
    conversation, remark = situation.interpretation.conversation, situation.interpretation.said.remark
    last = conversation.last_refund
    if remark == Remark.WHY and last and last.status in (Status.DENIED, Status.REJECTED):
        notice = last.notices.latest("created_at")
        text = wording.render(notice.template, notice.values)
        return Plan("They ask why.", reply=Reply(text, buttons=("appeal",), is_a_miss=True))
    state = situation.interpretation.state
    if state.expecting and state.is_for_refund and remark != Remark.BOT:
        return Plan("That was no answer.", reply=questions.next_for(conversation, situation.interpretation.said, state))
    if remark in (Remark.YES, Remark.AGREE) and conversation.state.offer == "more_help":
        return Plan("They want something else.", reply=Reply(phrases.say("what_else"), buttons=_MENU))
    if remark in _SMALL_TALK:
        phrase, more = _SMALL_TALK[remark]
        return Plan("This is small talk.", reply=Reply(phrases.say(phrase), is_small_talk=True, **more))
    return Plan(
        "I can't tell what is wanted.", reply=Reply(phrases.say("not_understood"), buttons=_MENU, is_a_miss=True)
    )


def _call(think: str, tool: str, **args: Any) -> Plan:
    return Plan(think, calls=(Call(tool, args),))


_BY_TOPIC: dict[Topic, Callable[[Situation], Plan]] = {
    Topic.WHERE_IS_ORDER: _track,
    Topic.REFUND_STATUS: _check_status,
    Topic.POLICY_QUESTION: _quote_policy,
    **dict.fromkeys(FOR_A_PERSON, _fetch_a_person),
}
