import re

import pytest
from django.core.management import CommandError
from django.urls import reverse

from nimbus.policy_editor import disagreements
from refunds.claims.rules import rule_for, window_days
from refunds.models import Chunk
from refunds.policy import versions as policy_versions
from tenants.models import Budget, Membership, Tenant, User
from tenants.scope import tenant_scope
from tests.nimbus.onboarding.support import create_tenant, join, link_in
from tests.people import Browser, Shop
from tests.refunds.gateways.support import command


def kettles():
    return tenant_scope(Tenant.objects.get(slug="kettles"))


@pytest.fixture
def operator(db):
    browser = Browser()
    browser.force_login(User.objects.get(email=db["admin"]["email"]))
    return browser


def test_a_new_tenant_reviews_even_one_rupee_and_its_checklist_follows_what_it_has(asha, vendors):
    assert (asha.http.get("/").url, asha.ticked()) == ("/console/kettles/settings/", [])
    key = asha.post("keys", name="Shop").context["new_key"]
    secret = asha.http.post(reverse("agent:embedding", args=["kettles"]), {"rotation": "start"}).context["new_secret"]
    shop = Shop("kettles", {"api_key": key, "widget_secret": secret})
    shop.post_order("K1", 1_00)
    shop.chat().refund("Refund order K1, it was late")
    assert (shop.statuses("K1"), shop.paid(), asha.ticked()) == (["awaiting_approval"], [], ["Orders"])

    assert "no active finance reviewer" in asha.post("gateway", query="?kind=stripe", **vendors["stripe"].keys).text
    asha.set_roles(asha.email, "owner", "finance_lead")
    asha.post("widget", origins="https://kettles.example.com", colour="#0f766e")
    assert asha.ticked() == ["Team", "Orders", "Widget"]

    asha.post("gateway", query="?kind=stripe", **vendors["stripe"].keys)
    with kettles():
        policy_versions.publish(region="ANY", window_days=30, actor=asha.email)
    assert asha.ticked() == ["Team", "Policy", "Orders", "Widget", "Gateway"]


@pytest.mark.parametrize(("flags", "late_pays"), [((), "order"), (("--starter", "physical"), "shipping")])
def test_each_clause_that_a_starter_policy_cites_says_what_its_figures_and_rules_do(db, flags, late_pays):
    create_tenant(flags=flags)

    with kettles():
        policy, text = policy_versions.current("US", "gold"), dict(Chunk.objects.values_list("clause", "text"))
        assert disagreements.find(policy.document.markdown, "ANY", [policy]) == []
        assert Budget.objects.get().monthly_paise == 2_000_00
    assert re.findall(r"\d+", text[policy.window_clause]) == [str(policy.window_days)]
    assert re.findall(r"\d+", text[policy.duplicate_clause]) == [str(policy.duplicate_window_days)]
    assert "balance" in text[policy.balance_clause]
    assert "chargeback" in text[policy.chargeback_clause]
    assert (policy.review_above_paise, policy.rules["late"]["pays"]) == (0, late_pays)
    for claim in policy.rules:
        rule = rule_for(policy, claim)
        days = None if rule.route == "person" else window_days(policy, claim, rule)
        assert re.findall(r"\d+", text[rule.clause]) == ([str(days)] if days else []), claim
        assert ("photo" in text[rule.clause]) == ("photo" in rule.needs), claim


def test_bad_input_is_one_line_and_makes_nothing(db):
    for given, cause in [
        ({"slug": "Kettles"}, "SLUG: A slug is lower-case"),
        ({"slug": "a/b"}, "SLUG: A slug is lower-case"),
        ({"slug": "k" * 41}, "at most 40"),
        ({"slug": "acme"}, "this slug already"),
        ({"name": " "}, "--name: This field is required"),
        ({"name": "K\udcff"}, "--name: The name holds"),
        ({"owner": "asha"}, "--owner: Enter a valid email"),
        ({"owner": "asha@ex\u0430mple.com"}, "--owner: Write the address with plain"),
    ]:
        with pytest.raises(CommandError, match=cause) as refusal:
            create_tenant(**given)
        assert "\n" not in str(refusal.value)
    assert set(Tenant.objects.values_list("slug", flat=True)) == {"nimbuspay", "acme", "loom"}


def test_the_operator_can_replace_the_first_link_only_until_an_owner_has_joined(db):
    lost, again = create_tenant(), ("create_tenant", "kettles", "--owner", "asha@example.com", "--invite-again")

    link = link_in(command(*again)[0])

    assert join(lost)[1].status_code == 404
    assert join(link)[1].url == "/console/kettles/settings/"
    with pytest.raises(CommandError, match="has an owner"):
        command(*again)


def test_admin_makes_the_same_tenant_and_shows_the_link_once(operator, mailoutbox):
    form = {"slug": "kettles", "name": "Kettles", "plan": "enterprise", "time_zone": "Asia/Kolkata", "owner": "a@b.in"}
    assert "A slug is lower-case" in operator.post("/admin/tenants/tenant/add/", form | {"slug": "K"}).text

    link = link_in(operator.post("/admin/tenants/tenant/add/", form, follow=True).text)
    operator.post("/admin/tenants/tenant/add/", form | {"slug": "kurtas", "starter": "physical"})

    assert link in mailoutbox[0].body
    assert link not in operator.get("/admin/tenants/tenant/").text
    assert join(link)[1].url == "/console/kettles/settings/"
    with kettles():
        assert policy_versions.current("IN", "standard").review_above_paise == 0
    with tenant_scope(Tenant.objects.get(slug="kurtas")):
        assert policy_versions.current("IN", "standard").rules["late"]["pays"] == "shipping"


def test_admin_cannot_remove_the_last_owner(operator, tenant):
    route = f"/admin/tenants/membership/{Membership.objects.get(role='owner').pk}"

    assert "leave no owner" in operator.post(f"{route}/delete/", {"post": "yes"}).text
    assert operator.post(f"{route}/change/", {"role": "support"}).status_code == 403
    assert Membership.objects.filter(role="owner").exists()
