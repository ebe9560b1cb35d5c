"""Takes a customer's message and sees it answered: once, in order, and whatever happens to a worker."""

from dataclasses import asdict, replace
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone, translation

from agent import planners
from agent.dialogue import cash, conversation, languages, local_reader, masking, quick_replies, taps, transcripts
from agent.dialogue import state as dialogue_state
from agent.dialogue.answers import summaries
from agent.dialogue.interpretation import Interpretation, interpret
from agent.dialogue.replies import Reply
from agent.dialogue.state import DialogueState
from agent.models import Message, RefundOrigin, Session, Turn
from agent.planners import BuiltIn, Planner, meter
from agent.reading import Remark, Topic
from agent.turn import bursts, cards, misses, outcomes, stopping, traces, waits, withdrawals
from agent.turn.loop import Loop
from agent.turn.outcomes import Folded, GaveUp, HandedOff, Outcome, ReachedLedger, Replied, Stopped
from refunds.models import Status
from tenants import audit, cases
from tenants.jobs import leases
from tenants.models import WorkItem

LEASE = timedelta(seconds=meter.MAX_SECONDS + 30)
MAX_ATTEMPTS = 3

_OUTCOMES = {
    ReachedLedger: Turn.Outcome.REFUND,
    HandedOff: Turn.Outcome.HANDED_OFF,
    GaveUp: Turn.Outcome.HANDED_OFF,
    Stopped: Turn.Outcome.STOPPED,
    Folded: Turn.Outcome.FOLDED,
}
_RESULTS = ["outcome", "finished_at", "planner", "traffic_class", "model_calls", "cost_micros", "topic", "language"]


def receive(session: Session, text: str, *, client_id: str = "") -> Message:
    """Store a message and the turn that will answer it. A resend with the same `client_id` is the same message."""
    typed, text = text, masking.clean_text(text, session.customer)
    if in_cash := cash.refund_meant_by(session, typed):
        text = masking.without_payout_details(text, session.customer)
    with transcripts.writing_to(session) as chat:
        chat.check_not_erased()
        if client_id and (first := session.messages.filter(client_id=client_id).first()):
            return first
        message = store(session, text, client_id=client_id)
        if in_cash:
            cash.reply(session, in_cash)
        if in_cash or chat.is_with_person:
            return message
        # Only a conversation's oldest unanswered turn is due. Finishing it makes the next one so.
        due_at = None if chat.unanswered_turns else timezone.now()
        turn = Turn.objects.create(session=session, message=message, due_at=due_at)
        if turn.due_at:
            leases.nudge(turn)
    return message


def store(session: Session, text: str, **more: Any) -> Message:
    message = Message.objects.create(session=session, role=Message.Role.CUSTOMER, text=text, **more)
    Session.objects.filter(pk=session.pk).update(last_active_at=message.created_at, ending="")
    return message


def answer(turn_id: int, *, planner: Planner | None = None) -> None:
    turns = Turn.objects.select_related("session__customer", "message").annotate(has_waits=waits.EXIST)
    turn = leases.claim(Turn, turn_id, duration=LEASE, read_as=turns)
    if turn is None:
        return
    steps: list[traces.Step] = []  # that are yet to be written
    try:
        with translation.override(turn.session.customer.language):
            _finish(turn, *_work_out(turn, planner, steps), steps)
    except leases.LeaseLost:
        raise
    except Exception:
        # No need to sit out the lease: this worker is alive, and knows that it has failed.
        with transaction.atomic():
            if Turn.objects.filter(pk=turn.pk, lease=turn.lease).update(due_at=timezone.now(), lease=""):
                traces.save(turn, steps)
        raise


def _work_out(turn: Turn, planner: Planner | None, steps: list[traces.Step]) -> tuple[Outcome, DialogueState]:
    session = turn.session
    if turn.attempts > 1 and (origin := RefundOrigin.objects.filter(turn=turn).first()):  # an earlier try got this far
        # Read again for whatever else the message asked for.
        so_far = replace(_conversation(turn, bursts.of(turn)), card=None)
        state = interpret(so_far, taps.read(so_far) or local_reader.understand(so_far)).state
        proposed = conversation.request_behind(origin.refund)
        return ReachedLedger(origin.refund_id), state.turned_to(proposed).but(claim_as_read=state.claim_as_read)
    if turn.attempts > MAX_ATTEMPTS:
        rule = stopping.KEPT_CRASHING
        return Stopped(rule, stopping.give_up_report(rule, [], iterations=0)), DialogueState()
    burst = bursts.of(turn)
    # An earlier try may have confirmed a card, and then its notice is this turn's reply.
    if burst.has_grown() and (turn.attempts == 1 or session.origins.filter(refund__status=Status.AWAITING_CUSTOMER)):
        return Folded(), DialogueState()

    interpretation = _read(turn, burst)
    planner = BuiltIn() if interpretation.said.is_plain else planner or planners.for_tenant()
    outcome = None if planner.is_a_model else _by_rule(turn, interpretation)
    if outcome is None:
        loop = Loop(turn, interpretation, planner, by_rule=_by_rule, unsaved=steps)
        outcome, interpretation = loop.run(), loop.interpretation
        session.scratchpad = asdict(loop.scratchpad)
        turn.planner, turn.traffic_class = loop.reader.name, loop.meter.traffic_class.name
        turn.model_calls, turn.cost_micros = loop.meter.model_calls, loop.meter.cost_micros
    said = interpretation.said
    if said.wants_refund or said.topic != Topic.OTHER:
        turn.topic = (interpretation.state.claim or "") if said.wants_refund else said.topic
    turn.language = session.customer.language
    return misses.counted(outcome, turn, interpretation), interpretation.state_to_keep


