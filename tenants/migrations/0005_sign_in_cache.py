from django.core.management import call_command
from django.db import migrations

TABLE = "tenants_signincache"


def create_table(apps, schema_editor):
    call_command("createcachetable", TABLE, database=schema_editor.connection.alias, verbosity=0)


def drop_table(apps, schema_editor):
    schema_editor.execute(f"DROP TABLE {TABLE}")


class Migration(migrations.Migration):
    dependencies = [("tenants", "0004_controls_proposals_and_switch_reasons")]

    operations = [migrations.RunPython(create_table, drop_table)]
