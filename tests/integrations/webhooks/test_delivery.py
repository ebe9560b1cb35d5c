import pytest
from standardwebhooks import WebhookVerificationError

from integrations import tasks
from integrations.models import Delivery, Endpoint
from integrations.webhooks import sending
from tests.conftest import PRIYA_ASKS
from tests.fakes.receiver import Receiver
from tests.fakes.vendor import Fault
from tests.waits.support import text_of


def statuses():
    return list(Delivery.objects.order_by("created_at").values_list("status", flat=True))


def test_a_failed_try_is_repeated_later_under_the_same_id(receiver, endpoint, press, clock):
    receiver.will(Fault(500), Fault(None))
    press("test")
    clock.wait(seconds=2)
    assert len(receiver.requests) == 1

    clock.wait(seconds=5)
    clock.wait(minutes=10)

    assert [event["type"] for event in receiver.events(endpoint["secret"])] == ["webhook.test"]
    assert (len(receiver.requests), len({each.headers["webhook-id"] for each in receiver.requests})) == (3, 1)


def test_a_receiver_that_hangs_is_given_up_on_for_now(receiver, press, clock, monkeypatch):
    monkeypatch.setattr(sending, "TIMEOUT_S", 0.2)
    receiver.will(Fault(hangs=True))

    assert "No answer came in time." in text_of(press("test"))
    clock.wait(minutes=1)
    assert statuses() == ["delivered"]


def test_retry_after_is_heeded(receiver, press, clock):
    receiver.will(Fault(429))
    receiver.headers = {"Retry-After": "600"}
    press("test")

    clock.wait(minutes=9)
    assert statuses() == ["queued"]
    clock.wait(minutes=2)
    assert statuses() == ["delivered"]


def test_a_redirect_is_never_followed(receiver, press):
    with Receiver() as elsewhere:
        receiver.status, receiver.headers = 307, {"Location": elsewhere.url}

        assert "A redirect is never followed." in text_of(press("test"))
    assert elsewhere.requests == []


@pytest.mark.parametrize(("status", "days"), [(410, 0), (500, 12)])
def test_one_that_keeps_failing_is_turned_off_and_loses_nothing(
    receiver, press, priya, clock, mailoutbox, status, days
):
    receiver.status = status
    press("test")
    for _ in range(days):
        clock.wait(hours=27)
    assert Endpoint.objects.get().turned_off_at
    assert [mail.subject for mail in mailoutbox] == ["A webhook endpoint is turned off"]
    priya.say("I want to talk to a person")
    assert statuses() == ["held", "held"]

    receiver.status = 200
    press("turn_on")

    assert receiver.types == ["webhook.test", "case.opened"]


def test_one_event_that_is_refused_holds_up_no_other(receiver, endpoint, priya):
    receiver.will(Fault(400))

    priya.refund(PRIYA_ASKS)

    assert (receiver.types, statuses()) == (["refund.processed"], ["queued", "delivered"])


def test_a_replay_has_the_same_id_and_body(receiver, press, clock):
    press("test")
    clock.skip(hours=1)

    press("replay", delivery_id=Delivery.objects.get().pk)

    first, again = receiver.requests
    assert (again.body, again.headers["webhook-id"]) == (first.body, first.headers["webhook-id"])
    assert again.headers["webhook-timestamp"] > first.headers["webhook-timestamp"]


def test_both_secrets_sign_for_a_day_after_a_rotation(receiver, endpoint, press, clock):
    old, new = endpoint["secret"], press("rotate").context["new_secret"]
    assert press("rotate").status_code == 409
    press("test")
    assert receiver.events(old) == receiver.events(new) != []

    clock.skip(hours=25)
    receiver.accepted.clear()
    press("test")

    assert receiver.events(new)
    with pytest.raises(WebhookVerificationError):
        receiver.events(old)


def test_the_log_is_kept_for_30_days(press, clock):
    press("test")
    clock.skip(days=29)
    tasks.tidy()
    assert statuses() == ["delivered"]

    clock.skip(days=2)
    tasks.tidy()
    assert statuses() == []
