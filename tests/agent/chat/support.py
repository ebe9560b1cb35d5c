from agent.inbox import handoffs


def talk(chat, *texts):
    """Say each in turn, and return the last reply."""
    return [chat.say(text) for text in texts][-1]


def buttons(chat):
    return chat.read()["messages"][-1]["choices"]


def payouts(shop):
    return [(payout["order_id"], payout["amount_paise"]) for payout in shop.payouts()]


def case_of(chat):
    return handoffs.all_cases().filter(subject_id=chat.id).latest("opened_at")
