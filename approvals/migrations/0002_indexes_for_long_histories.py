import django.db.models.deletion
import tenants.scope
from django.db import migrations, models

from tenants.indexes import drop_pattern_indexes


def drop_unused(apps, editor):
    drop_pattern_indexes(editor, 'approvals_approvalpacket', 'approvals_revision', 'approvals_note')


class Migration(migrations.Migration):

    dependencies = [
        ('approvals', '0001_initial'),
        ('refunds', '0003_indexes_for_long_histories'),
        ('tenants', '0003_indexes_for_long_histories'),
    ]

    operations = [
        migrations.AlterField(
            model_name='approvalpacket',
            name='tenant',
            field=tenants.scope.TenantKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant'),
        ),
        migrations.AddIndex(
            model_name='approvalpacket',
            index=models.Index(fields=['tenant', 'created_at'], name='packet_by_time'),
        ),
        migrations.RunPython(drop_unused, migrations.RunPython.noop),
    ]
