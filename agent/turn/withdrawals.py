"""Second thoughts about a refund that is confirmed. None is withdrawn on a guess, or on a model's word alone."""

from agent.dialogue import phrases
from agent.dialogue.answers import refund_status
from agent.dialogue.interpretation import Interpretation
from agent.dialogue.replies import Reply
from agent.models import Turn
from agent.reading import Remark, Topic
from agent.turn import bursts
from agent.turn.outcomes import Outcome, ReachedLedger, Replied
from refunds import notices
from refunds.ledger import proposals
from refunds.models import ACCEPTED, HOLDING_MONEY, UNFINISHED, Refund, Status
from tenants.errors import Conflict
from tenants.jobs import leases


def handle_message(turn: Turn, interpretation: Interpretation) -> Outcome | None:
    conversation, said = interpretation.conversation, interpretation.said
    before, last = conversation.state, conversation.last_refund
    if before.offer == "withdrawal" and (chosen := _chosen(interpretation)):
        is_in_doubt = bursts.may_answer_something_else(turn) or (
            before.listed_order_ids and _others(chosen, interpretation)
        )
        return _ask_first(chosen, interpretation) if is_in_doubt else _withdraw(turn, chosen)
    if said.remark == Remark.CANCEL_IT and not said.wants_refund:
        text, buttons = phrases.say("cancel_or_withdraw"), ("claim_cancel", "withdraw")
        return Replied(Reply(text, buttons=buttons))
    if said.topic == Topic.WITHDRAW:
        return _asked_to_withdraw(turn, interpretation)
    if last and last.status in HOLDING_MONEY and before.offer == "new_amount" and said.remark == Remark.YES:
        if last.status in UNFINISHED and bursts.may_answer_something_else(turn):
            return _ask_to_replace(last, interpretation)
        return _try_to_withdraw(turn, last)  # and unless that fails, go on to the new request
    if not last or last.status not in UNFINISHED or before.expecting:
        return None
    if not before.offer and said.wavers and set(said.order_ids) <= {last.order.number}:
        return _ask_first(last, interpretation)
    return _offer_to_replace(last, interpretation)


def _chosen(interpretation: Interpretation) -> Refund | None:
    """Only a plain yes, or a bare number or place in the list, answers our question. "Keep the first" does not."""
    conversation, said = interpretation.conversation, interpretation.said
    listed = conversation.state.listed_order_ids
    is_bare = said.topic == Topic.OTHER and not (said.remark or said.opposes) and len(conversation.text.split()) <= 3
    if said.remark == Remark.YES and (asked_about := conversation.state.offered_refund_id):
        return next((refund for refund in conversation.unfinished if refund.pk == asked_about), None)
    if said.remark == Remark.YES and not listed:
        return _latest_on(conversation.state.order_id, interpretation)
    is_listed = is_bare and len(said.order_ids) == 1 and said.order_ids[0] in listed and "?" not in conversation.text
    return _latest_on(said.order_ids[0], interpretation) if is_listed else None


def _asked_to_withdraw(turn: Turn, interpretation: Interpretation) -> Outcome:
    conversation, said = interpretation.conversation, interpretation.said
    numbers = tuple(dict.fromkeys(refund.order.number for refund in conversation.unfinished))
    last = conversation.last_refund
    meant = said.order_ids[:1] or tuple(filter(None, [conversation.state.order_id]))
    if said.names_an_unknown_order:
        return (
            _ask_which(numbers, "withdraw_unknown")
            if numbers
            else Replied(Reply(phrases.say("order_not_found"), is_a_miss=True))
        )
    if refund := _latest_on(next(iter(meant or numbers), None), interpretation):
        if not meant and numbers[1:]:
            return _ask_which(numbers, "which_to_withdraw")
        is_of_another = not meant and last and last.order != refund.order
        if _others(refund, interpretation):
            return _ask_first(_named_by_its_items(refund, interpretation), interpretation)
        return _withdraw(turn, refund) if said.is_sure and not is_of_another else _ask_first(refund, interpretation)
    if numbers and not said.order_ids:
        if numbers[1:]:
            return _ask_which(numbers, "which_to_withdraw")
        return _ask_first(conversation.unfinished[-1], interpretation)
    told = meant or refund_status.orders_worth_telling(conversation)[:1]
    statuses = [refund_status.of_order(order) for order in turn.session.customer.orders.filter(number__in=told)]
    if last and last.status in ACCEPTED and list(told) == [last.order.number]:
        return Replied(Reply(phrases.say("too_late", status=notices.status_text(last)), closes_request=True))
    phrase = "none_to_withdraw_there" if meant else "nothing_to_withdraw"
    text = " ".join(filter(None, [phrases.say(phrase, order=next(iter(meant), "")), *statuses]))
    return Replied(Reply(text, closes_request=True))


