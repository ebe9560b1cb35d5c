"""Whether the database and the broker can be used, for the readiness route, the doctor and the commands."""

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from redis import Redis


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def try_the_broker() -> None:
    """Raises `RedisError`. A write, because a replica or a full Redis answers a ping and takes no message."""
    with Redis.from_url(settings.REDIS_URL, **settings.NIMBUS_REDIS_TIMEOUTS) as redis:
        redis.set("nimbus:probe", 1, ex=1)
