from smtplib import SMTPServerDisconnected

import pytest
from django.core.mail.backends.locmem import EmailBackend

from tenants.jobs import outbox, switches
from tenants.models import Email, Switch
from tests.conftest import PRIYA_ASKS
from tests.helpers import open_cases


@pytest.fixture
def mail_server_is_down(monkeypatch):
    def refuse(self, messages):
        raise SMTPServerDisconnected

    monkeypatch.setattr(EmailBackend, "send_messages", refuse)
    return monkeypatch


def test_mail_waits_for_the_server_and_holds_up_no_money(shop, priya, clock, mailoutbox, mail_server_is_down):
    priya.refund(PRIYA_ASKS)
    assert (shop.paid(), mailoutbox) == ([6_400_00], [])

    mail_server_is_down.undo()
    clock.wait(minutes=1)
    clock.wait(hours=1)
    assert len(mailoutbox) == 1


def test_mail_that_keeps_failing_goes_to_a_person(priya, clock, mail_server_is_down):
    priya.refund(PRIYA_ASKS)
    for _ in range(outbox.MAX_ATTEMPTS):
        clock.wait(hours=1)

    assert (Email.objects.get().status, len(open_cases("email_undelivered"))) == ("undelivered", 1)


def test_the_switch_holds_mail_for_as_long_as_it_is_set_and_it_then_goes_once(tenant, priya, clock, mailoutbox):
    switches.set_switch(Switch.Kind.EMAIL, tenant=tenant, actor="system")
    priya.refund(PRIYA_ASKS)
    for _ in range(outbox.MAX_ATTEMPTS + 1):
        clock.wait(hours=1)
    assert mailoutbox == []

    switches.clear_switch(Switch.Kind.EMAIL, tenant=tenant, actor="system")
    clock.wait(minutes=1)
    clock.wait(minutes=5)
    assert len(mailoutbox) == 1


def test_with_no_mail_server_it_is_stored(priya, settings, mailoutbox):
    settings.NIMBUS_SENDS_MAIL = False
    priya.refund(PRIYA_ASKS)

    assert (Email.objects.get().status, mailoutbox) == ("stored", [])


def test_a_line_break_cannot_add_a_header(tenant, mailoutbox):
    outbox.queue(key="test_1_mail", to="a@example.com", subject="Hi\r\nBcc: b@example.com", body="{{ 7|add:7 }}")

    assert (mailoutbox[0].subject, mailoutbox[0].body) == ("Hi Bcc: b@example.com", "{{ 7|add:7 }}")


@pytest.mark.parametrize("sender", ["refunds@shop.example", "Shop <refunds@shop.example>"])
def test_mail_comes_from_the_operators_address_under_the_tenants_name(tenant, settings, mailoutbox, sender):
    settings.DEFAULT_FROM_EMAIL = sender
    outbox.queue(key="test_1_mail", to="a@example.com", subject="Hello", body="Hello")

    assert mailoutbox[0].from_email == f"{tenant.name} <refunds@shop.example>"
