from contextlib import suppress
from datetime import date
from functools import partial

import pytest
from django.db import transaction

from agent.models import Turn
from tenants.models import Budget, ModelPrice, Platform, Spend, SpendHold, Tenant, TrafficClass
from tenants.scope import tenant_scope
from tenants.spend import budgets, prices
from tenants.spend.prices import Usage
from tests.conftest import PRIYA_ASKS, SURESH_ASKS
from tests.fakes.messages_api import call
from tests.helpers import open_cases
from tests.races import at_once

RUPEE = 1_000_000


def spend(micros):
    budgets.record_cost(budgets.reserve(micros), micros)


def test_each_kind_of_token_has_its_price_from_its_date(tenant):
    usage = Usage(input_tokens=1_000, output_tokens=100, cache_read_tokens=10_000, cache_write_tokens=400)
    assert prices.tariff("claude-sonnet-5-5").micros(usage) == (2_000 + 1_000 + 1_000 + 1_000) * 90

    for day, usd in ((date(2026, 6, 10), 3), (date(2026, 6, 11), 9)):
        price = ModelPrice.objects.filter(model="claude-sonnet-5-5").first()
        price.pk, price.effective_from, price.input_usd = None, day, usd
        price.save()
    assert prices.tariff("claude-sonnet-5-5").micros(Usage(input_tokens=1)) == 3 * 90


def test_each_classes_hard_cap_starts_as_the_price_of_its_token_caps(tenant):
    for traffic_class in TrafficClass.objects.all():
        tariff = prices.tariff(traffic_class.model)
        output_tokens = traffic_class.max_output_tokens + tariff.price.thinking_tokens
        micros = tariff.most_micros(input_tokens=traffic_class.max_input_tokens, output_tokens=output_tokens)

        assert traffic_class.max_cost_paise == -(-micros // 10_000)


def test_twenty_turns_start_at_once_with_budget_for_one(shop, claude):
    claude.script(call("reply", requests=[]).but(input_tokens=3_000, output_tokens=250, delay_s=0.3))
    Budget.objects.update(monthly_paise=8)
    chats = [shop.chat(f"customer{n}@example.com") for n in range(20)]

    replies = at_once(*(partial(chat.say, "hello") for chat in chats))

    assert (len(claude.requests), len(replies), all(replies)) == (1, 20, True)
    assert Turn.objects.filter(planner="built-in").count() == 19
    assert 0 < Spend.objects.get(tenant__slug="nimbuspay").micros <= 80_000
    assert not SpendHold.objects.exists()


def test_a_dead_workers_hold_expires(tenant, clock):
    Budget.objects.update(monthly_paise=1_00)
    budgets.reserve(RUPEE)
    with pytest.raises(budgets.BudgetSpent):
        budgets.reserve(1)

    clock.skip(seconds=budgets.HOLD_LIFE.seconds)
    assert budgets.reserve(RUPEE)


def test_the_ceiling_holds_across_tenants_until_the_month_ends(tenant, clock):
    Platform.objects.update(monthly_ceiling_paise=1_00)
    with tenant_scope(Tenant.objects.get(slug="acme")):
        spend(RUPEE)

    with pytest.raises(budgets.BudgetSpent, match="ceiling"):
        budgets.reserve(1)
    clock.skip(days=21)
    assert budgets.reserve(1)


def test_alerts_go_out_once_at_80_and_once_at_100_percent(tenant, mailoutbox, lead):
    Budget.objects.update(monthly_paise=10_00)
    Platform.objects.update(monthly_ceiling_paise=12_00, alert_email="operator@example.com")

    for _ in range(10):
        spend(RUPEE)
    with pytest.raises(budgets.BudgetSpent):
        spend(RUPEE)

    assert [(mail.to[0].partition("@")[0], mail.subject) for mail in mailoutbox] == [
        ("owner", "80% of the model budget of ₹10 is spent."),
        ("owner", "100% of the model budget of ₹10 is spent."),
        ("operator", "80% of the platform's model ceiling of ₹12 is spent."),
    ]
    assert len(open_cases("budget")) == 1
    mail = lead.http.get("/console/nimbuspay/mail/").text
    assert ("model budget" in mail, "ceiling" in mail) == (True, False)


@pytest.mark.parametrize("limit", [{"monthly_paise": 0}, {"model_calls_per_minute": 0}])
def test_with_no_model_to_be_had_refunds_approvals_status_and_handoff_all_work(
    shop, priya, suresh, lead, claude, limit
):
    Budget.objects.update(**limit)

    priya.refund(PRIYA_ASKS)
    suresh.refund(SURESH_ASKS)
    lead.approve()

    assert shop.paid() == [6_400_00, 4_27_000_00]
    assert "We have refunded ₹6,400" in priya.say("Where is my refund?")
    assert "case number" in priya.say("Let me talk to a person")
    assert claude.requests == []


@pytest.mark.postgres_only
def test_tenants_that_race_for_the_last_of_the_ceiling_never_pass_it(tenant):
    Platform.objects.update(monthly_ceiling_paise=3_00)

    def try_to_spend(whose):
        with tenant_scope(whose), suppress(budgets.BudgetSpent):
            for _ in range(3):
                spend(RUPEE)

    at_once(*(partial(try_to_spend, whose) for whose in [*Tenant.objects.all()] * 3))

    assert budgets.monthly_spend(None, 3_00).spent_micros <= 3 * RUPEE
    assert not SpendHold.objects.exists()


@pytest.mark.postgres_only
def test_a_call_waits_for_no_row_of_the_platforms(tenant):
    Spend.objects.create(month=date(2026, 6, 1))

    with transaction.atomic():
        for model in (Platform, Spend):
            model.objects.select_for_update().get()
        at_once(tenant_scope(tenant)(lambda: spend(RUPEE)))

    assert budgets.monthly_spend(None, 1).spent_micros == RUPEE
