from django.db import connection
from django.test.utils import CaptureQueriesContext

from agent import planners
from approvals import rota
from nimbus.onboarding import team
from refunds import gateways
from refunds.finance import gateway_accounts
from tenants.access import staff
from tenants.models import FINANCE_ROLES, Role, Tenant, User
from tests.conftest import WEDNESDAY_MORNING
from tests.nimbus.onboarding.support import Owner, error_beside, join
from tests.people import Browser
from tests.races import at_once, meet_after

HOURS = {"days": ["6", "7"], "opens": "10:00", "closes": "16:30", "timeout_minutes": "30"}


def change(shop, action):
    data = shop.audit(action=action)[-1]["data"]
    return data["before"], data["after"]


def test_an_owner_cannot_take_a_role_to_get_round_the_limits(owner, shop):
    Tenant.objects.update(finance_lead_limit_paise=1_000_00)
    owner.set_roles(owner.email, "owner", "finance_director")
    assert shop.audit(action="team.roles_changed") == []

    Tenant.objects.update(finance_lead_limit_paise=None)
    owner.set_roles(owner.email, "owner", "finance_director")
    assert len(shop.audit(action="team.roles_changed")) == 1


def test_a_leaver_is_out_at_once(owner, shop, lead, waiting_suresh):
    packet = lead.pending()

    owner.set_roles(lead.email)

    assert (lead.approve(packet).status_code, shop.paid()) == (404, [])
    assert change(shop, "team.member_removed") == ({"roles": ["finance_lead"]}, {"roles": []})


def test_there_is_always_an_owner(owner, lead):
    answer = owner.set_roles(owner.email, "auditor")
    assert "no owner" in error_beside(answer, "roles")
    assert answer.context["form"]["roles"].value() == ["auditor"]
    assert "no owner" in error_beside(owner.set_roles(owner.email), "roles")

    owner.set_roles(lead.email, "owner")
    assert owner.set_roles(owner.email, "auditor").url == "/"
    assert owner.get("team").status_code == 403


def test_two_owners_who_step_down_at_once_leave_one(owner, monkeypatch):
    ravi = Owner(join(owner.invite("ravi@example.com", "owner"))[0], "ravi@example.com", "nimbuspay")
    meet_after(monkeypatch, team, "check_can_lose")

    at_once(lambda: owner.set_roles(owner.email), lambda: ravi.set_roles(ravi.email))

    assert staff.holding(Role.OWNER).count() == 1


def test_a_real_gateway_always_has_a_reviewer(owner, vendors):
    owner.post("gateway", query="?kind=stripe", **vendors["stripe"].keys)
    *others, last = staff.holding(*FINANCE_ROLES)
    for user in others:
        owner.set_roles(user.email)

    assert "nobody to review" in error_beside(owner.set_roles(last.email, "support"), "roles")
    assert owner.set_roles(last.email, "finance_director").status_code == 302
    assert "Tick this" in error_beside(owner.post("gateway", query="?kind=sandbox"), "understood")
    owner.post("gateway", query="?kind=sandbox", understood="on")
    assert owner.set_roles(last.email).status_code == 302


def test_the_last_reviewer_leaving_during_the_connection_test_stops_the_gateway(owner, vendors, monkeypatch):
    def everyone_leaves(*_):
        for user in staff.holding(*FINANCE_ROLES):
            owner.set_roles(user.email)
        return []

    monkeypatch.setattr(gateway_accounts, "test_connection", everyone_leaves)

    assert "no active finance reviewer" in owner.post("gateway", query="?kind=stripe", **vendors["stripe"].keys).text
    assert gateways.current_account().is_sandbox


def test_the_team_page_makes_the_same_queries_for_any_team(owner):
    def queries():
        with CaptureQueriesContext(connection) as made:
            owner.get("team")
        return len(made)

    few = queries()
    for n in range(5):
        staff.grant(User.objects.create(email=f"{n}@example.com"), Role.SUPPORT, actor="system")
        owner.invite(f"new{n}@example.com", "support")
    assert queries() == few


def test_staffed_hours(owner, shop):
    for field, value in [("closes", "09:00"), ("opens", "25:00"), ("days", []), ("timeout_minutes", "-5")]:
        answer = owner.post("hours", **HOURS | {field: value})
        assert error_beside(answer, field)
        assert ('value="30"' if field == "closes" else 'value="16:30"') in answer.text

    owner.post("hours", **HOURS)

    assert rota.reviewer_role(Tenant.objects.get(slug="nimbuspay"), WEDNESDAY_MORNING) == Role.FINANCE_ONCALL
    before, after = change(shop, "tenant.changed")
    assert (before["staffed_days"], after["staffed_days"], after["review_timeout_s"]) == ("12345", "67", 1800)


