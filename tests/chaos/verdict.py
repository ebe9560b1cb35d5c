"""Compares four witnesses: the ledger, the gateways' own books, the mail server's, and the callers' record.

The ledger is read by plain SQL, so that a fault in Nimbus's own reading of it can't hide here.
"""

import re
from collections import Counter, defaultdict, namedtuple
from dataclasses import dataclass

from tests.chaos.callers import Record

Refund = namedtuple("Refund", "id order customer status paise is_confirmed")
Leg = namedtuple("Leg", "id refund payment paise status gateway_id is_transfer")
Message = namedtuple("Message", "id conversation role client_id is_notice is_finished")
Payout = namedtuple("Payout", "id payment paise reference")
Letter = namedtuple("Letter", "message_id to refund")

AT_REST = ("processed", "awaiting_customer", "denied", "rejected", "withdrawn")


@dataclass
class Evidence:
    record: Record
    order_of: dict  # by payment
    refunds: list
    legs: list
    messages: list  # oldest first
    decisions: list  # as in the record
    audited: list  # action, refund
    broken_chain: str
    payouts: list
    over_the_cap: list  # payment, paise: what a real gateway would have refused
    letters: list  # that say a refund was paid


def gather(query, *, record, gateways, mail, broken_chain):
    def rows(shape, sql):
        return [shape(*row) for row in query(sql)]

    return Evidence(
        record=record,
        order_of=dict(
            query("SELECT reference, number FROM refunds_payment JOIN refunds_order o ON o.id = order_id"),
        ),
        refunds=rows(
            Refund,
            """SELECT r.id, number, email, r.status, amount_paise, confirmed_at IS NOT NULL FROM refunds_refund r
            JOIN refunds_order o ON o.id = order_id JOIN refunds_customer c ON c.id = r.customer_id""",
        ),
        legs=rows(
            Leg,
            """SELECT l.id, refund_id, reference, amount_paise, status,
            CASE WHEN is_transfer THEN bank_reference ELSE gateway_refund_id END, is_transfer FROM refunds_leg l
            JOIN refunds_payment p ON p.id = payment_id""",
        ),
        messages=rows(
            Message,
            """SELECT m.id, m.session_id, role, client_id, notice_id IS NOT NULL, finished_at IS NOT NULL
            FROM agent_message m LEFT JOIN agent_turn ON message_id = m.id WHERE photo_id IS NULL ORDER BY m.id""",
        ),
        decisions=query(
            """SELECT packet_id, number, kind, email FROM approvals_decision
            JOIN approvals_revision r ON r.id = revision_id JOIN tenants_user u ON u.id = reviewer_id"""
        ),
        audited=query("SELECT action, data ->> 'refund_id' FROM tenants_auditevent"),
        broken_chain=broken_chain,
        payouts=[_payout(entry) for gateway in gateways for entry in gateway.refunds]
        + [Payout(reference, payment, paise, reference) for reference, payment, paise in record.transfers],
        over_the_cap=[attempt for gateway in gateways for attempt in gateway.excess],
        letters=[letter for message in mail if (letter := _letter(message))],
    )


def _payout(entry):
    notes = entry.fields.get("notes") or entry.fields.get("metadata") or {}
    return Payout(entry.id, entry.payment, entry.amount, notes.get("nimbus_reference"))


def _letter(message):
    says_paid = re.search(r"have refunded .* reference is ([\w-]+)", message.get_content(), re.DOTALL)
    return says_paid and Letter(message["Message-ID"], message["To"], says_paid[1].lower().replace("-", "_"))


def no_double_or_excess_payout(seen):
    for payment, paise in seen.over_the_cap:
        yield f"{payment} was asked for {paise} paise more than it holds."
    for reference, times in Counter(payout.reference for payout in seen.payouts).items():
        if times > 1:
            yield f"{reference} was paid {times} times."
    for order, paise in _paid_by_order(seen).items():
        if paise > (most := max(seen.record.owed_paise.get(order, [paise]))):
            yield f"{order} was paid {paise} paise, and is owed {most}."


