from django.db import connection, transaction
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext

from approvals.models import ApprovalPacket, Decision, Revision
from refunds.models import Customer, Order, Refund
from tenants import audit
from tenants.models import Email
from tests.console.pages import url

LISTS = [
    ("approvals:queue", {}),
    ("approvals:queue", {"tab": "decided"}),
    ("approvals:queue", {"tab": "escalated", "q": "copy"}),
    ("console:refunds", {}),
    ("console:mail", {}),
    ("console:audit", {}),
    ("console:overview", {}),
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


def test_each_list_makes_as_many_queries_for_500_rows_as_for_5(waiting_suresh, lead, director, clock):
    lead.edit(4_20_000_00)
    clock.wait(minutes=16)
    packet = ApprovalPacket.objects.get()

    def counts():
        for name, query in LISTS:
            with CaptureQueriesContext(connection) as queries:
                assert director.http.get(url(name), query).status_code == 200
            yield name, len(queries)

    copy(packet, range(4))
    few = list(counts())
    copy(packet, range(4, 499))

    assert Refund.objects.count() == 500
    assert list(counts()) == few
