import django.db.models.deletion
import django.utils.timezone
import tenants.scope
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('refunds', '0005_date_transfers_when_made'),
        ('tenants', '0003_indexes_for_long_histories'),
    ]

    operations = [
        migrations.AddField(
            model_name='gatewayaccount',
            name='is_demo',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name='gatewayaccount',
            name='last_call',
            field=models.CharField(blank=True, choices=[('answered', 'Connected'), ('keys_refused', 'Keys refused'), ('failed', 'Last call failed')], db_default='', default='', max_length=12),
        ),
        migrations.AddField(
            model_name='gatewayaccount',
            name='last_call_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='gatewayrefund',
            name='captured_paise',
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='gatewayrefund',
            name='was_checked_for_release',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name='leg',
            name='holdup',
            field=models.CharField(blank=True, choices=[('funds', "The shop's balance at the gateway is too low. Add funds there."), ('action', 'The gateway needs details from the customer. See its dashboard.'), ('status', 'The gateway gives it a status that Nimbus does not know. See its dashboard.'), ('currency', 'The gateway refunded it in a currency other than rupees. Tell the customer how much.')], db_default='', default='', max_length=12),
        ),
        migrations.CreateModel(
            name='GatewayChargeback',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('reference', models.CharField(max_length=100)),
                ('payment_reference', models.CharField(db_index=True, max_length=100)),
                ('payment_alias', models.CharField(blank=True, db_index=True, max_length=100)),
                ('amount_paise', models.PositiveBigIntegerField()),
                ('status', models.CharField(choices=[('open', 'Open'), ('won', 'Won by the shop'), ('lost', 'Lost by the shop'), ('confirmed', 'Confirmed'), ('dismissed', 'Dismissed')], max_length=12)),
                ('appeals', models.PositiveSmallIntegerField(default=0)),
                ('reported_at', models.DateTimeField(null=True)),
                ('seen_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('tenant', tenants.scope.TenantKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='tenants.tenant')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('tenant', 'reference'), name='gateway_chargeback_seen_once')],
            },
        ),
    ]
