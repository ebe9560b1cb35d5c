import django.db.models.deletion
import tenants.scope
from django.db import migrations, models

from tenants.indexes import drop_pattern_indexes


def drop_unused(apps, editor):
    drop_pattern_indexes(editor, 'tenants_email', 'tenants_workitem')


def index_actors(apps, editor):
    """Serves `actor__istartswith`."""
    if editor.connection.vendor == 'postgresql':
        editor.execute(
            'CREATE INDEX IF NOT EXISTS audit_by_actor ON tenants_auditevent (tenant_id, UPPER(actor) text_pattern_ops)'
        )


class Migration(migrations.Migration):

    dependencies = [
        ('tenants', '0002_prices_and_classes'),
    ]

    operations = [
        migrations.AlterField(
            model_name='email',
            name='tenant',
            field=tenants.scope.TenantKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant'),
        ),
        migrations.AlterField(
            model_name='idempotencyrecord',
            name='tenant',
            field=tenants.scope.TenantKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant'),
        ),
        migrations.AlterField(
            model_name='workitem',
            name='tenant',
            field=tenants.scope.TenantKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant'),
        ),
        migrations.AddIndex(
            model_name='auditevent',
            index=models.Index(fields=['tenant', 'action'], name='audit_by_action'),
        ),
        migrations.AddIndex(
            model_name='auditevent',
            index=models.Index(fields=['tenant', 'at'], name='audit_by_time'),
        ),
        migrations.AddIndex(
            model_name='auditevent',
            index=models.Index(condition=models.Q(('data__just_under_the_threshold', True), ('data__past_the_evidence', True), _connector='OR'), fields=['tenant', 'seq'], name='audit_flagged'),
        ),
        migrations.AddIndex(
            model_name='workitem',
            index=models.Index(fields=['tenant', 'kind', 'opened_at'], name='item_by_opening'),
        ),
        migrations.AddIndex(
            model_name='workitem',
            index=models.Index(fields=['tenant', 'kind', 'closed_at'], name='item_by_closing'),
        ),
        migrations.AddIndex(
            model_name='workitem',
            index=models.Index(fields=['subject_id'], name='item_by_subject'),
        ),
        migrations.RunPython(drop_unused, migrations.RunPython.noop),
        migrations.RunPython(index_actors, migrations.RunPython.noop),
    ]
