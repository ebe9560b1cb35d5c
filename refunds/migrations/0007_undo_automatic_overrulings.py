from django.db import migrations
from django.db.models import F


def undo(apps, schema_editor):
    """No person decided these, so the shop's figure stands again. Reconciliation opens a case for each."""
    overrulings = apps.get_model("refunds", "Overruling")._base_manager
    payments = apps.get_model("refunds", "Payment")._base_manager
    for payment_id, paise in list(overrulings.filter(amount_paise__gt=0).values_list("payment_id", "amount_paise")):
        payments.filter(pk=payment_id).update(refunded_elsewhere_paise=F("refunded_elsewhere_paise") + paise)
    overrulings.all().delete()
    # A later comparison could shrink an overruling to nothing, so what the first one set aside is read from the log.
    events = apps.get_model("tenants", "AuditEvent")._base_manager.filter(action="payment.overruled", actor="system")
    for tenant_id, data in list(events.values_list("tenant_id", "data")):
        paise = data["before"]["elsewhere_paise"]
        its = payments.filter(tenant_id=tenant_id, reference=data["payment_id"])
        its.filter(refunded_elsewhere_paise__lt=paise).update(refunded_elsewhere_paise=paise)


class Migration(migrations.Migration):
    dependencies = [("refunds", "0006_what_gateways_report"), ("tenants", "0003_indexes_for_long_histories")]

    operations = [migrations.RunPython(undo, migrations.RunPython.noop)]