def test_origins(owner, shop):
    def called_from(origin):
        return Browser().get("/api/v1/widget/nimbuspay", headers={"Origin": origin}).status_code

    answer = owner.post("widget", origins="https://shop.example.com/cart", colour="#0f766e")
    assert "not an origin" in error_beside(answer, "origins")
    assert 'value="#0f766e"' in answer.text
    assert called_from("https://shop.example.com") == 403

    owner.post("widget", origins="https://shop.example.com", colour="#0f766e")

    assert called_from("https://shop.example.com") == 200
    assert [side["origins"] for side in change(shop, "widget.changed")] == ["", "https://shop.example.com"]


def test_an_api_key_is_shown_once_and_rotated_with_no_gap(owner, shop):
    key = owner.post("keys", name="June").context["new_key"]
    new = Browser(headers={"Authorization": f"Api-Key {key}"})
    assert "this name already" in error_beside(owner.post("keys", name="June"), "name")
    assert [http.get("/api/v1/refunds").status_code for http in (shop.http, new)] == [200, 200]

    owner.post("revoke_key", shop.credentials["api_key"].partition(".")[0])

    assert [http.get("/api/v1/refunds").status_code for http in (shop.http, new)] == [401, 200]
    log = new.get("/api/v1/audit").text
    assert "api_key.revoked" in log
    assert key.partition(".")[2] not in log + owner.get("keys").text


def test_the_gateways_keys_are_tested_and_never_sent_back(owner, shop, vendors):
    keys = vendors["razorpay"].keys
    wrong = owner.post("gateway", query="?kind=razorpay", **keys | {"key_secret": "wrong"})
    assert "refused the key" in error_beside(wrong, "key_secret")
    assert keys["key_id"] in wrong.text
    spaced = owner.post("gateway", query="?kind=razorpay", **keys | {"key_id": "rzp test"})
    assert "no key has" in error_beside(spaced, "key_id")
    assert gateways.current_account().is_sandbox

    page = owner.http.get(owner.post("gateway", query="?kind=razorpay", **keys).url).text

    assert "/webhooks/razorpay/nimbuspay" in page
    assert change(shop, "gateway.changed") == ("sandbox", "razorpay")
    for secret in (keys["key_secret"], keys["webhook_secret"]):
        assert secret not in wrong.text + spaced.text + page + str(shop.audit())


def test_the_claude_key_is_used_and_never_shown(owner, shop):
    refused = owner.post("claude", key="dummy-key and more")
    assert "no key has" in error_beside(refused, "key")

    owner.post("claude", key=" dummy-key ")
    assert planners.api_key() == "dummy-key"
    assert "dummy-key" not in refused.text + owner.get("claude").text + str(shop.audit())

    owner.post("remove_claude_key")
    assert (planners.api_key(), change(shop, "claude_key.changed")) == (None, ("set", "none"))


def test_guests_codes_are_shown_as_off_with_no_mail_server_and_the_choice_is_kept(owner, settings):
    settings.NIMBUS_SENDS_MAIL = False

    page = owner.get("widget")
    assert not page.context["form"]["guests_may_sign_in"].value()
    assert "no mail server is set" in page.text
    assert owner.post("widget", origins="https://shop.example.com", colour="#112233").status_code == 302

    settings.NIMBUS_SENDS_MAIL = True
    assert owner.get("widget").context["form"]["guests_may_sign_in"].value()


def test_claudes_own_words_are_off_until_an_owner_turns_them_on(asha, shop):
    def is_on():
        return asha.get("claude").context["words_form"]["shows_own_words"].value()

    assert not is_on()
    assert "unlikely but not impossible" in asha.get("claude").text

    assert asha.post("own_words", shows_own_words="on", is_whole="True").status_code == 302
    assert asha.post("own_words").status_code == 400
    assert is_on()


def test_turning_own_words_off_is_audited_once_and_changes_one_tenant(owner, shop):
    for _ in range(2):
        owner.post("own_words", is_whole="True")

    assert len(shop.audit(action="tenant.changed")) == 1
    assert change(shop, "tenant.changed") == ({"shows_own_words": True}, {"shows_own_words": False})
    assert list(Tenant.objects.filter(shows_own_words=False).values_list("slug", flat=True)) == ["nimbuspay"]
