from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('approvals', '0002_indexes_for_long_histories'),
    ]

    operations = [
        migrations.RemoveConstraint(model_name='decision', name='one_first_approval_a_revision'),
    ]
