"""However a refund came to be paid, `send_customer_email` answers with the email that said so, and sends no other."""

from agent import tools
from agent.models import Session
from refunds.models import Refund
from tenants.models import Email
from tests.fakes.vendor import Fault
from tests.refunds.gateways.support import act, refund, set_gateway


def confirmation_of(paid):
    session, sent = Session.objects.create(customer=paid.customer), Email.objects.count()
    ids = {"tenant_id": paid.tenant_id, "customer_id": paid.customer_id, "session_id": session.pk}
    binding = tools.Binding(**ids, attempt_id="a1", refund_id=paid.pk)
    result = tools.call(binding, "send_customer_email", {"customer_id": paid.customer_id, "body": "Done."})
    assert Email.objects.count() == sent
    return Email.objects.get(key=result["idempotency_key"])


def test_paid_by_transfer(razorpay, lead, director):
    razorpay.will(Fault(400))
    failed = refund()
    act(lead, failed, "transfer", bank_reference="HDFCN52026061012")
    act(director, failed, "approve")

    assert "HDFCN52026061012" in confirmation_of(failed).body


def test_sent_again_after_a_refusal(razorpay, lead):
    razorpay.will(Fault(400))
    failed = refund()
    act(lead, failed, "send_again")

    assert confirmation_of(failed).key == "notify_refund_1001_again1"


def test_sent_again_after_a_bounce(razorpay, lead):
    bounced = refund()
    assert confirmation_of(bounced).key == "notify_refund_1001"
    razorpay.deliver(razorpay.turn("failed"))
    act(lead, bounced, "send_again")

    assert confirmation_of(bounced).key == "notify_refund_1001_again1"


def test_rehearsed(vendors, waiting_suresh, lead):
    set_gateway("razorpay", vendors["razorpay"].keys)
    lead.approve()

    assert "no real money" in confirmation_of(Refund.objects.get(order__number="882741")).body
