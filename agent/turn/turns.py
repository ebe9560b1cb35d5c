"""Takes a customer's message and sees it answered: once, in order, and whatever happens to a worker."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.utils import timezone, translation

from agent import planners
from agent.dialogue import cash, languages, quick_replies, transcripts
from agent.dialogue import state as dialogue_state
from agent.dialogue.interpretation import interpret
from agent.dialogue.replies import TemplateReply
from agent.dialogue.state import DialogueState
from agent.models import Message, RefundOrigin, Session, Turn
from agent.planners import Planner, meter
from agent.turn import consent, stopping, traces, waits
from agent.turn.loop import Loop
from agent.turn.outcomes import HandedOff, Outcome, ReachedLedger, Reoffered, Replied, Stopped
from refunds.models import Customer
from refunds.notices import wording
from tenants.errors import NotFound
from tenants.jobs import leases

LEASE = timedelta(seconds=meter.MAX_SECONDS + 30)
MAX_ATTEMPTS = 3

_OUTCOMES = {
    ReachedLedger: Turn.Outcome.REFUND,
    HandedOff: Turn.Outcome.HANDED_OFF,
    Stopped: Turn.Outcome.STOPPED,
}


def receive(session: Session, text: str, *, client_id: str = "") -> Message:
    """Store a message and the turn that will answer it. A resend with the same `client_id` is the same message."""
    typed, text = text, transcripts.clean_text(text, session.customer)
    if in_cash := cash.refund_meant_by(session, typed):
        text = transcripts.without_payout_details(text, session.customer)
    with transcripts.writing_to(session):
        check_not_erased(session)
        if client_id and (first := session.messages.filter(client_id=client_id).first()):
            return first
        message = store(session, text, client_id=client_id)
        if in_cash:
            cash.reply(session, in_cash)
        if in_cash or session.is_with_person():
            return message
        # Only a conversation's oldest unanswered turn is due. Finishing it makes the next one so.
        turn = Turn.objects.create(
            session=session, message=message, due_at=None if is_busy(session) else timezone.now()
        )
        if turn.due_at:
            leases.nudge(turn)
    return message


def check_not_erased(session: Session) -> None:
    """Since the request began. The caller holds the conversation's lock."""
    if Customer.objects.filter(pk=session.customer_id).exclude(erased_at=None).exists():
        raise NotFound("not_found", "There is no such conversation.")


def store(session: Session, text: str, **more: Any) -> Message:
    message = Message.objects.create(session=session, role=Message.Role.CUSTOMER, text=text, **more)
    Session.objects.filter(pk=session.pk).update(last_active_at=message.created_at)
    return message


def is_busy(session: Session) -> bool:
    return session.turns.filter(finished_at=None).exists()


def answer(turn_id: int, *, planner: Planner | None = None) -> None:
    turn = leases.claim(Turn, turn_id, duration=LEASE)
    if turn is None:
        return
    try:
        turn.session = Session.objects.select_related("customer").get(pk=turn.session_id)
        with translation.override(turn.session.customer.language):
            _finish(turn, *_work_out(turn, planner))
    except leases.LeaseLost:
        raise
    except Exception:
        # No need to sit out the lease: this worker is alive, and knows that it has failed.
        Turn.objects.filter(pk=turn.pk, lease=turn.lease).update(due_at=timezone.now(), lease="")
        raise


def _work_out(turn: Turn, planner: Planner | None) -> tuple[Outcome, DialogueState]:
    session = turn.session
    if turn.attempts > 1 and (origin := RefundOrigin.objects.filter(turn=turn).first()):  # an earlier try got this far
        return ReachedLedger(origin.refund_id), DialogueState(order_id=origin.refund.order.number, is_for_refund=True)
    if turn.attempts > MAX_ATTEMPTS:
        rule = stopping.KEPT_CRASHING
        return Stopped(rule, stopping.give_up_report(rule, [], iterations=0)), DialogueState()

    interpretation = interpret(session, turn.message.text)
    languages.follow(session.customer, interpretation.reading)
    translation.activate(session.customer.language)  # `answer` puts the worker's own back
    if outcome := waits.handle_message(turn, interpretation) or consent.handle_message(turn, interpretation):
        return outcome, interpretation.state
    loop = Loop(turn, interpretation, planner or planners.for_tenant())
    outcome = loop.run()
    session.scratchpad = asdict(loop.scratchpad)
    turn.planner, turn.traffic_class = loop.planner.name, loop.meter.traffic_class.name
    turn.model_calls, turn.cost_micros = loop.meter.model_calls, loop.meter.cost_micros
    return outcome, interpretation.state


def _finish(turn: Turn, outcome: Outcome, state: DialogueState) -> None:
    session = turn.session
    with transcripts.writing_to(session), leases.holding(Turn, turn.pk, turn.lease):
        _say(turn, outcome)
        claimed_order = outcome.claimed_order if isinstance(outcome, HandedOff) else ""
        dialogue_state.remember(
            session,
            state,
            reply=outcome.reply
            if isinstance(outcome, Replied)
            else TemplateReply("", closes_request=bool(claimed_order)),
            refund_id=outcome.refund_id if isinstance(outcome, ReachedLedger) else None,
        )
        session.save(update_fields=["scratchpad"])
        if isinstance(outcome, HandedOff) and (order_number := claimed_order or state.order_id):
            case = session.handoff_cases().filter(closed_at=None, order_number="")
            case.update(order_number=order_number)
        turn.outcome = _OUTCOMES.get(type(outcome), Turn.Outcome.REPLIED)
        turn.finished_at, turn.due_at, turn.lease = timezone.now(), None, ""
        turn.save()
        if following := session.turns.filter(finished_at=None).first():
            leases.wake(following)


def _say(turn: Turn, outcome: Outcome) -> None:
    message = Message(session=turn.session, role=Message.Role.AGENT, author="ledger")
    step = traces.Step(think="Close the turn.", check="The reply is a template filled from the records.")
    match outcome:
        case ReachedLedger(refund_id):
            step.observe, step.check = [{"refund_id": refund_id}], "The ledger's notice is the reply."
        case Replied(reply, author):
            message.text, message.author = reply.text, author
            message.choices = quick_replies.for_reply(reply, turn.session)
            message.asks_for = Message.AsksFor.CLAIM if reply.asks_for == "reason" else reply.asks_for or ""
        case Reoffered(refund, text):
            offer = refund.notices.get(template__startswith="proposed")
            message.text, message.proposal = text or wording.render(offer.template, offer.values), refund
        case HandedOff(text):
            message.text = text
        case Stopped(rule, report, order_number):
            message.text = stopping.hand_over(turn.session, rule, report, order_number=order_number)
            step.phase, step.observe = "escalated", [report.model_dump()]
            step.check = f"Stopped by the rule {rule.name}, and handed to a person."
    if message.text:
        message.save()
    if message.author == "ledger":  # a planner's reply is already in the trace
        step.act = [{"reply": message.text}] if message.text else []
        traces.save(turn, step)
