from django.core.cache import cache
from django.db import connection, transaction
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext

from approvals.models import ApprovalPacket, Decision, Revision
from refunds.models import Customer, Order, Refund
from tenants import audit
from tenants.models import Email
from tests.nimbus.console.pages import read, url
from tests.refunds.claims.support import KURTA, goods, shipment

# Each page, with the most queries that it may make.
LISTS = [
    ("approvals:queue", {}, 15),
    ("approvals:queue", {"tab": "decided"}, 17),
    ("approvals:queue", {"tab": "escalated", "q": "copy"}, 17),
    ("console:refunds", {}, 11),
    ("console:refunds", {"q": "copy"}, 13),
    ("console:orders", {}, 10),
    ("console:orders", {"q": "copy"}, 11),
    ("console:mail", {}, 10),
    ("console:audit", {}, 13),
    ("console:overview", {"days": 90}, 23),
    ("console:endings", {"days": 90}, 19),
]


def like(row, **changes):
    names = model_to_dict(row, exclude=["id"])
    fields = {field.attname: getattr(row, field.attname) for field in row._meta.fields if field.name in names}
    return type(row)(**fields | changes)


@transaction.atomic
def copy(packet, numbers):
    """A real, edited packet's rows over again: through the gate, five hundred would take a minute."""
    refund, revisions, email = packet.refund, list(packet.revisions.all()), Email.objects.first()
    customers = Customer.objects.bulk_create(like(refund.customer, email=f"copy{n}@example.com") for n in numbers)
    orders = Order.objects.bulk_create(like(refund.order, number=c.pk, customer_id=c.pk) for c in customers)
    refunds = Refund.objects.bulk_create(
        like(refund, order_id=o.pk, customer_id=o.customer_id, idempotency_key=o.number, status=status)
        for o, status in zip(orders, ["awaiting_approval", "rejected"] * len(orders), strict=False)
    )
    packets = ApprovalPacket.objects.bulk_create(like(packet, refund_id=r.pk) for r in refunds)
    copies = Revision.objects.bulk_create(like(revision, packet_id=p.pk) for p in packets for revision in revisions)
    decision = revisions[0].decisions.get()
    Decision.objects.bulk_create(like(decision, revision_id=revision.pk) for revision in copies[::2])
    Email.objects.bulk_create(like(email, key=r.pk) for r in refunds)
    for made in refunds[:60]:
        audit.record("refund.gated", actor="system", order_number=made.idempotency_key, refund_id=made.pk)
    audit.record("refund.proposed", actor="agent", refund_id=refund.pk)
    audit.record("approval.edited", actor=decision.reviewer.email, packet_id=packet.pk, revision=1)


def test_each_list_makes_as_many_queries_for_500_rows_as_for_5(waiting_suresh, lead, director, clock):
    lead.edit(4_20_000_00)
    clock.wait(minutes=16)
    packet = ApprovalPacket.objects.get()

    def counts():
        cache.clear()
        for name, query, most in LISTS:
            with CaptureQueriesContext(connection) as queries:
                assert director.http.get(url(name), query).status_code == 200
            assert len(queries) <= most, name
            yield name, len(queries)

    copy(packet, range(4))
    few = list(counts())
    copy(packet, range(4, 499))

    assert Refund.objects.count() == 500
    assert list(counts()) == few


def test_an_orders_page_makes_as_many_queries_whatever_is_on_it(shop, lead):
    def queries_with(many):
        items = [KURTA | {"id": f"k{n}", "paid_paise": 10_00} for n in range(many)]
        parcels = [shipment("delivered", delivered=50, id=item["id"], item_ids=[item["id"]]) for item in items]
        payments = [{"id": f"pay_{many}_{n}", "amount_paise": 100_00} for n in range(many)]
        shop.post_order(f"70{many}", 0, days_ago=60, payments=payments, **goods(*parcels, items=items))
        for _ in range(min(many, 2)):
            shop.chat().say(f"Order 70{many} was late, please refund it.")
        with CaptureQueriesContext(connection) as queries:
            assert "Declined by policy" in read(lead, "console:order", number=f"70{many}")
        return len(queries)

    assert queries_with(1) == queries_with(12) <= 18


def test_a_long_list_is_counted_only_on_request(waiting_suresh, lead):
    lead.edit(4_20_000_00)
    copy(ApprovalPacket.objects.get(), range(119))

    def listed(page):
        return [refund.pk for refund in lead.http.get(url("console:refunds"), {"page": page}).context["page"]]

    assert listed(1) + listed(2) + listed(3) == [refund.pk for refund in Refund.objects.order_by("-created_at", "pk")]
    assert "51–100 of many · Count them Previous Next" in read(lead, "console:refunds", page=2)
    assert "51–100 of 120" in read(lead, "console:refunds", page=2, count="all")
    for page in (3, 4, "9" * 30):
        assert read(lead, "console:refunds", page=page).split("101–120 of 120 Previous")[1].count("Next") == 0
    assert "1–50" in read(lead, "console:refunds", page="first")
