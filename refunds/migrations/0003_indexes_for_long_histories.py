import logging

import django.db.models.deletion
import tenants.scope
from django.db import DatabaseError, migrations, models, transaction

from tenants.indexes import drop_pattern_indexes

SEARCHED = [('order', 'number'), ('customer', 'name'), ('customer', 'email')]


def drop_unused(apps, editor):
    models = ['customer', 'order', 'refund', 'leg', 'assessment', 'notice', 'gatewayrefund', 'sandboxpayout']
    drop_pattern_indexes(editor, *(f'refunds_{model}' for model in models))


def index_trigrams(apps, editor):
    """Serves `icontains`. Without pg_trgm a search finds the same rows, by reading them all."""
    if editor.connection.vendor != 'postgresql':
        return
    try:
        with transaction.atomic(using=editor.connection.alias):
            editor.execute('CREATE EXTENSION IF NOT EXISTS pg_trgm')
            for model, column in SEARCHED:
                # Every search reads the whole list of pending entries, which is 4 MB by default.
                editor.execute(
                    f'CREATE INDEX IF NOT EXISTS {model}_{column}_trigrams ON refunds_{model} '
                    f'USING gin (UPPER({column}) gin_trgm_ops) WITH (gin_pending_list_limit = 256)'
                )
    except DatabaseError as error:
        logging.getLogger(__name__).warning('Search is not indexed, because pg_trgm is not available: %s', error)


class Migration(migrations.Migration):

    dependencies = [
        ('refunds', '0002_gateway_refund_leg_reference'),
        ('tenants', '0003_indexes_for_long_histories'),
    ]

    operations = [
        migrations.AlterField(
            model_name='leg',
            name='tenant',
            field=tenants.scope.TenantKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant'),
        ),
        migrations.AlterField(
            model_name='notice',
            name='tenant',
            field=tenants.scope.TenantKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant'),
        ),
        migrations.AlterField(
            model_name='refund',
            name='tenant',
            field=tenants.scope.TenantKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant'),
        ),
        migrations.AddIndex(
            model_name='refund',
            index=models.Index(fields=['tenant', 'status', 'created_at'], name='refund_by_status'),
        ),
        migrations.AddIndex(
            model_name='refund',
            index=models.Index(fields=['amount_paise'], name='refund_by_amount'),
        ),
        migrations.AddIndex(
            model_name='refund',
            index=models.Index(condition=models.Q(('status__in', ('pending', 'processed'))), fields=['tenant', 'sent_at'], name='refund_by_payout'),
        ),
        migrations.AddIndex(
            model_name='refund',
            index=models.Index(condition=models.Q(('proposed_paise', models.F('amount_paise')), _negated=True), fields=['proposed_paise'], name='refund_edited'),
        ),
        migrations.AddIndex(
            model_name='refund',
            index=models.Index(condition=models.Q(('consent__in', ['staff', 'exception'])), fields=['tenant', 'created_at'], name='refund_by_hand'),
        ),
        migrations.RunPython(drop_unused, migrations.RunPython.noop),
        migrations.RunPython(index_trigrams, migrations.RunPython.noop),
    ]