def _offer_to_replace(refund: Refund, interpretation: Interpretation) -> Outcome | None:
    said, state = interpretation.said, interpretation.state
    is_named_now = any(request.amount_paise for request in said.requests)
    is_new_amount = is_named_now and state.amount_paise not in (None, refund.amount_paise, refund.proposed_paise)
    if refund.status == Status.AWAITING_APPROVAL and state.order_id == refund.order.number and is_new_amount:
        return _ask_to_replace(refund, interpretation)
    return None


def _ask_to_replace(refund: Refund, interpretation: Interpretation) -> Replied:
    values = {"status": notices.status_text(refund), "amount_paise": interpretation.state.amount_paise}
    return Replied(Reply(phrases.say("shall_i_replace", **values), offer="new_amount"))


def _latest_on(order_number: str | None, interpretation: Interpretation) -> Refund | None:
    found = [refund for refund in interpretation.conversation.unfinished if refund.order.number == order_number]
    return found[-1] if found else None


def _others(refund: Refund, interpretation: Interpretation) -> list[Refund]:
    """An order can have several unfinished, since one that waits blocks no other."""
    return [each for each in interpretation.conversation.unfinished if each.order == refund.order and each != refund]


def _named_by_its_items(latest: Refund, interpretation: Interpretation) -> Refund:
    """Only to be asked about, since they may have named the one that they want to keep."""
    picks = [request.picks for request in interpretation.said.requests]
    named = {item_id for each in picks for item_id in (*each.units, *each.to_count)}
    return next((each for each in _others(latest, interpretation) if named & each.claimed_items.keys()), latest)


def _ask_first(refund: Refund, interpretation: Interpretation) -> Replied:
    question = phrases.say("shall_i_withdraw", order=refund.order.number)
    if _others(refund, interpretation):
        question = f"{notices.status_text(refund)} {question}"
    return Replied(
        Reply(question, offer="withdrawal", closes_request=True, order_id=refund.order.number, refund_id=refund.pk)
    )


def _ask_which(numbers: tuple[str, ...], phrase: str) -> Replied:
    question = phrases.say(phrase, orders=", ".join(numbers))
    return Replied(Reply(question, offer="withdrawal", listed_order_ids=numbers, closes_request=True))


def _withdraw(turn: Turn, refund: Refund) -> Outcome:
    if too_late := _try_to_withdraw(turn, refund):
        return too_late
    is_from_here = Refund.objects.filter(pk=refund.pk, origin__session=turn.session).exists()
    return (
        ReachedLedger(refund.pk) if is_from_here else Replied(Reply(notices.status_text(refund), closes_request=True))
    )


def _try_to_withdraw(turn: Turn, refund: Refund) -> Replied | None:
    """Withdraw it, or say why not."""
    try:
        with leases.holding(Turn, turn.pk, turn.lease):
            proposals.withdraw(refund.pk, actor=refund.customer_id)
    except Conflict:
        refund.refresh_from_db()
        return Replied(Reply(phrases.say("too_late", status=notices.status_text(refund)), closes_request=True))
    refund.refresh_from_db()
    return None
