import django.db.models.deletion
import django.utils.timezone
import tenants.ids
import tenants.scope
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tenants', '0003_indexes_for_long_histories'),
    ]

    operations = [
        migrations.CreateModel(
            name='SwitchReason',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.CharField(max_length=200)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='ControlsProposal',
            fields=[
                ('id', models.CharField(default=tenants.ids.NewId('ctl'), editable=False, max_length=24, primary_key=True, serialize=False)),
                ('before', models.JSONField()),
                ('after', models.JSONField()),
                ('proposed_by', models.CharField(max_length=254)),
                ('proposed_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('tenant',), name='one_controls_proposal_a_tenant')],
            },
        ),
    ]
