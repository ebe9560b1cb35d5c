"""A person takes a conversation over, replies in it, and hands it back."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone, translation

from agent.dialogue import masking, phrases, transcripts
from agent.models import Message, Session, StaffReply, Takeover, Turn
from refunds import notices
from tenants import audit, cases
from tenants.access.staff import Permission, Staff
from tenants.errors import Conflict
from tenants.jobs import leases, outbox
from tenants.models import WorkItem
from tenants.scope import current_tenant

EMAIL_AFTER = timedelta(minutes=1)
IDLE_AFTER = timedelta(minutes=30)
LEASE = timedelta(minutes=1)


def all_cases() -> QuerySet[WorkItem]:
    return WorkItem.objects.filter(kind=WorkItem.Kind.HANDOFF)


def session_of(case: WorkItem) -> Session:
    return Session.objects.select_related("customer").get(pk=case.subject_id)


def check_open(case: WorkItem) -> None:
    case.refresh_from_db()
    if case.closed_at:
        raise Conflict("case_closed", f"This case was closed by {case.closed_by}, and the agent has the chat again.")


def set_assignee(case: WorkItem, email: str) -> None:
    """The caller holds the conversation's lock, and audits the change."""
    audit.lock_head(current_tenant())  # always before a case: see `tenants.cases`
    case.assigned_to = email
    case.save(update_fields=["assigned_to"])


def take_over(case: WorkItem, *, staff: Staff) -> None:
    """From a colleague too, so that nobody's lunch leaves a customer waiting. The case becomes theirs."""
    staff.require(Permission.HANDLE_CASES)
    session = session_of(case)
    with transcripts.writing_to(session):
        check_open(case)
        # Without its lease, a turn that is running can neither reply nor have its tools write anything.
        session.turns.filter(finished_at=None).update(
            finished_at=timezone.now(), outcome=Turn.Outcome.HANDED_OFF, due_at=None, lease=""
        )
        before = _holder(case)
        held = {"session": session, "staff_email": staff.email, "due_at": timezone.now() + IDLE_AFTER, "lease": ""}
        Takeover.objects.update_or_create(case=case, defaults=held)
        if before != staff.email:
            was_assigned_to = case.assigned_to or None
            set_assignee(case, staff.email)
            _record("case.taken_over", case, staff, before=before, after=staff.email, was_assigned_to=was_assigned_to)


def reply(case: WorkItem, text: str, *, staff: Staff, client_id: str = "") -> Message:
    """Replying takes the conversation over, unless a colleague has it. A resend is the same reply."""
    staff.require(Permission.HANDLE_CASES)
    session = session_of(case)
    text = masking.clean_text(text, session.customer, by_staff=True)
    with transcripts.writing_to(session):
        if client_id and (first := session.messages.filter(client_id=client_id, text=text).first()):
            return first
        check_open(case)
        _check_not_a_colleagues(case, staff)
        take_over(case, staff=staff)
        is_reused = session.messages.filter(client_id=client_id).exists()  # a stale form, with new words in it
        message = Message.objects.create(
            session=session,
            role=Message.Role.STAFF,
            author=staff.email,
            text=text,
            client_id="" if is_reused else client_id,
        )
        _see_it_arrives(message)
        _record("case.answered", case, staff, message_id=message.pk)
    return message


def close(case: WorkItem, *, staff: Staff) -> None:
    """Hands the conversation back to the agent. The customer was promised a reply, so is told if there is none."""
    staff.require(Permission.HANDLE_CASES)
    session = session_of(case)
    with transcripts.writing_to(session):
        check_open(case)
        _check_not_a_colleagues(case, staff)
        was_answered = session.messages.filter(role=Message.Role.STAFF, created_at__gte=case.opened_at).exists()
        was_held = Takeover.objects.filter(case=case).update(due_at=None, lease="")
        if was_held:
            _forget_the_question(session)
        message = _announce(case, session, "handed_back" if was_held and was_answered else "case_closed")
        if not was_answered:
            _see_it_arrives(message)
        cases.close_case(case, actor=staff.email)


def end_idle_takeover(case_id: str) -> None:
    """The case stays open, for anyone to take. What the customer wrote meanwhile was for a person, and stays so."""
    if (takeover := leases.claim(Takeover, case_id, duration=LEASE)) is None:
        return
    session = takeover.session
    with transcripts.writing_to(session), leases.holding(Takeover, case_id, takeover.lease):
        case = all_cases().get(pk=case_id)
        if case.closed_at:  # by an erasure
            leases.reschedule(takeover, after=None)
            return
        takeover.delete()
        _forget_the_question(session)
        _announce(case, session, "stepped_away")
        audit.record(
            "case.takeover_lapsed",
            actor=audit.SYSTEM,
            order_number=case.order_number,
            case_id=case.pk,
            before=takeover.staff_email,
            after=None,
        )


def mark_read(messages: Sequence[Message]) -> None:
    """Fetch them with their `delivery`. Unless one is unread this makes no query, so polling takes no write lock."""
    if unread := [message.pk for message in messages if hasattr(message, "delivery") and not message.delivery.read_at]:
        StaffReply.objects.filter(pk__in=unread, read_at=None).update(read_at=timezone.now(), due_at=None, lease="")


def email_if_unread(message_id: int) -> None:
    if (delivery := leases.claim(StaffReply, message_id, duration=LEASE)) is None:
        return
    message = delivery.message
    customer = message.session.customer
    case = message.session.handoff_cases().filter(opened_at__lte=message.created_at).latest("opened_at")
    with leases.holding(StaffReply, delivery.pk, delivery.lease), translation.override(customer.language):
        outbox.queue(
            key=f"reply_{message.pk}_unread",
            to=customer.email,
            subject=phrases.say("staff_subject", case=case.pk),
            body=notices.letter(customer.name, phrases.say("staff_letter", text=message.text, case=case.pk)),
            customer_id=customer.pk,
            order_number=case.order_number,
        )
        StaffReply.objects.filter(pk=delivery.pk).update(emailed_at=timezone.now(), due_at=None, lease="")


def _announce(case: WorkItem, session: Session, phrase: str) -> Message:
    with translation.override(session.customer.language):
        text = phrases.say(phrase, case=case.pk)
    return Message.objects.create(session=session, role=Message.Role.AGENT, author="ledger", text=text)


def _see_it_arrives(message: Message) -> None:
    StaffReply.objects.create(message=message, due_at=timezone.now() + EMAIL_AFTER)


def _forget_the_question(session: Session) -> None:
    """Whatever the agent asked before a person took over is long past."""
    Session.objects.filter(pk=session.pk).update(wish={})


def _holder(case: WorkItem) -> str | None:
    return Takeover.objects.filter(case=case).values_list("staff_email", flat=True).first()


def _check_not_a_colleagues(case: WorkItem, staff: Staff) -> None:
    if (holder := _holder(case)) not in (None, staff.email):
        raise Conflict("case_taken", f"{holder} has this conversation. Take it over first.")


def _record(action: str, case: WorkItem, staff: Staff, **data: object) -> None:
    audit.record(action, actor=staff.email, order_number=case.order_number, case_id=case.pk, **data)
