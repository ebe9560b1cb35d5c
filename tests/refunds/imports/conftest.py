import io
import json
from contextlib import contextmanager
from unittest import mock

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from refunds import orders


@pytest.fixture
def run(tenant, tmp_path):
    """Imports some text or bytes with the command, and gives its JSON. A refusal of the whole file is raised."""

    def run(content, *options, slug="nimbuspay"):
        path, printed = tmp_path / "orders", io.StringIO()
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        try:
            call_command("import_orders", "--tenant", slug, str(path), "--json", *options, stdout=printed)
        except CommandError as error:
            if not str(error).startswith("No row can be used"):
                raise
        return json.loads(printed.getvalue())

    return run


@contextmanager
def stopping_after(*, batches, by):
    """The next batch is written, and the process stops before the batch commits."""
    record_many, calls = orders.record_many, []

    def record(batch):
        calls.append(batch)
        with transaction.atomic():
            outcomes = record_many(batch)
            if len(calls) > batches:
                raise by
        return outcomes

    with mock.patch.object(orders, "record_many", record):
        yield
