"""What customers and reviewers do during the chaos. A story returns each total that it would be right to have paid."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from multiprocessing.pool import ThreadPool
from uuid import uuid4

from tests.chaos import waits
from tests.chaos.callers import Chat, Reviewer, proposal_in
from tests.chaos.stack import SHOPS, Order

THRESHOLD_PAISE = 50_000_00
MOST_ASKS = 5


class Scene:
    def __init__(self, stack, record, order):
        self.stack, self.record, self.order, self.total = stack, record, order, order.total_paise
        self.complaint = f"My order {order.number} arrived very late. I'd like a refund."
        self.chat = self.new_chat()

    def new_chat(self):
        return Chat(self.stack, self.record, self.order)

    def reviewer(self, number=0):
        return Reviewer(self.stack, self.record, self.order.shop, number=number)

    def ask(self, text=None):
        """A turn that a fault cuts short may rightly end with a person, so the customer tries again."""
        for _ in range(MOST_ASKS):
            if refund_id := proposal_in(replies := self.chat.say(text or self.complaint)):
                return refund_id
            self.record.counts["requests that had to be asked again"] += 1
        raise AssertionError(f"No refund was offered. The last answer was {replies}.")

    def refund(self, text=None):
        refund_id = self.ask(text)
        assert self.chat.tap(refund_id), "The confirmation was refused."
        return refund_id

    def wait_until_paid(self, refund_id):
        self.chat.wait_until(lambda _: self.chat.status_of(refund_id) == "processed", f"{refund_id} is paid")

    def send_to_review(self):
        reviewer = self.reviewer()
        return reviewer, reviewer.packet_of(self.refund())


def at_once(*actions):
    with ThreadPool(len(actions)) as pool:  # unlike an executor's, its threads don't outlast a Ctrl-C
        return pool.map(lambda action: action(), actions)


def plain(scene):
    scene.refund()
    return {scene.total}


def typed_yes(scene):
    refund_id = scene.ask()
    scene.chat.say("yes")
    if scene.chat.status_of(refund_id) == "awaiting_customer":
        scene.record.counts["requests that had to be asked again"] += 1
        scene.chat.tap(refund_id)
    scene.record.confirmed.add(refund_id)
    return {scene.total}


def everything_sent_twice(scene):
    tabs, client_id = [scene.chat, scene.chat.another_tab()], uuid4().hex
    message_id, _ = at_once(*(partial(tab.send, scene.complaint, client_id) for tab in tabs))
    refund_id = proposal_in(scene.chat.replies_to(message_id)) or scene.ask()
    at_once(*(partial(tab.tap, refund_id) for tab in tabs))
    return {scene.total}


def charged_twice(scene):
    scene.refund(f"I was charged twice for order {scene.order.number}. Please refund the extra charge.")
    return {scene.total}


def the_same_part_twice(scene):
    """Two refunds that look alike, and are both owed."""
    request = f"Order {scene.order.number} came late. Please refund ₹100 of it."
    scene.wait_until_paid(scene.refund(request))
    scene.refund(request)
    return {200_00}


def asks_again(scene):
    scene.refund()
    _take_any_offer(scene, scene.chat)
    return {scene.total}


def two_chats_race(scene):
    other, refund_id = scene.new_chat(), scene.ask()
    at_once(partial(scene.chat.tap, refund_id), partial(_take_any_offer, scene, other))
    return {scene.total}


def _take_any_offer(scene, chat):
    if refund_id := proposal_in(chat.say(scene.complaint)):
        chat.tap(refund_id)


def turns_it_down(scene):
    scene.chat.tap(scene.ask(), accept=False)
    return {0}


def withdraws_as_it_is_paid(scene):
    scene.refund()
    replies = scene.chat.say("Please withdraw my refund request.")
    return {0} if any("I have withdrawn" in reply["text"] for reply in replies) else {0, scene.total}


def approved(scene):
    reviewer, packet = scene.send_to_review()
    assert reviewer.decide(packet, "approve")
    return {scene.total}


def edited(scene):
    reviewer, packet = scene.send_to_review()
    assert reviewer.decide(packet, "edit", amount_paise=scene.total // 2)
    return {scene.total // 2}


def edited_and_reviewed_again(scene):
    editor, packet = scene.send_to_review()
    assert editor.decide(packet, "edit", amount_paise=THRESHOLD_PAISE + 1)
    assert scene.reviewer(1).decide(editor.packet_of(packet["refund_id"]), "approve")
    return {THRESHOLD_PAISE + 1}


def rejected(scene):
    reviewer, packet = scene.send_to_review()
    assert reviewer.decide(packet, "reject", customer_reason="It arrived on time.")
    return {0}


def two_reviewers_race(scene):
    reviewer, packet = scene.send_to_review()
    is_approved, is_rejected = at_once(
        partial(reviewer.decide, packet, "approve", has_a_rival=True),
        partial(scene.reviewer(1).decide, packet, "reject", has_a_rival=True, customer_reason="It arrived on time."),
    )
    return {scene.total} if is_approved else {0} if is_rejected else {0, scene.total}


@dataclass(frozen=True)
class Story:
    play: Callable
    weight: int
    sure_refunds: int = 1
    is_large: bool = False
    is_cash: bool = False
    charges: Callable = lambda total: ()


STORIES = [
    Story(plain, 50),
    Story(plain, 10, charges=lambda total: (total // 2, total // 3, total - total // 2 - total // 3)),
    Story(typed_yes, 6),
    Story(everything_sent_twice, 6),
    Story(charged_twice, 3, charges=lambda total: (total, total)),
    Story(the_same_part_twice, 4, sure_refunds=2),
    Story(asks_again, 3),
    Story(two_chats_race, 4),
    Story(turns_it_down, 1, sure_refunds=0),
    Story(withdraws_as_it_is_paid, 1, sure_refunds=0),
    Story(approved, 5, is_large=True),
    Story(approved, 2, is_large=True, charges=lambda total: (total // 2, total - total // 2)),
    Story(edited, 2, is_large=True),
    Story(edited_and_reviewed_again, 2, is_large=True),
    Story(rejected, 2, sure_refunds=0, is_large=True),
    Story(two_reviewers_race, 2, sure_refunds=0, is_large=True),
    Story(waits.sends_a_photo, 4),
    Story(waits.answers_a_question, 3, is_large=True),
    Story(waits.returns_it, 4),
    Story(waits.cancels_in_time, 4),
    Story(waits.cancels_too_late, 2, sure_refunds=0),
    Story(waits.is_paid_in_a_batch, 3, is_cash=True),
]


def plan(refunds, *, seed):
    """Each order with its story: every story once, and then enough at random to be sure of that many refunds."""
    chance, planned = random.Random(seed), {}
    while refunds > 0:
        [story] = STORIES[len(planned) :][:1] or chance.choices(STORIES, [story.weight for story in STORIES])
        shop = chance.choice(list(SHOPS))
        total = chance.randrange(60_000_00, 90_000_00) if story.is_large else chance.randrange(300_00, 9_000_00)
        planned[
            Order(shop, f"{shop[0].upper()}-{100_000 + len(planned)}", total, story.charges(total), story.is_cash)
        ] = story
        refunds -= story.sure_refunds
    return planned


def play(story, order, stack, record):
    try:
        record.owed_paise[order.number] = story.play(Scene(stack, record, order))
    except Exception as error:
        record.unfinished.append(f"{order.number} ({story.play.__name__}): {error!r}")
