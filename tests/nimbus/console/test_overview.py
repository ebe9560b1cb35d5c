from datetime import timedelta

from django.utils import timezone

from agent.models import Turn
from tenants import audit
from tenants.jobs import switches
from tenants.models import AuditEvent, Budget, Switch
from tenants.spend import budgets
from tests.conftest import PRIYA_ASKS
from tests.nimbus.console.pages import follow, post, read


def test_the_figures_are_those_of_the_ledger(acme, priya, karthik, waiting_suresh, lead, clock):
    priya.refund(PRIYA_ASKS)
    acme.chat("priya@example.com").refund(PRIYA_ASKS)
    karthik.say("I want to talk to a person")
    clock.skip(minutes=7, seconds=20)
    lead.approve()

    page = read(lead, "console:overview")

    for expected in [
        "Paid ₹4,33,400 2 refunds",
        "Paid automatically 50%",
        "Median wait for review 7 min",
        "5 to 15 min 1",
        "Handoffs 1",
        "1 automatic, ₹6,400 1 reviewed, ₹4,27,000",
        "Duplicate 1 ₹4,27,000",
    ]:
        assert expected in page
    clock.skip(days=8)
    assert "Paid ₹0 0 refunds" in read(lead, "console:overview", days=7)


def test_each_class_reports_its_mean_cost_and_its_p95(priya, lead):
    for _ in range(20):
        priya.say("hello")
    for seconds, turn in enumerate(Turn.objects.all(), start=1):
        turn.traffic_class, turn.cost_micros = "faq", seconds * 2000
        turn.finished_at = turn.created_at + timedelta(seconds=seconds - 0.04)
        turn.save()

    assert "FAQ 20 turns ₹0.021 of ₹0.05 19.0 of 3 s" in read(lead, "console:overview")


def test_the_payout_switch_holds_money_under_a_banner_until_it_is_cleared(shop, priya, lead, clock):
    for _ in range(2):
        post(lead, "console:switch", kind="payouts", to="set", reason="The bank is down.")
    priya.refund(PRIYA_ASKS)

    assert "hold all payouts" in read(shop.staff("support"), "console:refunds")
    assert shop.paid() == []

    assert "hold all payouts" not in follow(lead, post(lead, "console:switch", kind="payouts", to="cleared"))
    clock.wait(minutes=1)
    assert shop.paid() == [6_400_00]


def test_a_budget_alert_is_shown_until_someone_closes_it(shop, lead):
    budgets.record_cost(budgets.reserve(1), 85_000 * 1_000_000)

    page = read(lead, "console:overview")
    assert "80% of the model budget" in page
    assert "₹85,000 of ₹1,00,000" in page

    case_id = shop.audit(action="case.opened")[0]["data"]["case_id"]
    assert "80% of the model budget" not in follow(lead, post(lead, "console:close_alert", case_id))


def test_a_decision_made_days_later_shows_at_once(waiting_suresh, lead, clock):
    clock.skip(days=2)
    assert "Under review 1 ₹4,27,000" in read(lead, "console:overview")

    lead.approve()

    page = read(lead, "console:overview")
    assert "Under review" not in page
    assert "Over 4 h 1" in page


def test_a_turn_that_is_answered_days_later_is_counted(priya, lead, clock):
    priya.say("hello")
    Turn.objects.update(traffic_class="faq", finished_at=None)
    clock.skip(days=2)
    assert "FAQ 0 turns" in read(lead, "console:overview")

    Turn.objects.update(finished_at=timezone.now())

    assert "FAQ 1 turn" in read(lead, "console:overview")


def test_counts_kept_before_a_restore_are_not_served_after_it(database, priya, lead, shop, clock):
    priya.refund(PRIYA_ASKS)
    clock.skip(days=2)
    assert "Paid ₹6,400" in read(lead, "console:overview")
    events = AuditEvent.objects.count()

    _, restore = database
    restore()
    for _ in range(events):
        audit.record("export.made", actor="system")

    assert "Paid ₹0" in read(shop.staff("finance_director"), "console:overview")


def test_the_figures_and_switches_do_not_need_the_cache(priya, lead, lose_the_cache):
    priya.refund(PRIYA_ASKS)
    lose_the_cache()

    assert "Paid ₹6,400 1 refund" in read(lead, "console:overview")
    assert "is set" in follow(lead, post(lead, "console:switch", kind="payouts", to="set"))


def test_a_budget_alert_follows_a_budget_that_has_been_raised(lead, clock):
    budgets.record_cost(budgets.reserve(1), 85_000 * 1_000_000)
    Budget.objects.update(monthly_paise=10_00_000_00)

    page = read(lead, "console:overview")

    assert "80% of" not in page
    assert "8% of the model budget of ₹10,00,000 is spent" in page


def test_a_switch_that_the_platform_has_set_is_shown_as_set(lead):
    switches.set_switch(Switch.Kind.PAYOUTS, tenant=None, actor="system")

    page = follow(lead, post(lead, "console:switch", kind="payouts", to="cleared"))

    assert "Hold all payouts Set for the whole platform" in page
    assert "still set for the whole platform" in page
