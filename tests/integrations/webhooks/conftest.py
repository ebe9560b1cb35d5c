import pytest

from tests.fakes.receiver import Receiver
from tests.people import expect


@pytest.fixture
def receiver(settings):
    settings.NIMBUS_PRIVATE_HOSTS = ["127.0.0.1"]
    with Receiver() as listening:
        settings.NIMBUS_SLACK_BASE_URL = listening.url
        yield listening
        listening.may_answer.set()


@pytest.fixture
def endpoint(shop, receiver):
    return expect(shop.http.post_json("/api/v1/webhook_endpoints", {"url": f"{receiver.url}/hook?a=1"}), 201)


@pytest.fixture
def owner(shop):
    return shop.staff("owner").http


@pytest.fixture
def press(owner, endpoint):
    url = f"/console/nimbuspay/settings/webhooks/{endpoint['id']}/"
    return lambda action, **form: owner.post(url, {"action": action, **form}, follow=True)
