"""Knows a button's text when it comes back, in any language, so that no tap is left to the statistical reader."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.utils import translation

from agent.dialogue import phrases, quick_replies
from agent.dialogue.items import Picker, Picks
from agent.dialogue.state import DialogueState
from agent.reading import Act, Intent, Reading
from refunds.claims.kinds import CLAIMS, MEANT_BY
from refunds.models import Order, Reason

_A_REQUEST = Reading(
    intent=Intent.REFUND_REQUEST,
    sure=True,
    act=None,
    reason=None,
    reason_is_sure=False,
    amount_paise=None,
    amount_is_unclear=False,
    wants_everything=False,
    order_ids=(),
    unknown_order_id=None,
    wants_latest_order=False,
    list_position=None,
    language="en",
    language_is_sure=False,
    cues=frozenset(),
)
# Yes and no are not here, since the reader has them by rule.
_MENU: dict[str, dict[str, Any]] = {
    "ask_refund": {},
    "ask_status": {"intent": Intent.REFUND_STATUS},
    "ask_policy": {"intent": Intent.POLICY_QUESTION},
    "ask_person": {"intent": Intent.HUMAN},
    "appeal": {"intent": Intent.HUMAN, "act": Act.APPEAL},
}
_CLAIMS = {quick_replies.of_claim(name): name for name in CLAIMS} | MEANT_BY


@dataclass(frozen=True)
class Tap:
    reading: Reading
    picks: Picks | None = None
    is_an_answer: bool = True  # which leaves a model nothing to judge


def read(text: str, state: DialogueState, orders: Mapping[str, Order]) -> Tap | None:
    order, spelling = orders.get(state.order_id or ""), quick_replies.spelling(text)
    if state.expecting == "items" and order and (picks := Picker(order, state.picks).answer(text)):
        return Tap(_A_REQUEST, picks)
    if state.expecting == "order" and (number := _order_tapped(spelling, list(orders))):
        return Tap(replace(_A_REQUEST, order_ids=(number,)))

    name, language = quick_replies.by_spelling().get(spelling, ("", None))
    said = replace(_A_REQUEST, language=language, language_is_sure=True) if language else _A_REQUEST  # type: ignore[arg-type]
    if name in _MENU:
        return Tap(replace(said, **_MENU[name]), is_an_answer=False)
    if name == "everything" and state.expecting == "amount":
        return Tap(replace(said, wants_everything=True))
    # Out of the blue, "Something else" asks for no refund.
    if name in _CLAIMS and (state.is_for_refund or _CLAIMS[name] != MEANT_BY[Reason.COURTESY]):
        return Tap(replace(said, claim=_CLAIMS[name]))
    return None


def _order_tapped(spelling: str, numbers: list[str]) -> str | None:
    meant = [number for number in numbers if quick_replies.spelling(number) in spelling]
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            tapped = [n for n in meant if quick_replies.spelling(phrases.say("order", order=n)) == spelling]
        if len(tapped) == 1:
            return tapped[0]
    return None
