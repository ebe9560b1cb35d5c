"""Joins a message's reading, and the orders and items that it names, into one understanding."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from agent import reading
from agent.dialogue.conversation import Conversation
from agent.dialogue.items import Picks
from agent.dialogue.local_reader import amounts, claims, corrections, orders, parts, picks
from agent.dialogue.local_reader.parts import ERRANDS, Part, Stance
from agent.dialogue.understanding import OrderRequest, Understanding
from agent.reading import Cue, Intent, Reading, Remark, Topic
from agent.reading.items import Item, find_items
from agent.reading.text import fold, tidy, words
from refunds.claims import goods
from refunds.claims.kinds import CLAIMS

ORDERS_SEARCHED = 20  # for an item's name
ITEMS_SEARCHED = 200


def understand(conversation: Conversation) -> Understanding:
    said = _understand(conversation)
    if (afterwards := claims.retraction(conversation)) is None:
        return said
    last = _understand(replace(conversation, text=afterwards)) if afterwards else Understanding(remark=Remark.OBJECT)
    if last.topic == Topic.OTHER and last.requests and said.wants_refund:  # it mends the request, and the claim stands
        first = said.requests[0] if said.requests else OrderRequest()
        mended = [each.model_copy(update={"claim": first.claim, "rivals": first.rivals}) for each in last.requests]
        last = replace(last, topic=said.topic, wants_refund=True, requests=tuple(mended))
    return replace(last, opposes=True, language=said.language)


def _understand(conversation: Conversation) -> Understanding:
    state, text, numbers = conversation.state, conversation.text, list(conversation.orders)
    said = reading.read(
        text, order_ids=numbers, expecting=state.expecting, may_answer=bool(state.offer or conversation.last_refund)
    )
    pointed = said.order_ids or orders.pointed_at(said, conversation)
    claim = (said.claim if claims.changes_the_claim(said, conversation) else None) or state.claim
    items = _items_in_question(pointed, said, conversation)
    pieces = parts.split(
        text, said, items=items, order_ids=numbers, is_missing=claim in (Topic.MISSING_ITEM, Topic.NOT_RECEIVED)
    )
    said = claims.clarified(said, pieces, conversation)
    meant, fitting = _orders_meant(pointed, pieces, said, conversation)
    requests = tuple(_requests(meant, pieces, said, conversation))
    is_a_bare_cancel = corrections.is_a_bare_cancel(said, pieces)
    gives_up = corrections.gives_up(requests, said, conversation) and said.topic in (*CLAIMS, Topic.WITHDRAW)
    is_only_a_no = is_a_bare_cancel or gives_up
    return Understanding(
        topic=Topic.OTHER if is_only_a_no else said.topic,
        wants_refund=said.intent == Intent.REFUND_REQUEST and not is_only_a_no,
        is_sure=said.sure and not ((said.topic == Topic.WITHDRAW or is_a_bare_cancel) and "?" in text),
        remark=Remark.CANCEL_IT if is_a_bare_cancel else None if said.remark == Remark.NO and requests else said.remark,
        requests=() if gives_up or (is_a_bare_cancel and not said.names_amount) else requests,
        wrong=corrections.what_is_wrong(requests, pieces, said, conversation),
        opposes=corrections.opposes(said, requests, conversation),
        fitting_order_ids=fitting,
        names_an_unknown_order=bool(said.unknown_order_id) and not meant,
        cues=said.cues,
        subject=said.subject,
        asks_for_money=_asks_for_money(said, text),
        is_a_question="?" in text or "why" in said.concepts,
        says_only_cancel=is_a_bare_cancel,
        wavers=corrections.wavers(said, requests),
        language=said.language if said.language_is_sure else None,
    )


def _asks_for_money(said: Reading, text: str) -> bool:
    """Only in one message: of several, a later one may hesitate in words that we don't know."""
    return bool(said.concepts & {"refund", "money"} or said.names_amount) and not said.opposes and "\n" not in text


def _items_in_question(pointed: Sequence[str], said: Reading, conversation: Conversation) -> list[Item]:
    """Those of the orders that are named or in hand, unless the message names an item that is in none of them."""

    def items_of(numbers: Sequence[str]) -> list[Item]:
        found = ((number, item) for number in numbers for item in goods.items_of(conversation.orders[number]))
        return [Item(number, item.id, item.name, item.variant) for number, item in found][:ITEMS_SEARCHED]

    state, every = conversation.state, items_of(list(conversation.orders)[:ORDERS_SEARCHED])
    in_hand = pointed or ([conversation.order.number] if conversation.order and state.is_for_refund else [])
    if in_hand and (state.expecting == "items" or (len(pointed) == 1 and said.order_ids)):
        return items_of(in_hand)
    nouns = [each for each in find_items(words(fold(tidy(conversation.text))), every) if each.is_by_noun]
    is_elsewhere = any({item.order_id for item in each.items}.isdisjoint(in_hand) for each in nouns)
    return items_of(in_hand) if in_hand and not is_elsewhere else every


