import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal import auth as totp
from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from tenants.models import AuditEvent, Budget, Membership, Platform, Switch, Tenant, User
from tenants.scope import all_tenants
from tenants.spend import budgets
from tests.conftest import PRIYA_ASKS
from tests.nimbus.onboarding.support import create_tenant, join, link_in
from tests.people import Browser

REGISTERED = [model for model in apps.get_models() if admin.site.is_registered(model)]


@pytest.fixture
def operator(db, tenant):
    browser = Browser()
    browser.force_login(User.objects.get(email=db["admin"]["email"]))
    return browser


def url(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def first(model):
    with all_tenants():
        return model._default_manager.first()


def test_every_page_opens(operator, waiting_suresh):
    for model in REGISTERED:
        assert operator.get(url(model, "changelist")).status_code == 200
        assert operator.get(url(model, "add")).status_code in (200, 403)
        if row := first(model):
            assert operator.get(url(model, "change", row.pk), follow=True).status_code == 200


def test_the_ledger_packets_policy_and_audit_cannot_be_changed(operator, waiting_suresh):
    models = {model.__name__: model for model in REGISTERED}

    for model in (models[name] for name in ("Refund", "ApprovalPacket", "Policy", "AuditEvent")):
        row = first(model)
        for page in (url(model, "add"), url(model, "change", row.pk), url(model, "delete", row.pk)):
            assert operator.post(page, {"post": "yes"}).status_code == 403


def test_budgets_show_spend_and_projection_and_warn_above_the_ceiling(operator):
    budgets.record_cost(budgets.reserve(1), 40_000 * 1_000_000)

    page = operator.get(url(Budget, "changelist")).text

    assert "₹40,000 (40%)" in page
    assert "₹1,20,000, over the limit" in page  # it is the 10th of 30 days
    assert "more than the platform" in page


def test_a_budget_is_typed_in_rupees_and_its_change_is_audited(operator, shop):
    change = url(Budget, "change", Budget.objects.get().pk)

    assert "Enter an amount in rupees" in operator.post(change, {"monthly_paise": "lots"}).text
    operator.post(change, {"monthly_paise": "2 lakh", "model_calls_per_minute": 1200})

    [event] = shop.audit(action="budget.changed")
    assert event["actor"] == "admin@example.com"
    assert [event["data"][side]["monthly_paise"] for side in ("before", "after")] == [1_00_000_00, 2_00_000_00]


def test_changes_that_belong_to_no_tenant_go_to_the_platforms_chain(operator):
    operator.post(url(Platform, "change", first(Platform).pk), {"monthly_ceiling_paise": "5 lakh", "inr_per_usd": "91"})

    with all_tenants():
        assert AuditEvent.objects.filter(tenant=None).latest("seq").data["after"]["inr_per_usd"] == "91"


def test_removing_a_role_is_audited_and_takes_effect_at_once(operator, shop, lead):
    operator.post(url(Membership, "delete", Membership.objects.get(role="finance_lead").pk), {"post": "yes"})

    assert shop.audit(action="role.removed")[0]["data"]["before"]["user"] == lead.email
    assert lead.http.get(lead.url).status_code == 404


def test_a_switch_works_with_no_deploy(operator, tenant, shop, priya, clock):
    operator.post(url(Switch, "add"), {"tenant": tenant.pk, "kind": "payouts"})
    priya.refund(PRIYA_ASKS)
    assert shop.paid() == []

    operator.post(url(Switch, "delete", Switch.objects.get().pk), {"post": "yes"})
    clock.wait(seconds=15)

    assert shop.paid() == [6_400_00]
    assert [e["action"] for e in shop.audit() if e["action"].startswith("switch.")] == ["switch.set", "switch.cleared"]


def test_a_tenants_staff_cannot_enter_and_its_login_is_the_consoles(lead):
    assert lead.http.get("/admin/", follow=True).status_code == 403
    assert Browser().get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"


def test_changes_to_an_address_reach_the_chains_of_its_users_tenants(operator, shop, acme, lead):
    user = User.objects.get(email=lead.email)
    operator.post(url(EmailAddress, "add"), {"user": user.pk, "email": "second@example.com"})
    address = EmailAddress.objects.get(email="second@example.com")
    elsewhere = User.objects.exclude(pk=user.pk).first()
    operator.post(url(EmailAddress, "change", address.pk), {"user": elsewhere.pk, "email": "third@example.com"})
    operator.post(url(EmailAddress, "changelist"), {"action": "make_verified", "_selected_action": address.pk})
    operator.post(url(EmailAddress, "delete", address.pk), {"post": "yes"})

    events = [event for event in shop.audit() if event["action"].startswith("email_address.")]
    assert [event["action"].partition(".")[2] for event in events] == ["added", "changed", "removed"]
    assert {event["actor"] for event in events} == {"admin@example.com"}
    assert events[1]["data"]["after"] == events[2]["data"]["before"]
    assert (events[1]["data"]["after"]["user"], events[1]["data"]["after"]["email"]) == (
        lead.email,
        "third@example.com",
    )
    assert acme.audit(action="email_address.added") == []


def test_an_authenticator_can_only_be_removed_which_is_audited_without_its_secret(operator, shop, lead):
    row = totp.TOTP.activate(User.objects.get(email=lead.email), totp.generate_totp_secret()).instance

    assert row.data["secret"] not in operator.get(url(Authenticator, "change", row.pk)).text
    for page in (url(Authenticator, "add"), url(Authenticator, "change", row.pk)):
        assert operator.post(page).status_code == 403
    operator.post(url(Authenticator, "delete", row.pk), {"post": "yes"})

    [event] = shop.audit(action="authenticator.removed")
    assert event["data"]["before"] == {"id": row.pk, "user": lead.email, "type": "totp"}


def test_a_replaced_address_is_audited_and_gets_no_reset_link(operator, shop, lead, mailoutbox):
    user = User.objects.get(email=lead.email)
    EmailAddress.objects.get_or_create(user=user, email=lead.email)

    operator.post(url(User, "change", user.pk), {"email": "new@example.com", "is_active": "on"})
    Browser().post("/accounts/password/reset/", {"email": lead.email})

    assert mailoutbox == []
    assert shop.audit(action="user.changed")[0]["data"]["before"]["email"] == lead.email


def test_an_owner_can_be_invited_again_until_one_has_joined(operator, settings):
    settings.NIMBUS_SENDS_MAIL = False
    lost = create_tenant()
    change = url(Tenant, "change", Tenant.objects.get(slug="kettles").pk)
    form = {field.name: field.value() for field in operator.get(change).context["adminform"].form if field.value()}

    page = operator.post(change, form | {"owner": "meera@example.com"}, follow=True).text

    assert "No mail server is set" in page
    assert [join(link)[1].status_code for link in (lost, link_in(page))] == [404, 302]
    assert "owner" not in operator.get(change).context["adminform"].form.fields
