"""The work that is due and unclaimed. It is counted from rows, since the broker may have lost or doubled messages."""

from dataclasses import dataclass

from django.apps import apps
from django.conf import settings
from django.db.models import Count, Min
from django.utils import timezone

from tenants.models import Leased
from tenants.scope import all_tenants


@dataclass
class Backlog:
    rows: int = 0
    oldest_s: float = 0


def by_queue() -> dict[str, Backlog]:
    now, backlogs = timezone.now(), {queue: Backlog() for queue in settings.CELERY_TASK_QUEUES}
    for model in apps.get_models():
        if issubclass(model, Leased):
            with all_tenants():
                due = model.objects.filter(due_at__lte=now).aggregate(rows=Count("*"), since=Min("due_at", default=now))
            route = settings.CELERY_TASK_ROUTES.get(model.task, {})
            backlog = backlogs[route.get("queue", settings.CELERY_TASK_DEFAULT_QUEUE)]
            backlog.rows += due["rows"]
            backlog.oldest_s = max(backlog.oldest_s, (now - due["since"]).total_seconds())
    return backlogs
