"""Knows a button's text when it comes back, in any language, so that no tap is left to a reader."""

from dataclasses import replace

from django.conf import settings
from django.utils import translation

from agent.dialogue import phrases, quick_replies
from agent.dialogue.conversation import Conversation
from agent.dialogue.items import Picker
from agent.dialogue.understanding import OrderRequest, Understanding
from agent.reading import Remark, Topic
from refunds.claims.kinds import CLAIMS, MEANT_BY

# Yes and no are not here, since the reader has them by rule.
_MENU = {
    "ask_refund": Understanding(wants_refund=True),
    "ask_status": Understanding(Topic.REFUND_STATUS),
    "ask_policy": Understanding(Topic.POLICY_QUESTION, subject="window"),
    "ask_person": Understanding(Topic.HUMAN),
    "ask_more": Understanding(remark=Remark.HELP),
    "appeal": Understanding(Topic.HUMAN, remark=Remark.APPEAL),
    "withdraw": Understanding(Topic.WITHDRAW, opposes=True),
}
_CLAIMS = {quick_replies.of_claim(name): name for name in CLAIMS} | MEANT_BY


def read(conversation: Conversation) -> Understanding | None:
    name, language = quick_replies.by_spelling().get(quick_replies.spelling(conversation.text), ("", None))
    if request := _answer(conversation, name):
        said = Understanding(Topic(request.claim or Topic.OTHER), wants_refund=True, requests=(request,))
    elif name in _MENU:
        said = _MENU[name]
    else:
        return None
    return replace(said, language=language, asks_for_money=said.wants_refund, is_a_tap=True)


def _answer(conversation: Conversation, name: str) -> OrderRequest | None:
    state, order = conversation.state, conversation.order
    if state.expecting == "items" and order and (picks := Picker(order, state.picks).tapped(conversation.text)):
        return OrderRequest(picks=picks)
    if state.expecting == "order" and (number := _order_tapped(conversation)):
        return OrderRequest(order_id=number)
    if name == "everything" and state.expecting == "amount":
        return OrderRequest(wants_everything=True)
    # Out of the blue, "Something else" asks for no refund.
    if name in _CLAIMS and (state.is_for_refund or _CLAIMS[name] != Topic.OTHER):
        return OrderRequest(claim=_CLAIMS[name], claim_as_read=_CLAIMS[name])
    return None


def _order_tapped(conversation: Conversation) -> str | None:
    spelling = quick_replies.spelling(conversation.text)
    meant = [number for number in conversation.orders if quick_replies.spelling(number) in spelling]
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            tapped = [n for n in meant if quick_replies.spelling(phrases.say("order", order=n)) == spelling]
        if len(tapped) == 1:
            return tapped[0]
    return None
