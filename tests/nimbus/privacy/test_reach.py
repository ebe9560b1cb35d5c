"""What an export or an erasure leaves alone, and what it can do without."""

from refunds.models import Customer
from tenants.models import Email
from tests.conftest import PRIYA_ASKS
from tests.nimbus.privacy.conftest import url


def test_an_erasure_does_not_need_the_cache(priya, owner, lose_the_cache):
    priya.say(PRIYA_ASKS)
    lose_the_cache()

    assert owner.erase("priya@example.com").status_code == 302
    assert not Customer.objects.filter(email="priya@example.com").exists()


def test_a_reviewer_who_is_also_a_customer_keeps_their_mail_about_others(shop, waiting_suresh, owner):
    alert = Email.objects.filter(order_number="882741", customer_id="").first()
    shop.post_order("7001", 900_00, customer={"email": alert.to})
    reviewer = Customer.objects.get(email=alert.to)

    export = owner.http.post(url("privacy:export", reviewer.pk))
    assert export.status_code == 200
    assert b"882741" not in export.getvalue()

    assert owner.erase(alert.to).status_code == 302
    assert Email.objects.filter(pk=alert.pk, to=alert.to, body=alert.body, customer_id="").exists()
