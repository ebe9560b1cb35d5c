from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('agent', '0008_topics_and_misses'),
    ]

    operations = [
        migrations.AddField(
            model_name='session',
            name='rated_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='session',
            name='rating',
            field=models.CharField(blank=True, choices=[('good', 'Good'), ('bad', 'Bad')], db_default='', default='', max_length=4),
        ),
    ]
