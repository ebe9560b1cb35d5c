from django.db import migrations
from django.db.models import F


def undo(apps, schema_editor):
    """No person decided these, so the shop's figure stands again. Reconciliation opens a case for each."""
    overrulings = apps.get_model("refunds", "Overruling")._base_manager
    payments = apps.get_model("refunds", "Payment")._base_manager
    for payment_id, paise in list(overrulings.filter(amount_paise__gt=0).values_list("payment_id", "amount_paise")):
        payments.filter(pk=payment_id).update(refunded_elsewhere_paise=F("refunded_elsewhere_paise") + paise)
    overrulings.all().delete()


class Migration(migrations.Migration):
    dependencies = [("refunds", "0006_what_gateways_report")]

    operations = [migrations.RunPython(undo, migrations.RunPython.noop)]
