"""One tenant's flood can't starve another.

A broker's queue is first come, first served. So a worker that takes up a message from a tenant with a backlog first
does one piece of the same work for whoever has least waiting. Nobody is capped, and no worker idles.
"""

from datetime import timedelta
from typing import Any

from django.db.models import Count, QuerySet
from django.utils import timezone

from tenants.models import Leased
from tenants.scope import all_tenants

PATIENCE = timedelta(seconds=1)  # until a row has waited this long there is no backlog
FLOOD = 10  # how many more rows a tenant must have waiting than another, to give way to it
SWEEP_BATCH = 200

Work = tuple[int, Any]  # a tenant's id and a row's


def crowded_out_by(tenant_id: int, model: type[Leased]) -> Work | None:
    with all_tenants():
        if not model.objects.filter(due_at__lte=timezone.now() - PATIENCE).exists():
            return None
        waiting = dict(_due(model).order_by().values_list("tenant_id").annotate(Count("pk")))
        quietest = min(waiting, key=waiting.__getitem__, default=tenant_id)
        if waiting.get(tenant_id, 0) - waiting.get(quietest, 0) < FLOOD:
            return None
        return _due(model).filter(tenant_id=quietest).first()


def due_rows(model: type[Leased]) -> list[Work]:
    """The oldest, a batch at a time, until every tenant that has any has had some."""
    with all_tenants():
        rows = batch = list(_due(model)[:SWEEP_BATCH])
        while len(batch) == SWEEP_BATCH:
            batch = list(_due(model).exclude(tenant_id__in={tenant_id for tenant_id, _ in rows})[:SWEEP_BATCH])
            rows = batch + rows
    return rows


def _due(model: type[Leased]) -> QuerySet[Leased, Work]:
    return model.objects.filter(due_at__lte=timezone.now()).order_by("due_at").values_list("tenant_id", "pk")
