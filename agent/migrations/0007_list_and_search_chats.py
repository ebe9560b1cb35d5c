import logging

from django.db import DatabaseError, migrations, transaction
from django.db.models import OuterRef, Subquery


def date_last_activity(apps, editor):
    written = apps.get_model("agent", "Message").objects.filter(session=OuterRef("pk"), role="customer")
    undated = apps.get_model("agent", "Session").objects.filter(last_active_at=None)
    undated.update(last_active_at=Subquery(written.order_by("-created_at").values("created_at")[:1]))


def index_trigrams(apps, editor):
    """Serves `icontains`. Without pg_trgm a search finds the same rows, by reading them all."""
    if editor.connection.vendor != "postgresql":
        return
    try:
        with transaction.atomic(using=editor.connection.alias):
            editor.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
            # Every search reads the whole list of pending entries, which is 4 MB by default.
            editor.execute(
                "CREATE INDEX IF NOT EXISTS message_text_trigrams ON agent_message "
                "USING gin (UPPER(text) gin_trgm_ops) WITH (gin_pending_list_limit = 256) WHERE role = 'customer'"
            )
    except DatabaseError as error:
        logging.getLogger(__name__).warning("Search is not indexed, because pg_trgm is not available: %s", error)


class Migration(migrations.Migration):
    # Holding conversations and the table of messages at once could deadlock with a chat that is being written to.
    atomic = False

    dependencies = [("agent", "0006_photos_and_activity")]
    operations = [
        migrations.RunPython(date_last_activity, migrations.RunPython.noop),
        migrations.RunPython(index_trigrams, migrations.RunPython.noop),
    ]
