"""The sum that a request asks for, told apart from prices and from the figures in an item's name."""

from dataclasses import replace

from agent.dialogue.conversation import Conversation
from agent.dialogue.local_reader import orders
from agent.dialogue.understanding import OrderRequest
from agent.reading import Cue, Reading
from agent.reading.text import fold, tidy, words
from refunds.claims import goods
from refunds.models import Order, Refund

SMALLEST_STRAY_PAISE = 100_00  # below this a loose number is a size or a count


def add_to(request: OrderRequest, order: Order | None, said: Reading, conversation: Conversation) -> None:
    text, expecting = fold(tidy(conversation.text)), conversation.state.expecting
    in_view = [order] if order else list(conversation.orders.values())[:20]
    items = [item for each in in_view for item in goods.items_of(each)]
    in_names = {int(word) * 100 for item in items for word in words(str(item)) if word.isdigit()}
    prices = {each.total_paise for each in in_view} | {
        paise for i in items for paise in (i.paid_paise, i.paid_paise // i.quantity)
    }
    naming = {int(each.number) * 100 for each in in_view if each.number.isdecimal() and each.number in text} | in_names
    attempted = set(said.figures_paise) if said.amount_is_unclear else {said.amount_paise}
    loose = {
        paise for paise in said.figures_paise if paise in in_names & attempted and _stands_alone(paise, text, items)
    }
    if expecting == "amount" or (said.amount_has_currency and said.amount_paise not in in_names - loose):
        naming.discard(said.amount_paise or 0)
    elif loose and expecting != "items":
        request.amount_is_unclear = True
        return
    naming |= orders.prices_in(text, marked_only=True)
    if card := conversation.card:  # "why 50?" and "800 is too much" ask for neither sum
        others = set(said.figures_paise) - {card.amount_paise, card.fee_paise}
        if ("?" in text and not others) or "why" in said.concepts:
            return
        if len(others) == 1 and len(said.figures_paise) > 1 and min(others) < card.amount_paise and " or " not in text:
            said = replace(said, amount_paise=min(others), amount_is_unclear=False)
        naming |= {card.fee_paise, card.amount_paise}
    if expecting in ("order", "items") or (request.order_id and not said.order_ids):
        naming |= prices
    asked_paise = (
        None if said.amount_paise in naming or (expecting == "reason" and len(text) == 1) else said.amount_paise
    )
    # A figure that is no price and was not read as the amount may be the real one: "sorry, typo, 200".
    stray = {paise for paise in said.figures_paise if paise >= SMALLEST_STRAY_PAISE} - naming - prices - {asked_paise}
    is_doubtful = any(paise < max(prices, default=0) for paise in stray) and expecting not in ("order", "items")
    # Several prices only list the goods, but one that is no clear sum is more likely "deduct 599".
    harmless = naming | prices if len(said.figures_paise) > 1 else naming
    is_unclear = said.amount_is_unclear and not (attempted and attempted <= harmless and not conversation.card)
    is_unclear |= Cue.THE_REST in said.cues and expecting != "amount" and bool(attempted - naming - {None})
    if is_unclear or is_doubtful or (asked_paise is not None and asked_paise < Refund.SMALLEST_PAISE):
        request.amount_is_unclear = True
    else:
        request.amount_paise, request.wants_everything = asked_paise, said.wants_everything and asked_paise is None


def _stands_alone(paise: int, text: str, items: list[goods.Item]) -> bool:
    """Unlike the 500 of "the 500 ml bottle", which has more of the item's name beside it."""
    figure, said = str(paise // 100), ["", *words(text), ""]
    name = {word for item in items if figure in words(str(item)) for word in words(fold(str(item)))}
    return any(word == figure and name.isdisjoint({said[at - 1], said[at + 1]}) for at, word in enumerate(said))
