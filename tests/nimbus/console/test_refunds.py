import pytest

from approvals.models import ApprovalPacket
from approvals.pages import search
from refunds.models import Customer, Refund
from tenants import audit
from tenants.models import Email
from tests.conftest import KARTHIK_ASKS, PRIYA_ASKS
from tests.nimbus.console.pages import follow, raise_by_hand, read, url, words


@pytest.fixture
def support(shop):
    return shop.staff("support")


def test_every_case_is_listed_and_can_be_filtered(priya, karthik, waiting_suresh, support):
    priya.refund(PRIYA_ASKS)
    karthik.say(KARTHIK_ASKS)

    def customers(**filters):
        page = read(support, "console:refunds", **filters)
        return [name for name in ("Priya", "Karthik", "Suresh") if name in page]

    assert customers() == customers(since="2026-06-10", until="2026-06-10") == ["Priya", "Karthik", "Suresh"]
    assert customers(route="automatic") == ["Priya"]
    assert customers(status="denied") == ["Karthik"]
    assert customers(q="6,400") == ["Priya", "Karthik"]
    assert customers(until="2026-06-09") == customers(until="0001-01-01") == []
    assert "Enter a valid date" in read(support, "console:refunds", since="soon")


def test_one_timeline_runs_from_the_first_message_to_the_payout_and_the_email(shop, priya, support):
    refund_id = priya.refund(PRIYA_ASKS)["id"]
    audit.record("refund.never_heard_of", actor="system", order_number="448100", refund_id=refund_id, fee_paise=12_50)

    page = read(support, "console:refund", refund_id)

    steps = [PRIYA_ASKS, "Refund proposed", "Refund confirmed", "Cleared for payment", "Email to priya@example.com"]
    steps += ["Refund never heard of Fee: ₹12.50"]
    assert sorted(steps, key=page.index) == steps
    assert "priya@example.com" in read(support, "console:mail", q="448100")
    assert "We have refunded ₹6,400" in read(support, "console:email", Email.objects.get().pk)


def test_a_refund_raised_twice_by_a_double_click_is_paid_once(shop, support):
    assert "It will be paid now" in read(
        support, "console:preview_refund", order="448100", amount="1,000", reason="delay"
    )

    first, second = (raise_by_hand(support, "448100", "1,000") for _ in range(2))

    assert first["HX-Redirect"] == second["HX-Redirect"]
    assert shop.paid() == [1_000_00]


def test_karthiks_exception_is_always_reviewed_and_the_outcome_reaches_his_chat(shop, karthik, support, lead):
    karthik.say(KARTHIK_ASKS)
    assert "Raise an exception" in read(support, "console:refund", shop.refunds()[0]["id"])

    assert "gone to a reviewer" in follow(support, raise_by_hand(support, "339182", "100", is_exception="on"))
    assert "They rang us." in read(lead, "approvals:packet", lead.pending()["id"])
    assert shop.paid() == []

    lead.approve()
    assert "We have refunded ₹100 for order 339182" in karthik.last_reply


@pytest.mark.parametrize(
    ("order", "amount", "status", "expected"),
    [
        ("339182", "100", 400, "from the order on 16 May 2026 (clause 4.1). Raise it as an exception"),
        ("448100", "6,401", 400, "Only ₹6,400 of order 448100 is refundable"),
        ("448100", "0.50", 400, "Enter ₹1 to ₹2 crore"),
        ("448100", "six", 400, "Enter an amount in rupees"),
        ("nothing", "100", 400, "There is no order “nothing”"),
        ("882741", "100", 409, "already has a refund in progress"),
    ],
)
def test_what_cannot_be_raised_is_explained_and_the_typing_stays(
    shop, waiting_suresh, support, order, amount, status, expected
):
    page = words(raise_by_hand(support, order, amount), status)

    assert expected in page
    assert "They rang us." in page
    assert len(shop.refunds()) == 1


@pytest.mark.parametrize("few", [0, 1000])
def test_a_search_finds_the_same_whether_it_matches_few_or_many(few, priya, waiting_suresh, lead, monkeypatch):
    monkeypatch.setattr(search, "FEW", few)
    paid = priya.refund(PRIYA_ASKS)["id"]
    packet = ApprovalPacket.objects.get()
    lead.edit(4_20_000_00)

    def orders(text):
        return [refund.order.number for refund in lead.http.get(url("console:refunds"), {"q": text}).context["page"]]

    assert sorted(orders("EXAMPLE.com")) == ["448100", "882741"]
    for text in ("4810", "riy", "44", "PR", paid):
        assert orders(text) == ["448100"]
    for text in ("274", "4.2 lakh", "4,27,000", packet.pk, packet.refund.customer_id):
        assert orders(text) == ["882741"]
    assert orders("%") == orders("Karthik") == orders("27") == []
    Customer.objects.filter(email="priya@example.com").update(name="Priya Li")
    assert orders("li") == ["448100"]


def test_a_day_is_the_tenants_and_both_ends_count(priya, support):
    priya.refund(PRIYA_ASKS)
    for time in ("00:00:00", "23:59:59.999999"):
        Refund.objects.update(created_at=f"2025-06-09 {time}+05:30")

        assert f"9 Jun 2025, {time[:5]}" in read(support, "console:refunds", since="2025-06-09", until="2025-06-09")
        assert "No refund matches" in read(support, "console:refunds", until="2025-06-08")
        assert "No refund matches" in read(support, "console:refunds", since="2025-06-10")
    assert "Priya" in read(support, "console:refunds", since="0001-01-01", until="9999-12-31")


@pytest.mark.parametrize("page", ["console:refunds", "console:audit", "console:mail"])
def test_reversed_dates_are_pointed_out(lead, page):
    assert "Choose a day on or after 10 Jun 2026" in read(lead, page, since="2026-06-10", until="2026-06-01")


def test_an_order_is_found_with_or_without_its_hash(shop, support):
    for number, paise in [("#7001", 100_00), ("#7002", 200_00), ("7002", 300_00)]:
        shop.post_order(number, 0, payments=[{"id": f"pay_{paise}", "amount_paise": paise}])

    for typed, balance in [("7001", "₹100"), ("#448100", "₹6,400"), ("#7002", "₹200"), ("7002", "₹300")]:
        assert f"Balance {balance}" in read(support, "console:preview_refund", order=typed)
