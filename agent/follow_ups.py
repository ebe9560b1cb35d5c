"""What a reply leaves behind for the next message: the question that is open, and buttons to answer it with."""

from django.utils import translation

from agent import choices, handoffs, phrases, transcripts, wishes
from agent.choices import Choice
from agent.endings import Ending, ReachedLedger, Replied
from agent.models import Message, Session
from agent.planners import Reply
from agent.planners.replies import Prompt
from agent.wishes import Ask, Wish

_BUTTONS_FOR = {"reason": ("delay", "duplicate", "courtesy"), "amount": ("everything",)}


def choices_for(reply: Reply, session: Session) -> list[Choice]:
    if isinstance(reply, Prompt) and reply.buttons:
        return choices.buttons(*reply.buttons)
    orders = session.customer.orders.order_by("-placed_at")
    if listed := reply.listed_order_ids:
        return choices.orders(sorted(orders.filter(number__in=listed), key=lambda order: listed.index(order.number)))
    if reply.asks_for == "order":
        return choices.orders(orders[: wishes.ORDERS_LISTED])
    if isinstance(reply, Prompt) and reply.offer not in (None, "more_help"):
        return choices.buttons("yes", "no")
    return choices.buttons(*_BUTTONS_FOR.get(reply.asks_for or "", ()))


def remember(session: Session, wish: Wish, ending: Ending) -> None:
    reply = ending.reply if isinstance(ending, Replied) else Reply("")
    prompt = reply if isinstance(reply, Prompt) else Prompt("")
    if prompt.settles_the_wish or prompt.offer == "withdrawal":
        wish = wish.settled()
    elif prompt.offer == "refund":
        wish = wish.turned_to(Ask(order_id=prompt.order_id), is_for_refund=False)
    keeps_the_list = prompt.offer != "withdrawal"
    left_open = {
        "expecting": reply.asks_for,
        "offer": prompt.offer,
        "listed_order_ids": list(reply.listed_order_ids) or (wish.listed_order_ids if keeps_the_list else []),
        "misses": wish.misses + 1 if reply.is_a_miss else 0,
        "refund_id": ending.refund_id if isinstance(ending, ReachedLedger) else wish.refund_id,
    }
    _keep(session, wish.model_copy(update=left_open))
    if wish.queue and (prompt.settles_the_wish or isinstance(ending, ReachedLedger)):
        offer_next_order(session)


def offer_next_order(session: Session) -> None:
    """Of several orders named at once, each is taken up when the one before it is settled."""
    if not Session.objects.filter(pk=session.pk, wish__has_key="queue").exists():
        return
    with transcripts.writing_to(session), translation.override(session.customer.language):
        session.refresh_from_db(fields=["wish"])
        wish, _ = wishes.standing(session)
        if wish.queue and not (wish.is_for_refund or wish.offer or handoffs.is_with_person(session)):
            Message.objects.create(
                session=session,
                role=Message.Role.AGENT,
                author="ledger",
                text=phrases.say("next_order", order=wish.queue[0].order_id),
                choices=choices.buttons("yes", "no"),
            )
            _keep(session, wish.model_copy(update={"offer": "next_order"}))


def _keep(session: Session, wish: Wish) -> None:
    session.wish = wish.model_dump(mode="json", exclude_defaults=True)
    session.save(update_fields=["wish"])
