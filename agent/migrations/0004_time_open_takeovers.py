from datetime import timedelta

from django.db import migrations
from django.utils import timezone


def give_a_deadline(apps, editor):
    still_open = apps.get_model("agent", "Takeover").objects.filter(case__closed_at=None)
    still_open.update(due_at=timezone.now() + timedelta(minutes=30))


class Migration(migrations.Migration):
    dependencies = [("agent", "0003_takeover_deadline_and_sign_out")]
    operations = [migrations.RunPython(give_a_deadline, migrations.RunPython.noop)]
