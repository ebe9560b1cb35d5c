from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('agent', '0009_ratings'),
        ('refunds', '0013_connected_stores'),
        ('tenants', '0008_own_words'),
    ]

    operations = [
        migrations.AddField(
            model_name='session',
            name='ending',
            field=models.CharField(blank=True, db_default='', default='', max_length=10),
        ),
        migrations.AddField(
            model_name='session',
            name='visit_language',
            field=models.CharField(blank=True, db_default='', default='', max_length=10),
        ),
        migrations.AddField(
            model_name='session',
            name='visit_rating',
            field=models.CharField(blank=True, db_default='', default='', max_length=4),
        ),
        migrations.AddField(
            model_name='session',
            name='visit_topic',
            field=models.CharField(blank=True, db_default='', default='', max_length=20),
        ),
        migrations.AddIndex(
            model_name='session',
            index=models.Index(condition=models.Q(('ending', ''), ('last_active_at__isnull', False)), fields=['tenant', 'last_active_at'], name='session_without_ending'),
        ),
    ]