def _orders_meant(
    pointed: Sequence[str], pieces: Sequence[Part], said: Reading, conversation: Conversation
) -> tuple[list[str], tuple[str, ...]]:
    """Those that are plainly named; and, if there is none, those between which the words do not choose."""
    state, text = conversation.state, fold(tidy(conversation.text))
    others = [number for number in said.order_ids if conversation.card and number != conversation.card.order.number]
    if len(others) == 1 and said.opposes:  # no other order is in question, so it is named only to be meant
        return others, ()
    may_describe = state.expecting or conversation.card or said.claim != Topic.WRONG_ITEM
    naming = [
        each for each in pieces if each.said.order_ids or (each.mention and (each.mention.is_by_noun or may_describe))
    ]
    if conversation.card and {"wrong", "order"} <= said.concepts:
        naming = [each for each in naming if each.order_ids != [conversation.card.order.number]]
    # An item that is fine still tells which order this is, if nothing else does.
    hinting = [
        each for each in naming if each.stance == Stance.UNCLEAR or not (each.said.order_ids or state.is_for_refund)
    ]
    chosen = [
        each
        for each in naming
        if each.is_meant
        or (each.mention and each.said.order_ids)
        or (each.stance == Stance.UNCLEAR and Cue.ALL_ORDERS in said.cues)
    ]
    plain = [number for each in chosen for number in each.order_ids if each.said.order_ids or len(each.order_ids) == 1]
    if Cue.INSTEAD in said.cues and "instead of" not in text:
        plain = plain[-1:]
    possible = list(dict.fromkeys(number for each in chosen or hinting for number in each.order_ids))
    if not (said.order_ids or (len(pointed) > 1 and plain)):
        plain = list(pointed) or plain
    if plain or (len(possible) == 1):
        return list(dict.fromkeys(plain or possible)), ()
    if state.is_for_refund and state.order_id and not (possible or orders.prices_in(text, marked_only=True)):
        return [], ()
    was_asked = state.expecting == "order"
    among = possible or (was_asked and state.listed_order_ids) or list(conversation.orders)
    candidates = [conversation.orders[number] for number in among if number in conversation.orders]
    fitting = [order.number for order in orders.described(text, said, candidates, was_asked=was_asked)] or possible
    return (fitting, ()) if len(fitting) == 1 else ([], tuple(fitting))


def _requests(
    meant: Sequence[str], pieces: Sequence[Part], said: Reading, conversation: Conversation
) -> Iterator[OrderRequest]:
    """One for each order, or for each thing that is wanted on it. What is said once is for all."""
    state, numbers = conversation.state, list(conversation.orders)
    in_hand = conversation.order or (conversation.orders[numbers[0]] if len(numbers) == 1 else None)
    groups = _by_order_and_topic(meant, pieces) or [(None, None, list(pieces))]
    for number, own_reading, own in groups:
        order, request = conversation.orders[number] if number else in_hand, OrderRequest(order_id=number)
        is_another = number not in (None, state.order_id) and not (said.opposes or said.rivals or state.expecting)
        if own_reading and own_reading.topic in ERRANDS:
            request.topic = own_reading.topic
        elif own_reading or (said.claim and (is_another or claims.changes_the_claim(said, conversation))):
            request.claim, request.rivals = (own_reading or said).claim, (own_reading or said).rivals
        claim = request.claim or state.claim
        if order and order.items and state.expecting != "order":
            request.picks = picks.of(order, own, said, claim, conversation)
        elif not order and claim == Topic.CANCEL and picks.is_for_everything(said, claim, conversation):
            request.picks = Picks(is_done=True)
        own_words = ", ".join(piece.text for piece in own)
        corrects_a_sum = (
            conversation.card
            and said.amount_paise is None
            and max(said.figures_paise, default=0) >= amounts.SMALLEST_STRAY_PAISE
        )
        again = (
            reading.read(own_words, order_ids=numbers, expecting="amount" if corrects_a_sum else None)
            if groups[1:] or corrects_a_sum
            else said
        )
        amounts.add_to(request, order, again, conversation)
        if order and request.claim:
            request = claims.weighed(request, order, said, conversation)
        request.claim_as_read = None if request.rivals else request.claim
        if request != OrderRequest():
            yield request


def _by_order_and_topic(
    meant: Sequence[str], pieces: Sequence[Part]
) -> list[tuple[str | None, Reading | None, list[Part]]]:
    """A part that names nothing goes with the one before it. Parts keep their own readings only if these differ."""
    runs: list[list[Part]] = []
    for piece in pieces:
        if not runs or (piece.order_ids and any(each.order_ids for each in runs[-1])):
            runs.append([])
        runs[-1].append(piece)
    subjects = [next((piece for piece in run if piece.order_ids), run[0]) for run in runs]
    readings = [_own_reading(run) if subject.is_meant else None for subject, run in zip(subjects, runs, strict=True)]
    things = {subject.items or subject.said.order_ids for subject, own in zip(subjects, readings, strict=True) if own}
    are_several = len(meant) > 1 or (len(things) > 1 and all(isinstance(thing[0], Item) for thing in things if thing))
    do_differ = are_several and len({own.topic for own in readings if own}) > 1
    groups: dict[tuple[str, Topic | None], list[Part]] = defaultdict(list)
    for place, (subject, run) in enumerate(zip(subjects, runs, strict=True)):
        nearest = next(filter(None, [*readings[place:], *reversed(readings[:place])]), None)
        for number in set(meant) & set(subject.order_ids or meant):
            groups[number, nearest.topic if nearest and do_differ else None] += run
    by_topic = {own.topic: own for own in readings if own}
    found = [(number, by_topic[topic] if topic else None, run) for (number, topic), run in groups.items()]
    return [
        each
        for number in meant
        for each in [each for each in found if each[0] == number] or [(number, None, list(pieces))]
    ]


def _own_reading(run: Sequence[Part]) -> Reading | None:
    spoken = [piece.said for piece in run if not (piece.order_ids and piece.stance == Stance.BARE)]
    with_a_topic = [
        said for said in spoken if said.sure and (said.claim not in (None, Topic.OTHER) or said.topic in ERRANDS)
    ]
    return min(with_a_topic, key=lambda said: bool(said.rivals), default=None)
