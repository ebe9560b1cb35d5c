from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('refunds', '0007_undo_automatic_overrulings'),
    ]

    operations = [
        migrations.AddField(
            model_name='gatewayrefund',
            name='made_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='gatewayrefund',
            name='was_reported_ahead',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name='payment',
            name='earlier_totals',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='payment',
            name='gateway_captured_paise',
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='payment',
            name='gateway_currency',
            field=models.CharField(blank=True, db_default='', default='', max_length=3),
        ),
        migrations.AddField(
            model_name='payment',
            name='total_rose_at',
            field=models.DateTimeField(null=True),
        ),
    ]
