from contextlib import suppress

from django.db import transaction

from tenants import audit
from tenants.audit import chain
from tenants.models import AuditEvent


def undone():
    with suppress(KeyError), transaction.atomic():
        audit.record("test.undone", actor=audit.SYSTEM)
        raise KeyError


def test_an_event_follows_the_true_head_and_not_one_that_was_rolled_back(tenant):
    before = chain.head_of(tenant).seq
    undone()
    with transaction.atomic():
        audit.record("test.first", actor=audit.SYSTEM, text="%s ₹ '")
        undone()
        audit.record_for(None, "test.platform", actor=audit.SYSTEM)
        undone()
        second = audit.record("test.second", actor=audit.SYSTEM)

    assert list(AuditEvent.objects.filter(seq__gt=before).order_by("seq").values_list("action", flat=True)) == [
        "test.first",
        "test.second",
    ]
    assert AuditEvent.objects.get(pk=second.pk).seq == chain.verify(tenant).seq == before + 2
    chain.verify(None)
