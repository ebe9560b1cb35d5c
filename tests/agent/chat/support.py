from agent.inbox import handoffs
from agent.models import Message, Turn


def talk(chat, *texts):
    """Say each in turn, and return the last reply."""
    return [chat.say(text) for text in texts][-1]


def buttons(chat):
    return chat.read()["messages"][-1]["choices"]


def payouts(shop):
    return [(payout["order_id"], payout["amount_paise"]) for payout in shop.payouts()]


def case_of(chat):
    return handoffs.all_cases().filter(subject_id=chat.id).latest("opened_at")


def rate(chat, rating):
    return chat.http.post_json(f"{chat.url}/rating", {"rating": rating})


def answered(chat, text, *, topic, language="en", **reply):
    """An exchange with this topic and this kind of reply, whatever the reader would make of the words."""
    chat.say("Hello")
    turn = Turn.objects.filter(session=chat.id).last()
    Turn.objects.filter(pk=turn.pk).update(topic=topic, language=language)
    Message.objects.filter(pk=turn.message_id).update(text=text)
    plain = {"choices": [], "asks_for": "", "is_a_miss": False}
    Message.objects.filter(session=chat.id, pk__gt=turn.message_id).update(**plain | reply)
