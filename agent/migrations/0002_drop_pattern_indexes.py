from django.db import migrations

from tenants.indexes import drop_pattern_indexes


def drop_unused(apps, editor):
    drop_pattern_indexes(editor, "agent_session", "agent_message", "agent_turn", "agent_refundorigin")


class Migration(migrations.Migration):
    dependencies = [("agent", "0001_initial")]
    operations = [migrations.RunPython(drop_unused, migrations.RunPython.noop)]