def ledger_and_gateways_agree(seen):
    booked = {
        Payout(leg.gateway_id, leg.payment, leg.paise, leg.gateway_id if leg.is_transfer else leg.id)
        for leg in seen.legs
        if leg.status == "processed"
    }
    for payout in booked ^ set(seen.payouts):
        yield f"Only the {'ledger' if payout in booked else 'gateway'} has {payout}."
    paid = Counter()
    for leg in seen.legs:
        paid[leg.refund] += leg.paise if leg.status == "processed" else 0
    for refund in seen.refunds:
        if paid[refund.id] != (refund.paise if refund.status == "processed" else 0):
            yield f"{refund.id} is {refund.status} at {refund.paise} paise, and its legs paid {paid[refund.id]}."


def every_message_answered_once(seen):
    replies, asked = defaultdict(list), {}
    for message in seen.messages:
        if message.role == "customer":
            asked[message.conversation] = message.id
        else:
            replies[asked.get(message.conversation)].append(message)
    stored = {(m.conversation, m.client_id, m.id): m for m in seen.messages if m.role == "customer"}
    for key in seen.record.messages ^ stored.keys():
        yield f"Message {key} was {'stored, and never accepted' if key in stored else 'accepted, and is lost'}."
    for message in stored.values():
        if not message.is_finished or not replies[message.id]:
            yield f"Message {message.id} in {message.conversation} has no answer."
        elif sum(not reply.is_notice for reply in replies[message.id]) > 1:
            yield f"Message {message.id} in {message.conversation} was answered twice."


def no_decision_lost(seen):
    for decision in seen.record.decisions - set(seen.decisions):
        yield f"The decision {decision} was accepted, and is lost."
    for refund_id in seen.record.confirmed - {refund.id for refund in seen.refunds if refund.is_confirmed}:
        yield f"The confirmation of {refund_id} was accepted, and is lost."
    paid = _paid_by_order(seen)
    for order, owed in seen.record.owed_paise.items():
        if paid[order] < max(owed) and paid[order] not in owed:
            yield f"{order} was paid {paid[order]} paise, and is owed {max(owed)}."


def no_refund_left_unknown(seen):
    return (f"{refund.id} is still {refund.status}." for refund in seen.refunds if refund.status not in AT_REST)


def every_chain_whole(seen):
    if seen.broken_chain:
        yield seen.broken_chain
    events = Counter(seen.audited)
    for refund in _paid(seen):
        for action in ("refund.released", "refund.sent", "refund.paid"):
            if (times := events[action, refund.id]) != 1:
                yield f"The audit log has {action} {times} times for {refund.id}."


def every_paid_refund_emailed(seen):
    """SMTP may repeat a message, but only under the same Message-ID."""
    emails = Counter((letter.refund, letter.to) for letter in set(seen.letters))
    due = Counter((refund.id, refund.customer) for refund in _paid(seen))
    for refund_id, to in due - emails:
        yield f"{to} was never told of {refund_id}."
    for refund_id, to in emails - due:
        yield f"{to} was sent an email about {refund_id} that was not due."


def every_story_played_out(seen):
    return seen.record.unfinished


PROMISES = {
    "No double or excess payout": no_double_or_excess_payout,
    "The ledger and the gateways agree": ledger_and_gateways_agree,
    "Every accepted message is answered, once": every_message_answered_once,
    "No decision or confirmation is lost": no_decision_lost,
    "No refund is left unknown or unpaid": no_refund_left_unknown,
    "Every audit chain is whole": every_chain_whole,
    "Every paid refund is emailed": every_paid_refund_emailed,
    "Every caller got what they came for": every_story_played_out,
}


def breaches(seen):
    """By promise. One that was kept has none."""
    return {promise: list(check(seen)) for promise, check in PROMISES.items()}


def _paid(seen):
    return [refund for refund in seen.refunds if refund.status == "processed"]


def _paid_by_order(seen):
    paid = Counter()
    for payout in seen.payouts:
        paid[seen.order_of[payout.payment]] += payout.paise
    return paid
