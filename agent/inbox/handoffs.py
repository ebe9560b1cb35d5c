"""A person takes a conversation over, replies in it, and hands it back."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone, translation

from agent.dialogue import phrases, transcripts
from agent.models import Message, Session, StaffReply, Takeover, Turn
from refunds import notices
from tenants import audit, cases
from tenants.access.staff import Permission, Staff
from tenants.errors import Conflict
from tenants.jobs import leases, outbox
from tenants.models import WorkItem

EMAIL_AFTER = timedelta(minutes=1)
LEASE = timedelta(minutes=1)


def all_cases() -> QuerySet[WorkItem]:
    return WorkItem.objects.filter(kind=WorkItem.Kind.HANDOFF)


def session_of(case: WorkItem) -> Session:
    return Session.objects.select_related("customer").get(pk=case.subject_id)


def take_over(case: WorkItem, *, staff: Staff) -> None:
    """From a colleague too, so that nobody's lunch leaves a customer waiting."""
    staff.require(Permission.HANDLE_CASES)
    session = session_of(case)
    with transcripts.writing_to(session):
        _check_open(case)
        # Without its lease, a turn that is running can neither reply nor have its tools write anything.
        session.turns.filter(finished_at=None).update(
            finished_at=timezone.now(), outcome=Turn.Outcome.HANDED_OFF, due_at=None, lease=""
        )
        if (before := _holder(case)) != staff.email:
            Takeover.objects.update_or_create(case=case, defaults={"session": session, "staff_email": staff.email})
            _record("case.taken_over", case, staff, before=before, after=staff.email)


def reply(case: WorkItem, text: str, *, staff: Staff, client_id: str = "") -> Message:
    """Replying takes the conversation over, unless a colleague has it. A resend is the same reply."""
    staff.require(Permission.HANDLE_CASES)
    session = session_of(case)
    text = transcripts.clean_text(text, session.customer)
    with transcripts.writing_to(session):
        if client_id and (first := session.messages.filter(client_id=client_id, text=text).first()):
            return first
        _check_open(case)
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
        StaffReply.objects.create(message=message, due_at=timezone.now() + EMAIL_AFTER)
        _record("case.answered", case, staff, message_id=message.pk)
    return message


def close(case: WorkItem, *, staff: Staff) -> None:
    """If a person had the conversation, this hands it back to the agent."""
    staff.require(Permission.HANDLE_CASES)
    session = session_of(case)
    with transcripts.writing_to(session):
        _check_open(case)
        _check_not_a_colleagues(case, staff)
        if _holder(case):
            with translation.override(session.customer.language):
                text = phrases.say("handed_back")
            Message.objects.create(session=session, role=Message.Role.AGENT, author="ledger", text=text)
            Session.objects.filter(pk=session.pk).update(wish={})  # whatever the agent last asked is long past
        cases.close_case(case, actor=staff.email)


def mark_read(messages: Sequence[Message]) -> None:
    if from_staff := [message.pk for message in messages if message.role == Message.Role.STAFF]:
        unread = StaffReply.objects.filter(pk__in=from_staff, read_at=None)
        if unread.exists():  # so that polling takes no write lock
            unread.update(read_at=timezone.now(), due_at=None, lease="")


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


def _holder(case: WorkItem) -> str | None:
    return Takeover.objects.filter(case=case).values_list("staff_email", flat=True).first()


def _check_open(case: WorkItem) -> None:
    case.refresh_from_db()
    if case.closed_at:
        raise Conflict("case_closed", f"This case was closed by {case.closed_by}, and the agent has the chat again.")


def _check_not_a_colleagues(case: WorkItem, staff: Staff) -> None:
    if (holder := _holder(case)) not in (None, staff.email):
        raise Conflict("case_taken", f"{holder} has this conversation. Take it over first.")


def _record(action: str, case: WorkItem, staff: Staff, **data: object) -> None:
    audit.record(action, actor=staff.email, order_number=case.order_number, case_id=case.pk, **data)