def _conversation(turn: Turn, burst: bursts.Burst) -> conversation.Conversation:
    return conversation.load(turn.session, burst.text, first=burst.messages[0])


def _read(turn: Turn, burst: bursts.Burst) -> Interpretation:
    """With no model. A card that the message opposes comes down now, however a model may go on to read it."""
    so_far = _conversation(turn, burst)
    said = taps.read(so_far) or local_reader.understand(so_far)
    languages.follow(turn.session.customer, said.language)  # `answer` puts the worker's own back
    if so_far.state.offer and said.remark == Remark.YES and bursts.was_sent_too_soon(turn):
        so_far = replace(so_far, state=so_far.state.but(offer=None))
    if so_far.card and said.opposes:
        cards.take_down(turn, so_far.card)
    return interpret(so_far, said)


def _by_rule(turn: Turn, interpretation: Interpretation) -> Outcome | None:
    """What ends a wait, confirms a refund or withdraws one is done by code, with no tool that a model could call."""
    languages.follow(turn.session.customer, interpretation.said.language)
    handlers = (waits.handle_message, cards.handle_message, withdrawals.handle_message)
    return next((outcome for handle in handlers if (outcome := handle(turn, interpretation))), None)


def _finish(turn: Turn, outcome: Outcome, state: DialogueState, steps: list[traces.Step]) -> None:
    session = turn.session
    with transcripts.writing_to(session) as chat:
        turn.outcome, turn.finished_at = _OUTCOMES.get(type(outcome), Turn.Outcome.REPLIED), timezone.now()
        leases.finish(turn, saving=_RESULTS)
        if isinstance(outcome, GaveUp):
            outcome = _fetch_a_person(session, outcome.interpretation)
        if not isinstance(outcome, Folded):
            steps = [*steps, *_say(turn, outcome)]
            _remember(session, outcome, state)
        traces.save(turn, steps)
        if chat.unanswered_turns > 1 and (following := session.turns.filter(finished_at=None).first()):
            leases.wake(following)


def _fetch_a_person(session: Session, interpretation: Interpretation) -> HandedOff:
    case = cases.open_case(
        WorkItem.Kind.HANDOFF,
        subject_id=session.pk,
        customer_id=session.customer_id,
        summary=summaries.of_misses(interpretation),
        actor=audit.AGENT,
    )
    return outcomes.handed_off(case.pk, "", interpretation.order)


def _remember(session: Session, outcome: Outcome, state: DialogueState) -> None:
    if isinstance(outcome, HandedOff):
        state = state.but(awaits_person=outcome.awaits_person)
        if outcome.order_number:
            session.handoff_cases().filter(closed_at=None, order_number="").update(order_number=outcome.order_number)
    dialogue_state.remember(
        session,
        state,
        reply=outcome.reply if isinstance(outcome, Replied | HandedOff) else Reply(""),
        refund_id=outcome.refund_id if isinstance(outcome, ReachedLedger) else None,
    )


def _say(turn: Turn, outcome: Outcome) -> list[traces.Step]:
    """Gives what is to be added to the trace, which already has a planner's reply."""
    message = Message(session=turn.session, role=Message.Role.AGENT, author="ledger")
    step = traces.Step(think="Close the turn.", check="The reply is a template filled from the records.")
    if isinstance(outcome, Replied | HandedOff):
        reply = outcome.reply
        message.text, message.is_a_miss = reply.text, reply.is_a_miss
        message.choices = quick_replies.for_reply(reply, turn.session)
        message.asks_for = Message.AsksFor.CLAIM if reply.asks_for == "reason" else reply.asks_for or ""
    match outcome:
        case ReachedLedger(refund_id):
            step.observe, step.check = [{"refund_id": refund_id}], "The ledger's notice is the reply."
        case Replied(_, author, card, own_words):
            message.text = "\n\n".join(filter(None, [own_words, message.text]))
            message.author, message.proposal = author, card
        case Stopped(rule, report, order_number):
            message.text = stopping.hand_over(turn.session, rule, report, order_number=order_number)
            step.phase, step.observe = "escalated", [report.model_dump()]
            step.check = f"Stopped by the rule {rule.name}, and handed to a person."
    if message.text:
        message.save()
    step.act = [{"reply": message.text}] if message.text else []
    return [step] if message.author == "ledger" else []
