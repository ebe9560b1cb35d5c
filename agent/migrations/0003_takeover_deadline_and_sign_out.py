import django.db.models.deletion
import tenants.scope
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('agent', '0002_drop_pattern_indexes'),
        ('tenants', '0003_indexes_for_long_histories'),
    ]

    operations = [
        migrations.CreateModel(
            name='LastModelCall',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key_digest', models.CharField(max_length=64)),
                ('problem', models.CharField(blank=True, max_length=200)),
                ('at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='RevokedToken',
            fields=[
                ('digest', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('expires_at', models.DateTimeField(db_index=True)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='takeover',
            name='attempts',
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name='takeover',
            name='due_at',
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name='takeover',
            name='lease',
            field=models.CharField(blank=True, db_default='', editable=False, max_length=16),
        ),
        migrations.AddIndex(
            model_name='takeover',
            index=models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='takeover_due'),
        ),
        migrations.AddField(
            model_name='lastmodelcall',
            name='tenant',
            field=tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant'),
        ),
        migrations.AddField(
            model_name='revokedtoken',
            name='tenant',
            field=tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant'),
        ),
        migrations.AddConstraint(
            model_name='lastmodelcall',
            constraint=models.UniqueConstraint(fields=('tenant',), name='one_last_call_a_tenant'),
        ),
    ]
