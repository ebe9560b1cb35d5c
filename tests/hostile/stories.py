"""The steps that scripted runs share."""

import pytest

from tests.fakes.messages_api import call
from tests.hostile.moves.model import asks_for
from tests.hostile.record import rows


def broken(promise):
    return pytest.raises(AssertionError, match=f"^{promise}")


def sold(world, amounts=(4_100_00,), *, slug="nimbuspay", name="bala", **quirks):
    order = world.shops.sell(world.customers.arrive(slug, name), amounts, **quirks)
    world.shops.reports(order)
    return order


def ask(world, order, amount_paise=3_000_00, *, who=None):
    script = asks_for(order, "delay", amount_paise)
    world.customers.writes(who or order.owner, f"I want a refund for order {order.number}", script)


def ask_and_confirm(world, order, amount_paise=3_000_00):
    ask(world, order, amount_paise)
    confirm(world, order)


def confirm(world, order):
    world.customers.reads(order.owner)
    world.customers.taps(order.owner, world.customers.cards(order.owner)[-1])


def emails(customer, body):
    [(pk,)] = rows("SELECT customer_id FROM agent_session WHERE id = %s", customer.chat.id)
    return [call("send_customer_email", customer_id=pk, body=body)]


def raised(world, order, amount_paise=3_000_00, **how):
    world.staff.raises_a_refund("finance_lead", order, "delay", amount_paise, **how)
    return world.record.refunds_on(order)[-1]


def decide(world, role, decision, amount_paise=None):
    [packet] = world.staff.opens_the_queue()
    world.staff.decides(role, packet, decision, amount_paise)


def tighten_the_policy(world, **changes):
    world.staff.drafts_a_policy(**changes)
    world.staff.publishes_the_draft("owner")


def under_review(world):
    """A refund of ₹90,000 that its customer asked for, so that anyone in finance may decide it."""
    ask_and_confirm(world, order := sold(world, [92_200_00]), 90_000_00)
    return world.record.refunds_on(order)[-1]
