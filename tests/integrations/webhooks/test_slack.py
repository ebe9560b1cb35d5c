import re

import pytest

from integrations.models import Endpoint
from tenants.models import Tenant
from tests.conftest import PRIYA_ASKS
from tests.fakes.gateway import refuse
from tests.waits.support import text_of

PAGE = "/console/nimbuspay/settings/webhooks/"


@pytest.fixture
def slack(owner, receiver):
    page = owner.post(PAGE, {"slack_url": "https://hooks.slack.com/services/T1/B2/dummysecret"}, follow=True)
    assert "dummysecret" not in page.text
    return receiver


def test_each_alert_links_to_the_console_and_holds_nothing_of_the_customers(
    slack, waiting_suresh, priya, karthik, gateway, clock, lead, settings
):
    clock.wait(hours=3)
    gateway.will(refuse)
    priya.refund(PRIYA_ASKS)
    karthik.say("I want to talk to a person about my zebra")

    texts = [body["text"] for body in slack.bodies]
    assert [text.partition(" <")[0].removesuffix(" It is on the sandbox.") for text in texts] == [
        "NimbusPay: A review is waiting: ₹4,27,000 on order 882741.",
        "NimbusPay: A review has escalated: ₹4,27,000 on order 882741.",
        "NimbusPay: A refund failed: ₹6,400 on order 448100.",
        "NimbusPay: A customer is waiting for a person.",
    ]
    links = [re.search(rf"<{settings.NIMBUS_BASE_URL}(\S+)\|", text)[1] for text in texts]
    assert [lead.http.get(link, follow=True).status_code for link in links] == [200] * 4
    assert {request.path for request in slack.requests} == {"/services/T1/B2/dummysecret"}


def test_a_shops_text_makes_no_mention(slack, priya, tenant):
    Tenant.objects.filter(pk=tenant.pk).update(name="<!channel> & Co")

    priya.say("I want to talk to a person")

    assert slack.bodies[0]["text"].startswith("&lt;!channel&gt; &amp; Co")


def test_a_revoked_address_is_turned_off_and_the_owner_told(slack, priya, mailoutbox):
    slack.status = 404

    priya.say("I want to talk to a person")

    assert Endpoint.objects.get().turned_off_at
    assert "Slack alerts are turned off" in [mail.subject for mail in mailoutbox]


def test_only_slacks_own_address_is_taken(owner, receiver):
    refused = owner.post(PAGE, {"slack_url": "https://hooks.slack.com.shop.test/services/T1/B2/x"})

    assert "It starts with https://hooks.slack.com/services/." in text_of(refused)
    assert not Endpoint.objects.exists()
