from allauth.mfa.totp.internal import auth as totp
from django.core import serializers

from tenants.access import invitations
from tenants.models import AuditEvent, Email, Invitation, Membership, User
from tests.nimbus.onboarding.support import PASSWORD, Owner, error_beside, join
from tests.people import Browser
from tests.races import at_once, meet_after

QUEUE = "/console/nimbuspay/"


def test_a_link_is_emailed_shown_once_stored_nowhere_and_works_once(owner, shop, mailoutbox):
    link = owner.invite("Ravi@example.com", "finance_lead", "support")

    assert (mailoutbox[0].to, link in mailoutbox[0].body) == (["ravi@example.com"], True)
    stored = serializers.serialize("json", [*Email.objects.all(), *Invitation.objects.all(), *AuditEvent.objects.all()])
    pages = owner.get("team").text + owner.http.get(f"{QUEUE}mail/{Email.objects.get().pk}/").text
    assert link.split("/")[-2] not in stored + pages
    assert Browser().get(link.replace("nimbuspay", "acme")).status_code == 404
    assert Browser().get(link).status_code == 200
    assert "too short" in error_beside(join(link, "short")[1], "password")
    assert "differ" in error_beside(Browser().post(link, {"password": PASSWORD, "again": "other"}), "again")

    ravi, landing = join(link)

    assert ravi.get(landing.url).context["staff"].roles == {"finance_lead", "support"}
    assert join(link, "somebody else's phrase")[1].status_code == 404
    [event] = shop.audit(action="invitation.accepted")
    assert (event["actor"], event["data"]["invited_by"]) == ("ravi@example.com", owner.email)
    assert f"Invited by {owner.email}" in owner.get("team").text


def test_a_link_stops_when_it_expires_is_replaced_or_is_withdrawn(owner, clock):
    expired = owner.invite("ravi@example.com", "support")
    clock.skip(days=7, seconds=1)
    assert join(expired)[1].status_code == 404
    assert "Expired" in owner.get("team").text

    replaced = owner.post("invite_again", invitations.waiting().get().pk).context["link"]
    withdrawn = owner.post("invite_again", invitations.waiting().get().pk).context["link"]
    assert [Browser().get(link).status_code for link in (replaced, withdrawn)] == [404, 200]
    owner.post("withdraw", invitations.waiting().get().pk)
    assert join(withdrawn)[1].status_code == 404


def test_a_link_never_opens_an_existing_account_or_skips_its_second_step(owner, acme):
    login = acme.credentials["staff"]["finance_lead"]
    user = User.objects.get(email=login["email"])
    secret = totp.generate_totp_secret()
    totp.TOTP.activate(user, secret)
    link = owner.invite(user.email.upper(), "auditor")

    holder, answer = join(link)
    assert "Sign in to accept" in answer.text
    assert owner.http.post(link).status_code == 403
    holder.post("/accounts/login/", {"login": user.email, "password": login["password"], "next": link})
    holder.post(link)
    assert not Membership.objects.filter(user=user).exists()
    assert User.objects.get(pk=user.pk).password == user.password

    code = totp.format_hotp_value(totp.hotp_value(secret, next(totp.yield_hotp_counters_from_time())))
    assert holder.post("/accounts/2fa/authenticate/", {"code": code}).url == link
    assert holder.post(link, follow=True).context["staff"].roles == {"auditor"}


def test_a_link_cannot_give_a_password_to_an_account_that_has_none(owner):
    User.objects.create_user("operator@example.com", is_staff=True, is_superuser=True)

    join(owner.invite("operator@example.com", "support"))

    assert not User.objects.get(email="operator@example.com").has_usable_password()


def test_an_owner_who_leaves_cannot_come_back_by_a_link_that_they_kept(owner):
    ravi = Owner(join(owner.invite("ravi@example.com", "owner"))[0], "ravi@example.com", "nimbuspay")
    kept = ravi.invite("ravi.at.home@example.com", "owner")
    User.objects.filter(email=ravi.email).update(is_active=False)
    assert join(kept)[1].status_code == 404

    User.objects.filter(email=ravi.email).update(is_active=True)
    owner.set_roles(ravi.email)

    assert join(kept)[1].status_code == 404
    assert not invitations.waiting().exists()


def test_of_two_who_use_a_link_at_once_one_gets_in(owner, monkeypatch):
    link = owner.invite("ravi@example.com", "support")
    meet_after(monkeypatch, invitations, "find")

    answers = at_once(lambda: join(link)[1], lambda: join(link, "somebody else's phrase")[1])

    assert sorted(answer.status_code for answer in answers) == [302, 404]


def test_a_bad_invitation_is_refused_beside_its_field(owner, lead):
    owner.invite("ravi@example.com", "support")

    for email, cause in [("ravi", "valid email"), (lead.email, "on the team"), ("RAVI@example.com", "invited already")]:
        answer = owner.post("team", email=email, roles=["auditor"])
        assert cause in error_beside(answer, "email")
        assert answer.context["form"]["roles"].value() == ["auditor"]
    assert "at least one" in error_beside(owner.post("team", email="new@example.com"), "roles")


def test_a_deactivated_member_is_shown_and_can_be_removed_and_invited(owner, lead):
    User.objects.filter(email=lead.email).update(is_active=False)

    page = owner.get("team").text
    assert lead.email in page
    assert "Deactivated" in page
    assert "operator" in error_beside(owner.post("team", email=lead.email, roles=["support"]), "email")

    assert owner.set_roles(lead.email).status_code == 302
    owner.invite(lead.email, "support")
    assert not User.objects.get(email=lead.email).is_active
