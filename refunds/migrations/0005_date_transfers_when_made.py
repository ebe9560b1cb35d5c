from django.db import migrations
from django.db.models import Q


def date_transfers(apps, editor):
    """A refund that a transfer paid was sent on the day of the transfer, not of the attempt that failed."""
    Refund, Leg = apps.get_model('refunds', 'Refund'), apps.get_model('refunds', 'Leg')
    transfers = Leg.objects.filter(is_transfer=True, status='processed', sent_at__isnull=False)
    for refund_id, sent_at in list(transfers.values_list('refund_id', 'sent_at')):
        Refund.objects.filter(Q(sent_at=None) | Q(sent_at__lt=sent_at), pk=refund_id).update(sent_at=sent_at)


class Migration(migrations.Migration):

    dependencies = [
        ('refunds', '0004_shop_ids'),
    ]

    operations = [
        migrations.RunPython(date_transfers, migrations.RunPython.noop),
    ]
