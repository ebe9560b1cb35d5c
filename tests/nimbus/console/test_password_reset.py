import re

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.core.management import CommandError

from tenants import database
from tenants.models import Email, User
from tests.nimbus.console.pages import words
from tests.people import Browser
from tests.refunds.gateways.support import command

RESET = "/accounts/password/reset/"
NEW_PASSWORD = "a phrase chosen afresh"


def ask(email, **headers):
    return words(Browser().post(RESET, {"email": email}, follow=True, headers=headers))


def link_in(text):
    return re.search(r"http\S+/reset/key/\S+", text)[0]


def signs_in_after_using(link, email):
    browser = Browser()
    browser.post(browser.get(link).get("Location", link), {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    return browser.post("/accounts/login/", {"login": email, "password": NEW_PASSWORD}).status_code == 302


def test_the_mail_names_nimbus_and_no_colleague_can_read_its_link(lead, mailoutbox, settings):
    ask(lead.email.upper(), host="localhost")

    [mail] = mailoutbox
    assert "Nimbus" in mail.subject
    assert "Nimbus" in mail.body
    assert link_in(mail.body).startswith(settings.NIMBUS_BASE_URL)
    assert "/reset/key/" not in lead.http.get(f"/console/nimbuspay/mail/{Email.objects.get().pk}/").text
    assert signs_in_after_using(link_in(mail.body), lead.email)


def test_a_stranger_gets_no_mail_and_the_same_page(lead, mailoutbox):
    User.objects.create_user("left@example.com", is_active=False)

    pages = {ask(email) for email in ("nobody@example.com", "left@example.com", lead.email)}

    assert [mail.to for mail in mailoutbox] == [[lead.email]]
    assert len(pages) == 1


def test_with_no_mail_server_the_pages_say_so_and_name_the_command(lead, settings, mailoutbox):
    settings.NIMBUS_SENDS_MAIL = False

    for page in (words(Browser().get(RESET)), ask(lead.email)):
        assert "No mail server is set" in page
        assert "nimbus reset_password" in page
    assert mailoutbox == []


def test_a_mail_server_that_is_down_is_tried_again(lead, monkeypatch, clock, mailoutbox):
    def refuse(*_):
        raise ConnectionRefusedError

    with monkeypatch.context() as outage:
        outage.setattr(EmailBackend, "send_messages", refuse)
        assert "We have sent" not in ask(lead.email)
    clock.wait(minutes=1)

    assert [mail.to for mail in mailoutbox] == [[lead.email]]


def test_an_operator_has_no_outbox_so_the_connection_is_released_before_sending(db, monkeypatch):
    steps = []

    def time_out(*_):
        steps.append("send")
        raise TimeoutError

    monkeypatch.setattr(database, "release_connection", lambda: steps.append("release"))
    monkeypatch.setattr(EmailBackend, "send_messages", time_out)

    assert "nimbus reset_password" in ask(db["admin"]["email"])
    assert steps[:2] == ["release", "send"]


def test_the_operator_can_issue_a_link_which_is_audited_and_works_once(lead, shop, mailoutbox):
    link = link_in(command("reset_password", lead.email.upper())[0])

    assert signs_in_after_using(link, lead.email)
    assert Browser().get(link).context["token_fail"]
    [event] = shop.audit(action="staff.reset_link_issued")
    assert (event["actor"], event["data"]) == ("system", {"user": lead.email})
    assert mailoutbox == []


@pytest.mark.parametrize(
    ("email", "cause"),
    [("nobody@example.com", "no account"), ("left@example.com", "deactivated"), ("\udcff@example.com", "EMAIL")],
)
def test_the_command_says_why_it_issues_no_link(db, email, cause):
    User.objects.create_user("left@example.com", is_active=False)

    with pytest.raises(CommandError, match=cause):
        command("reset_password", email)
